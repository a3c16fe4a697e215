#include "advice/findings/finding.hpp"

#include "base/lists.hpp"

namespace berth {
namespace {

constexpr auto severity_names = std::to_array<std::string_view>({"note", "warning", "error"});
constexpr auto area_names =
    std::to_array<std::string_view>({"action", "rollout", "pending", "drain", "failure", "peak", "lint"});
constexpr auto harm_names = std::to_array<std::string_view>(
    {"lost", "down", "hangs", "refused", "short", "outage", "below-budget", ""});

static_assert(area_names.size() == static_cast<std::size_t>(Finding::Area::Lint) + 1);
static_assert(harm_names.size() == static_cast<std::size_t>(Finding::Harm::None) + 1);

std::optional<Duration> outage_in(const Value& json) {
  if (json["forGood"].boolean()) return Finding::for_good;
  if (!json.has("outageSeconds")) return std::nullopt;
  return std::chrono::round<Duration>(std::chrono::duration<double>(json["outageSeconds"].real()));
}

Value texts_unless_empty(const std::vector<std::string>& texts) {
  return unless_empty(Value::array_of(texts));
}

}  // namespace

std::string_view name_of(Severity severity) { return severity_names[static_cast<int>(severity)]; }

std::string_view name_of(Finding::Harm harm) { return harm_names[static_cast<int>(harm)]; }

std::optional<Severity> severity_named(std::string_view name) {
  if (!contains(severity_names, name)) return std::nullopt;
  return named(severity_names, name, Severity::Error);
}

Value Finding::json() const {
  const auto field_json = [](const FieldOf& field) {
    return Value{{"object", field.object}, {"path", field.path}};
  };
  const bool has_end = outage && *outage != for_good;
  return {{"rule", rule},
          {"severity", name_of(severity)},
          {"area", area_names[static_cast<int>(area)]},
          {"harm", unless_empty(name_of(harm))},
          {"object", object},
          {"message", message},
          {"cause", unless_empty(cause)},
          {"details", texts_unless_empty(details)},
          {"mend", unless_empty(mend)},
          {"command", unless_empty(command)},
          {"nodes", texts_unless_empty(nodes)},
          {"zones", texts_unless_empty(zones)},
          {"outageSeconds", has_end ? Value(std::chrono::duration<double>(*outage).count()) : Value()},
          {"forGood", outage == for_good ? Value(true) : Value()},
          {"missing", missing > 0 ? Value(missing) : Value()},
          {"suspects", unless_empty(Value::array(map_to(suspects, field_json)))},
          {"path", unless_empty(path)},
          {"file", unless_empty(source.file)},
          {"line", source.file.empty() ? Value() : Value(source.line)},
          {"also", texts_unless_empty(map_to(also, &Finding::rule))},
          {"inDoubt", is_in_doubt ? Value(true) : Value()},
          {"acceptedBecause", unless_empty(accepted_because)}};
}

Finding Finding::from_json(const Value& json) {
  const auto field_from = [](const Value& field) {
    return FieldOf{field["object"].text(), field["path"].text()};
  };
  return {.rule = json["rule"].text(),
          .severity = named(severity_names, json["severity"].text(), Severity::Error),
          .area = named(area_names, json["area"].text(), Area::Action),
          .harm = named(harm_names, json["harm"].text(), Harm::None),
          .object = json["object"].text(),
          .message = json["message"].text(),
          .cause = json["cause"].text(),
          .details = json["details"].texts(),
          .mend = json["mend"].text(),
          .command = json["command"].text(),
          .nodes = json["nodes"].texts(),
          .zones = json["zones"].texts(),
          .outage = outage_in(json),
          .missing = json["missing"].integer(),
          .suspects = map_to(json["suspects"].items(), field_from),
          .path = json["path"].text(),
          .source = {json["file"].text(), static_cast<int>(json["line"].integer())},
          .is_in_doubt = json["inDoubt"].boolean(),
          .accepted_because = json["acceptedBecause"].text()};
}

void sort_worst_first(Findings& findings) {
  sort_by(findings, [](const Finding& each) {
    return std::array<std::int64_t, 5>{-static_cast<int>(each.severity), static_cast<int>(each.area),
                                       static_cast<int>(each.harm), -each.outage.value_or(0s).count(),
                                       -std::ssize(each.nodes)};
  });
}

}  // namespace berth
