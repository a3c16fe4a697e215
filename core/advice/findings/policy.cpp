#include "advice/findings/policy.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace berth {
namespace {

constexpr std::string_view baseline_kind = "Baseline";

/// For "outage" or "outage>30s".
std::optional<Duration> outage_allowed_by(std::string_view term) {
  constexpr std::string_view longer_than = "outage>";
  if (term == "outage") return 0s;
  const auto length =
      term.starts_with(longer_than) ? parse_duration(trim(term.substr(longer_than.size()))) : std::nullopt;
  return length >= 0s ? length : std::nullopt;
}

}  // namespace

void Policy::fail_on(const std::vector<std::string>& words) {
  std::optional<Severity> least;
  for (const std::string& word : words) {
    for (const std::string& term : split(word, ",")) {
      const auto severity = severity_named(trim(term));
      const auto outage = outage_allowed_by(trim(term));
      if (!severity && !outage) {
        throw Error(fmt::format(
            "--fail-on takes error, warning, note, outage or 'outage>30s', and not \"{}\"", term));
      }
      if (severity) least = std::min(*severity, least.value_or(*severity));
      if (outage) longest_outage = std::min(*outage, longest_outage.value_or(*outage));
    }
  }
  least_severity = least.value_or(least_severity);
}

void Policy::accept_all_in(const Value& baseline) {
  if (baseline["kind"].text() != baseline_kind || baseline["apiVersion"].text() != "berth/v1") {
    throw Error(Problem{.cause = "this is not a Baseline of berth/v1",
                        .mend = "`-o baseline` writes one.",
                        .line = baseline.line()});
  }
  const Value& entries = baseline["accepted"];
  if (!entries.is_null() && !entries.is_array())
    throw Error(Problem{.path = "accepted", .cause = "expected a list", .line = entries.line()});
  for (const Value& entry : entries.items()) {
    for (const std::string field : {"rule", "object", "reason"}) {
      if (trim(entry[field].text()).empty())
        throw Error(Problem{.path = "accepted[]." + field, .cause = "Required value", .line = entry.line()});
    }
    accepted[{entry["rule"].text(), entry["object"].text()}] = entry["reason"].text();
  }
}

bool Policy::fails(const Finding& finding) const {
  if (finding.is_accepted()) return false;
  const bool is_out_too_long = longest_outage && finding.outage && *finding.outage > *longest_outage;
  return finding.severity >= least_severity || is_out_too_long;
}

std::string Policy::reason_to_accept(const Finding& finding, const Object* object) const {
  const std::string key = std::string(accept_annotation) + finding.rule;
  const std::string_view annotated = object ? trim(object->annotation(key).text()) : "";
  if (!annotated.empty()) return std::string(annotated);
  const auto listed = accepted.find({finding.rule, finding.object});
  return listed == accepted.end() ? "" : listed->second;
}

Value baseline_of(const Findings& findings) {
  std::map<std::pair<std::string, std::string>, std::string> reasons;
  Findings all = findings;
  for (const Finding& finding : findings) append(all, finding.also);
  for (const Finding& finding : all)
    reasons[{finding.object, finding.rule}] = finding.is_accepted() ? finding.accepted_because : "known";
  Value entries = Value::array();
  for (const auto& [name, reason] : reasons)
    entries.push({{"object", name.first}, {"rule", name.second}, {"reason", reason}});
  return {{"apiVersion", "berth/v1"}, {"kind", baseline_kind}, {"accepted", entries}};
}

void Review::select(Findings& findings, const ObjectSet& objects) const {
  const auto is_outside = [&](const Finding& finding) {
    const ObjectPtr object = object_titled(finding.object, objects);
    // What has no namespace, such as a volume or the control plane, bears on every scope.
    return object && !object->ns.empty() && !scope.selects_with_related(*object, objects);
  };
  std::erase_if(findings, is_outside);
  for (Finding& finding : findings)
    finding.accepted_because = policy.reason_to_accept(finding, object_titled(finding.object, objects).get());
}

void Review::add_sources(Findings& findings) const {
  for (Finding& finding : findings) {
    const FieldOf blamed = finding.suspects.empty() ? FieldOf{finding.object} : finding.suspects.front();
    const auto source = locate ? locate(blamed) : std::nullopt;
    if (!source) continue;
    finding.source = *source;
    finding.path = blamed.path;
  }
}

}  // namespace berth
