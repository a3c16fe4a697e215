#include "scheduler/scheduling_cycle.hpp"

#include <fmt/core.h>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace berth {

using enum Decision::Outcome;

SchedulingCycle::SchedulingCycle(const CycleState& cycle, const Profile& profile, std::uint64_t seed)
    : cycle_(cycle),
      profile_(profile),
      filters_(cycle, profile),
      tie_break_(stable_hash(cycle.pod.name, stable_hash(cycle.pod.ns, seed))) {}

Decision SchedulingCycle::decide() {
  if (const auto& awaited = filters_.awaited())
    return {.outcome = Gated, .message = awaited->reason, .retry_on = awaited->retry_on};
  if (cycle_.nodes.all().empty())
    return {.outcome = Unschedulable, .message = "no nodes available to schedule pods"};
  try {
    const NodeSet nodes = feasible_nodes();
    return nodes.empty() ? give_up() : select(nodes);
  } catch (const CycleError& error) {
    failure_ = error.failure;
    return {.outcome = Failed,
            .message = failure_.reason,
            .retry_on = cluster_event::node_opened | failure_.retry_on};
  }
}

std::string SchedulingCycle::best_fit() {
  try {
    const NodeSet nodes = filters_.awaited() ? NodeSet() : feasible_nodes();
    return nodes.empty() ? "" : select(nodes).node;
  } catch (const CycleError&) {
    return "";
  }
}

Assessment SchedulingCycle::assess() {
  cycle_.nodes.all().for_each([&](NodeId node) {
    verdicts_.resize(node + 1);
    verdicts_[node] = {.node = cycle_.nodes.shared(node), .failures = filters_.failures(node)};
  });
  Decision decision = decide();
  std::vector<Failure> refusals = filters_.refusals();
  if (decision.outcome == Failed) {
    refusals.push_back(failure_);
  } else {
    filters_.feasible_nodes().for_each([&](NodeId node) { verdicts_[node].feasible = true; });
  }
  std::erase_if(verdicts_, [](const NodeVerdict& verdict) { return !verdict.node; });
  return {std::move(decision), std::move(refusals), std::move(verdicts_)};
}

/// A pod that has preempted takes its nominated node if it can, without a look at any other.
NodeSet SchedulingCycle::feasible_nodes() const {
  NodeSet nodes = filters_.feasible_nodes();
  const auto nominated = cycle_.cache.find(cycle_.pod.nominated_node);
  if (nominated && nodes.has(*nominated)) nodes.keep_if([&](NodeId node) { return node == *nominated; });
  return nodes;
}

NodeSet SchedulingCycle::best_of(const NodeSet& nodes) {
  Scoreboard board(nodes, cycle_.cache.resources.size(), verdicts_);
  for (const Profile::Step& step : profile_.scorers) {
    board.call_on(step.name, step.weight);
    step.plugin->score(cycle_, board);
  }
  return board.best();
}

Decision SchedulingCycle::select(const NodeSet& nodes) {
  const int fitting = nodes.size();
  // Kubernetes does not score a lone node.
  const NodeSet best = fitting == 1 ? nodes : best_of(nodes);

  NodeId chosen = 0;
  std::uint64_t highest_draw = 0;
  best.for_each([&](NodeId node) {
    const std::uint64_t draw = scramble(tie_break_ ^ cycle_.cache.name_hash(node));
    if (draw < highest_draw) return;
    highest_draw = draw;
    chosen = node;
  });
  return {.outcome = Placed, .node = cycle_.nodes[chosen].name, .fitting = fitting, .tied = best.size()};
}

Decision SchedulingCycle::give_up() {
  const int node_count = cycle_.nodes.all().size();
  Decision decision{.outcome = Unschedulable};
  NodeSet preemptible;
  if (filters_.refusals().empty()) {
    Diagnosis diagnosis;
    preemptible = filters_.count_reasons(diagnosis);
    decision.message = diagnosis.message(node_count);
    diagnosis.add_retries_to(decision);
    if (!preemptible.empty()) decision.retry_on |= cluster_event::pod_left;
  } else {
    const Failure& refusal = filters_.refusals().front();
    decision.message = fmt::format("0/{} nodes are available: {}.", node_count, refusal.reason);
    decision.retry_on |= refusal.retry_on;
  }
  const std::string remarks =
      run_post_filters({cycle_, filters_, preemptible, tie_break_, verdicts_, decision});
  if (!remarks.empty()) decision.message += " " + remarks;
  return decision;
}

std::string SchedulingCycle::run_post_filters(const FailedCycle& failed) const {
  std::vector<std::string> remarks;
  for (const Profile::Step& step : profile_.post_filters) {
    PostFilterResult result = step.plugin->post_filter(failed);
    if (result.is_error) return result.message;
    if (failed.decision.preemption) return result.message;
    if (!result.message.empty()) remarks.push_back(std::move(result.message));
  }
  return join(remarks, ", ");
}

}  // namespace berth
