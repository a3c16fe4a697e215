#include "advice/check/check.hpp"

#include <fmt/core.h>

#include <cstring>
#include <fstream>

#include "advice/lint/lint.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "commands/question.hpp"
#include "outputs/outputs.hpp"

namespace berth::cli {
namespace {

/// What one `--write` asks for.
struct ReportFile {
  explicit ReportFile(const std::string& word)
      : is_sarif(word.starts_with("sarif=")), path(word.substr(word.find('=') + 1)) {
    if (path.empty() || !(is_sarif || word.starts_with("markdown=")))
      throw UsageError{"--write takes markdown=FILE or sarif=FILE"};
  }

  void write(const Answer& answer) const {
    std::ofstream file(path);
    file << (is_sarif ? outputs::sarif(answer) : outputs::markdown(answer, Detail::OneScreen));
    file.close();
    if (!file) throw Error(fmt::format("{}: {}", one_line(path), std::strerror(errno)));
  }

  bool is_sarif;
  std::string path;
};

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
  std::vector<std::string> writes;
  Policy chosen_policy;
};

}  // namespace

Action check_command(Flags& flags) {
  const auto given = std::make_shared<Check>();
  flags.texts(
      "--change", given->changes,
      "Apply this file, folder, chart or kustomization, and report only what gets worse. Repeat it for more");
  given->declare(flags, {"baseline", "html"});
  flags.texts("--write", given->writes, "Also write the answer to a file: markdown=FILE or sarif=FILE");
  given->declare_scope(flags);
  given->declare_policy(flags);
  given->declare_jobs(flags);
  return [given] {
    const bool is_gate = !given->changes.empty();
    if (is_gate && !given->selector.empty())
      throw UsageError{"--change takes no -l: a change can harm any workload"};
    // With a change, -n is only the namespace of its manifests.
    if (!is_gate || given->inputs.has_renderings()) given->take_scope();
    given->chosen_policy = given->policy();
    const std::vector<ReportFile> reports(given->writes.begin(), given->writes.end());
    Answer answer;
    const int status = given->answer([&](const Loaded& files, const ClusterOptions& options) {
      answer = is_gate ? given->ask_about_change(files, options) : given->ask_about_cluster(files, options);
      answer.add_notes(files.notes);
      answer.add_notes(options.scheduler->notes);
      return answer;
    });
    for (const ReportFile& report : reports) report.write(answer);
    return status;
  };
}

}  // namespace berth::cli
