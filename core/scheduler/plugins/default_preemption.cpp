#include <fmt/core.h>

#include "scheduler/plugins/preemption.hpp"

namespace berth {
namespace {

class DefaultPreemption final : public Plugin {
  PostFilterResult post_filter(const FailedCycle& failed) const override {
    const std::string obstacle = preempt(failed);
    const auto& preemption = failed.decision.preemption;
    if (!preemption) return {"preemption: " + obstacle};
    if (!failed.cycle.features.has(Feature::PreemptionInMessage)) return {};
    return {fmt::format("preemption: found a potential placement for pod on node {}, preempting {} victims",
                        preemption->node, preemption->victims.size())};
  }

  /// Returns why it cannot, or "".
  static std::string preempt(const FailedCycle& failed) {
    const CycleState& cycle = failed.cycle;
    Decision& decision = failed.decision;
    if (!cycle.spec.may_preempt) return "not eligible due to preemptionPolicy=Never.";
    const bool explains = !failed.verdicts.empty();
    PreemptionEvaluator evaluator(cycle, failed.filters, explains);
    decision.awaits_victims = evaluator.awaits_victims();
    if (decision.awaits_victims) return "not eligible due to a terminating pod on the nominated node.";

    const int node_count = cycle.nodes.all().size();
    Diagnosis diagnosis;
    diagnosis.add("Preemption is not helpful for scheduling", node_count - failed.preemptible.size());
    const std::vector<Preemption> options =
        evaluator.options(failed.preemptible, failed.tie_break, diagnosis);
    diagnosis.add_retries_to(decision);
    if (options.empty()) return diagnosis.message(node_count);

    decision.preemption = options.front();
    if (!explains) return "";
    for (const Preemption& option : options)
      failed.verdicts[cycle.cache.find(option.node).value()].preemption = option;
    return "";
  }
};

}  // namespace

PluginInfo default_preemption() {
  return {"DefaultPreemption", point::pre_enqueue | point::post_filter, make_without_args<DefaultPreemption>};
}

}  // namespace berth
