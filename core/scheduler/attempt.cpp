#include "scheduler/attempt.hpp"

#include <fmt/core.h>

#include "api/hash.hpp"
#include "api/text.hpp"
#include "scheduler/preemption.hpp"

namespace berth {

using enum Decision::Outcome;

Attempt::Attempt(const Cycle& cycle, const Profile& profile, std::uint64_t seed)
    : cycle_(cycle),
      profile_(profile),
      filtering_(cycle, profile),
      tie_break_(stable_hash(cycle.pod.name, stable_hash(cycle.pod.ns, seed))) {}

Decision Attempt::decide() {
  if (cycle_.nodes.all().empty())
    return {.outcome = Unschedulable, .message = "no nodes available to schedule pods"};
  const NodeSet nodes = feasible_nodes();
  try {
    return nodes.empty() ? give_up() : select(nodes);
  } catch (const CycleError& error) {
    failure_ = error.failure;
    return {.outcome = Failed, .message = failure_.reason};
  }
}

Assessment Attempt::assess() {
  cycle_.nodes.all().for_each([&](NodeId node) {
    verdicts_.resize(node + 1);
    verdicts_[node] = {.node = cycle_.nodes.shared(node), .failures = filtering_.failures(node)};
  });
  Decision decision = decide();
  std::vector<Failure> refusals = filtering_.refusals();
  if (decision.outcome == Failed) {
    refusals.push_back(failure_);
  } else {
    filtering_.feasible_nodes().for_each([&](NodeId node) { verdicts_[node].feasible = true; });
  }
  std::erase_if(verdicts_, [](const NodeVerdict& verdict) { return !verdict.node; });
  return {std::move(decision), std::move(refusals), std::move(verdicts_)};
}

/// A pod that has preempted takes its nominated node if it can, without a look at any other.
NodeSet Attempt::feasible_nodes() const {
  NodeSet nodes = filtering_.feasible_nodes();
  const auto nominated = cycle_.placement.find(cycle_.pod.nominated_node);
  if (nominated && nodes.has(*nominated)) nodes.keep_if([&](NodeId node) { return node == *nominated; });
  return nodes;
}

NodeSet Attempt::best_of(const NodeSet& nodes) {
  Scoreboard board(nodes, cycle_.placement.ledger.size(), verdicts_);
  for (const Profile::Step& step : profile_.scorers) {
    board.call_on(step.name, step.weight);
    step.rule->score(cycle_, board);
  }
  return board.best();
}

Decision Attempt::select(const NodeSet& nodes) {
  const int fitting = nodes.size();
  // Kubernetes does not score a lone node.
  const NodeSet best = fitting == 1 ? nodes : best_of(nodes);

  NodeId chosen = 0;
  std::uint64_t highest_draw = 0;
  best.for_each([&](NodeId node) {
    const std::uint64_t draw = scramble(tie_break_ ^ cycle_.placement.name_hash(node));
    if (draw < highest_draw) return;
    highest_draw = draw;
    chosen = node;
  });
  return {.outcome = Placed, .node = cycle_.nodes[chosen].name, .fitting = fitting, .tied = best.size()};
}

Decision Attempt::give_up() {
  const int node_count = cycle_.nodes.all().size();
  Decision decision{.outcome = Unschedulable};
  NodeSet preemptible;
  if (filtering_.refusals().empty()) {
    Tally tally;
    preemptible = filtering_.count_reasons(tally);
    decision.message = tally.message(node_count);
    decision.departures_may_help = !preemptible.empty();
  } else {
    decision.message =
        fmt::format("0/{} nodes are available: {}.", node_count, filtering_.refusals().front().reason);
    // DynamicResources then misses state that it never got to store, and its error ends the cycle.
    if (profile_.deallocates_claims) {
      decision.message += " not found";
      return decision;
    }
  }

  std::vector<std::string> remarks;
  if (profile_.deallocates_claims) remarks.emplace_back("no new claims to deallocate");
  if (profile_.preempts) remarks.push_back("preemption: " + preempt(preemptible, decision));
  if (!decision.preemption && !remarks.empty()) decision.message += " " + join(remarks, ", ");
  return decision;
}

std::string Attempt::preempt(const NodeSet& nodes, Decision& decision) {
  if (!cycle_.spec.may_preempt) return "not eligible due to preemptionPolicy=Never.";
  Preemptor preemptor(cycle_, filtering_, !verdicts_.empty());
  decision.awaits_victims = preemptor.awaits_victims();
  if (decision.awaits_victims) return "not eligible due to a terminating pod on the nominated node.";

  const int node_count = cycle_.nodes.all().size();
  Tally tally;
  tally.add("Preemption is not helpful for scheduling", node_count - nodes.size());
  const auto options = preemptor.options(nodes, tie_break_, tally);
  if (options.empty()) return tally.message(node_count);

  decision.preemption = options.front();
  for (std::size_t at = 0; !verdicts_.empty() && at < options.size(); ++at) {
    if (const auto node = cycle_.placement.find(options[at].node)) verdicts_[*node].preemption = options[at];
  }
  return "";
}

}  // namespace berth
