#include "advice/node_groups/autoscale.hpp"
#include "advice/node_groups/plan.hpp"
#include "advice/stopped_cluster.hpp"
#include "api/custom_resources.hpp"
#include "base/lists.hpp"
#include "commands/question.hpp"

namespace berth::cli {
namespace {

/// A dump is taken as it stands. A manifest, or an export that leaves out the pods, has yet to make them.
bool has_pods_to_make(const Loaded& files) {
  const auto is_written_workload = [](const ObjectPtr& each) {
    return each->uid.empty() && each->kind != Kind::Pod && !pod_templates_in(each->json).empty();
  };
  const auto is_owned_pod = [](const ObjectPtr& each) { return each->kind == Kind::Pod && each->owner; };
  return ranges::any_of(files.order, is_written_workload) || ranges::none_of(files.order, is_owned_pod);
}

}  // namespace

Action autoscale_command(Flags& flags) {
  const auto given = std::make_shared<Question>();
  given->declare(flags, {"html"});
  given->declare_namespace(flags, "The namespace of manifests that name none");
  return [given] {
    if (!given->ns.empty()) given->inputs.ns = given->ns;
    given->inputs.skips_history = true;
    return given->answer([&](const Loaded& files, const ClusterOptions& options) {
      Cluster cluster = stopped_cluster(files, options);
      if (given->inputs.is_at_peak || has_pods_to_make(files)) run_workloads(cluster);
      Answer answer = autoscale(cluster, given->accepted());
      answer.add_notes(files.notes);
      return answer;
    });
  };
}

Action plan_command(Flags& flags) {
  struct Plan : Question {
    std::string survive;
  };
  const auto given = std::make_shared<Plan>();
  given->declare(flags, {"html"});
  given->declare_namespace(flags, "The namespace of manifests that name none");
  flags.choice("--survive", given->survive, {"node", "zone"}, "It has to recover from the loss of any one");
  return [given] {
    if (!given->ns.empty()) given->inputs.ns = given->ns;
    given->inputs.skips_history = true;
    const auto show_progress = [&](std::int64_t tried) {
      given->line.show(fmt::format("Trying plan {}", tried));
    };
    return given->answer([&](const Loaded& files, const ClusterOptions& options) {
      Answer answer =
          plan(files, options, {survival_named(given->survive), given->accepted(), show_progress});
      answer.add_notes(files.notes);
      return answer;
    });
  };
}

}  // namespace berth::cli
