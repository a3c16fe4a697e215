#include "advice/what_if/what_if.hpp"

#include "base/lists.hpp"
#include "commands/question.hpp"

namespace berth::cli {
namespace {

struct WhatIfCommand : Question {
  /// `apply -k FOLDER` applies the folder, as kubectl does. Elsewhere it is a part of the cluster.
  void take_renderings_as_manifests() {
    const std::vector<std::string>& words = what_if.words;
    what_if.read = read_manifests_at;
    if (words.size() != 1 || (words.front() != "apply" && words.front() != "fit")) return;
    const std::vector<std::string> charts = std::exchange(inputs.charts, {});
    append(what_if.words, std::exchange(inputs.kustomizations, {}));
    append(what_if.words, charts);
    what_if.read = [this, charts](const std::string& path) {
      return std::vector{contains(charts, path) ? applied.chart(path) : applied.kustomization(path)};
    };
    what_if.releases = [this] { return applied.releases(); };
  }

  Answer ask(const Loaded& files, const ClusterOptions& options) {
    what_if.ns = namespace_meant();
    what_if.selector = selector;
    what_if.is_at_peak = inputs.is_at_peak;
    what_if.dropped_gates = files.dropped_gates;
    what_if.accepted = accepted();
    what_if.workers = workers();
    what_if.is_for_one_screen = is_for_one_screen();
    what_if.review.locate = [this](const FieldOf& field) { return applied.locate(field); };
    try {
      Answer answer = berth::what_if([&] { return Cluster(files, options); }, what_if);
      answer.add_notes(files.notes);
      answer.add_notes(options.scheduler->notes);
      return answer;
    } catch (const Misworded& problem) {
      throw UsageError{problem.what()};
    }
  }

  WhatIf what_if;
  bool ignored = false;
};

}  // namespace

Action what_if_command(Flags& flags) {
  const auto given = std::make_shared<WhatIfCommand>();
  WhatIf& what_if = given->what_if;
  flags.texts("ACTION", what_if.words, "One of the actions below, and its arguments", Flags::Need::Required);
  flags.suggest("ACTION", what_if_actions());
  given->declare(flags, {"html"});
  flags.text("-l,--selector", given->selector, "Chooses nodes by their labels, such as a pool or a zone");
  flags.text("--replicas", what_if.replicas, "For scale");
  flags.text("--nodes", what_if.nodes, "For replace: how many there are to be");
  flags.text("--surge", what_if.upgrade.surge,
             "For upgrade: how many extra machines a group may have, or a percentage");
  flags.text("--max-unavailable", what_if.upgrade.max_unavailable, "For upgrade: how many it may lack");
  flags.text("--preset", what_if.upgrade.preset, "For upgrade: do as gke, eks or aks does by default");
  flags.suggest("--preset", {"gke", "eks", "aks"});
  flags.text("--drain-timeout", what_if.drain_timeout, "How long one drain may take, such as 30m");
  given->declare_namespace(flags, "The namespace of the workload or the manifest");
  flags.flag("--ignore-daemonsets,--delete-emptydir-data,--force", given->ignored,
             "A drain always acts as if it had these");
  given->declare_policy(flags);
  given->declare_jobs(flags);
  flags.footer("Actions:\n" + what_if_usage());
  return [given] {
    given->take_renderings_as_manifests();
    if (!given->ns.empty() && given->inputs.has_renderings()) given->inputs.ns = given->ns;
    given->inputs.skips_history = leaves_workloads_alone(given->what_if);
    given->what_if.review.policy = given->policy();
    return given->answer(
        [&](const Loaded& files, const ClusterOptions& options) { return given->ask(files, options); });
  };
}

}  // namespace berth::cli
