#include "page/editing.hpp"

#include <fmt/core.h>

#include "advice/lint/lint.hpp"
#include "api/intake/admission.hpp"
#include "api/intake/decode.hpp"
#include "api/intake/editing.hpp"
#include "api/schema/describe.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/parsing/reader.hpp"
#include "base/text.hpp"
#include "page/paste/fragments.hpp"
#include "shell/scenario.hpp"

namespace berth::page {
namespace {

constexpr std::size_t most_findings = 100;

/// What `berth lint` finds in `text`, were it applied to `cluster`. Text that is refused has no findings.
std::vector<Problem> lint_problems(const Cluster& cluster, std::string_view text) {
  Loader loader({.features = cluster.features()}, {.given = cluster.features().version()});
  try {
    // Admission looks these up, and the loader knows only its own files.
    for (const Kind kind : {Kind::PriorityClass, Kind::RuntimeClass, Kind::LimitRange}) {
      for (const ObjectPtr& object : cluster.objects().list(kind))
        loader.add("cluster", to_json(object->json));
    }
    loader.add("editor", text);
    return map_to(lint_findings(std::move(loader).finish(), cluster.objects()), [](const Finding& each) {
      return Problem{.cause = fmt::format("{} [{}]", each.message, each.rule),
                     .mend = each.mend,
                     .line = each.source.line};
    });
  } catch (const Error&) {
    return {};
  }
}

/// Admits each document as the cluster would, and goes on after one that is refused.
class Checker {
 public:
  explicit Checker(const Cluster& cluster)
      : cluster_(cluster), objects_(cluster.objects()), options_{.features = cluster.features()} {}

  Value check(std::string_view text) && {
    std::vector<Problem> warnings;
    try {
      read_documents(text, [&](const Value& document) { take(document); }, &warnings);
    } catch (const Error& error) {
      note(error.problems, "error", 0);
    }
    note(warnings, "warning", 0);
    note(lint_problems(cluster_, text), "warning", 0);
    const auto whole =
        documents_ == 1 ? shell::paste::completed(text, shell::paste::taken_in(cluster_.objects(), "default"))
                        : std::nullopt;
    return {{"holds", holds_}, {"findings", findings_}, {"wrapped", whole ? Value(*whole) : Value()}};
  }

 private:
  void take(const Value& document) {
    ++documents_;
    if (holds_ != "cluster") holds_ = document["kind"].text() == "Node" ? "cluster" : "manifests";
    std::vector<Problem> warnings;
    try {
      Decoded decoded = decode(document, options_, warnings);
      admit(decoded.kind, std::move(decoded.json));
    } catch (const Error& error) {
      note(error.problems, "error", document.line());
    }
    note(warnings, "warning", document.line());
  }

  void admit(Kind kind, Value object) {
    Value& metadata = object.edit("metadata");
    if (metadata.has("generateName")) fill(metadata, {{"name", metadata["generateName"].text() + "x"}});
    if (info(kind).namespaced) fill(metadata, {{"namespace", "default"}});
    fill(metadata, {{"uid", "unsaved"}});
    objects_.put(make_object(kind, admit_create(kind, std::move(object), objects_)));
  }

  void note(std::span<const Problem> problems, std::string_view severity, int document_line) {
    for (const Problem& problem : problems) {
      if (findings_.items().size() == most_findings) return;
      findings_.push({{"line", problem.line > 0 ? problem.line : document_line},
                      {"severity", severity},
                      {"message", problem.path.empty() ? problem.cause : problem.path + ": " + problem.cause},
                      {"mend", unless_empty(problem.mend)}});
    }
  }

  const Cluster& cluster_;
  ObjectSet objects_;
  DecodeOptions options_;
  std::string_view holds_ = "manifests";
  Value findings_ = Value::array();
  std::int64_t documents_ = 0;
};

Value choice(std::string_view name, std::span<const std::string> choices) {
  return {{"name", name},
          {"type", "string"},
          {"help", ""},
          {"required", true},
          {"enum", Value::array_of(choices)}};
}

}  // namespace

Value check_text(const Cluster& cluster, std::string_view text) {
  if (is_scenario(text)) return {{"holds", "scenario"}, {"findings", Value::array()}};
  return Checker(cluster).check(text);
}

Value editor_fields(std::string_view kind, std::string_view path) {
  if (const KindInfo* known = kind_named(kind)) return fields_at(known->kind, path);
  // A fragment with no kind is most likely a Pod's.
  if (!path.empty()) return kind.empty() ? fields_at(Kind::Pod, path) : Value::array();
  std::vector<std::string> kinds;
  std::vector<std::string> versions;
  for (const KindInfo& each : built_in_kinds()) {
    if (schema::struct_of(each.kind).is_open()) continue;
    kinds.emplace_back(each.name);
    if (!contains(versions, each.api_version)) versions.emplace_back(each.api_version);
  }
  return Value::array({choice("apiVersion", versions), choice("kind", kinds)});
}

}  // namespace berth::page
