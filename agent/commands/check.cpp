#include "advice/check/check.hpp"

#include "advice/lint/lint.hpp"
#include "base/lists.hpp"
#include "commands/question.hpp"

namespace berth::cli {
namespace {

struct Check : Question {
  Answer ask_about_cluster(const Loaded& files, const ClusterOptions& options) {
    const Locate locate = [&](const FieldOf& field) -> std::optional<SourceLine> {
      if (const auto source = inputs.renderer.locate(field)) return source;
      const ObjectPtr object = object_titled(field.object, files.objects);
      // A dump's lines are not where anyone would mend it.
      return object && object->uid.empty() ? locate_in(files, *object, field.path) : std::nullopt;
    };
    Findings lint = lint_findings(files);
    for (Finding& each : lint) each.source = {};
    return check(Cluster(files, options), std::move(lint),
                 {accepted(), {chosen_policy, scope(), locate}, workers()});
  }

  Answer ask_about_change(const Loaded& files, const ClusterOptions& options) {
    WhatIf change{.words = {"apply"},
                  .ns = namespace_meant(),
                  .is_at_peak = inputs.is_at_peak,
                  .accepted = accepted(),
                  .read = [&](const std::string& path) { return applied.read(path); },
                  .releases = [&] { return applied.releases(); },
                  .review = {chosen_policy, {}, [&](const FieldOf& field) { return applied.locate(field); }},
                  .workers = workers()};
    append(change.words, changes);
    return check_change(Cluster(files, options), change);
  }

  std::vector<std::string> changes;
  Policy chosen_policy;
};

}  // namespace

Action check_command(Flags& flags) {
  const auto given = std::make_shared<Check>();
  flags.texts(
      "--change", given->changes,
      "Apply this file, folder, chart or kustomization, and report only what gets worse. Repeat it for more");
  given->declare(flags, {"baseline", "html"});
  given->declare_scope(flags);
  given->declare_policy(flags);
  given->declare_jobs(flags);
  return [given] {
    const bool is_gate = !given->changes.empty();
    if (is_gate && !given->selector.empty())
      throw UsageError{"--change takes no -l: a change can harm any workload"};
    if (contains(given->changes, "-") && contains(given->inputs.paths, "-"))
      throw UsageError{"only one of -f and --change can read standard input"};
    // With a change, -n is only the namespace of its manifests.
    if (!given->ns.empty() && (!is_gate || given->inputs.has_renderings())) given->inputs.ns = given->ns;
    given->inputs.skips_history = !is_gate;
    given->chosen_policy = given->policy();
    return given->answer([&](const Loaded& files, const ClusterOptions& options) {
      Answer answer =
          is_gate ? given->ask_about_change(files, options) : given->ask_about_cluster(files, options);
      answer.add_notes(files.notes);
      answer.add_notes(options.scheduler->notes);
      return answer;
    });
  };
}

}  // namespace berth::cli
