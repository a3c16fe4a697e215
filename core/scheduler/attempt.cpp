#include "scheduler/attempt.hpp"

#include <fmt/core.h>

#include "api/hash.hpp"
#include "api/lists.hpp"
#include "api/text.hpp"
#include "scheduler/preemption.hpp"

namespace berth {
namespace {

/// Leaves `scores` at 0, for the next rule.
BERTH_VECTORISED void move_into(std::span<int> totals, std::span<int> scores, int weight) {
  for (std::size_t at = 0; at < totals.size(); ++at) totals[at] += weight * std::exchange(scores[at], 0);
}

/// Those of `nodes` with the highest total. Thousands may tie, in no order that a branch could foresee.
BERTH_VECTORISED std::vector<NodeId> best_of(std::vector<NodeId> nodes, std::span<const int> totals) {
  int highest = 0;
  for (const int total : totals) highest = std::max(highest, total);
  std::size_t kept = 0;
  for (std::size_t at = 0; at < totals.size(); ++at) {
    nodes[kept] = nodes[at];
    kept += totals[at] == highest ? 1 : 0;
  }
  nodes.resize(kept);
  return nodes;
}

}  // namespace

using enum Decision::Outcome;

Attempt::Attempt(const Cycle& cycle, const Profile& profile, std::uint64_t seed)
    : cycle_(cycle),
      profile_(profile),
      filtering_(cycle, profile),
      tie_break_(stable_hash(cycle.pod.name, stable_hash(cycle.pod.ns, seed))) {}

Decision Attempt::decide() {
  if (cycle_.nodes.all().empty())
    return {.outcome = Unschedulable, .message = "no nodes available to schedule pods"};
  const std::vector<NodeId> nodes = feasible_nodes();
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
std::vector<NodeId> Attempt::feasible_nodes() const {
  const NodeSet nodes = filtering_.feasible_nodes();
  const auto nominated = cycle_.placement.find(cycle_.pod.nominated_node);
  return nominated && nodes.has(*nominated) ? std::vector{*nominated} : nodes.list();
}

std::vector<int> Attempt::total_scores(const std::vector<NodeId>& nodes) {
  std::vector<int> totals(nodes.size());
  std::vector<int> scores(nodes.size());
  for (const Profile::Step& step : profile_.scorers) {
    if (!step.rule->score(cycle_, nodes, scores)) continue;
    for (std::size_t at = 0; !verdicts_.empty() && at < nodes.size(); ++at) {
      verdicts_[nodes[at]].scores.push_back({step.name, scores[at], step.weight});
    }
    move_into(totals, scores, step.weight);
  }
  return totals;
}

Decision Attempt::select(const std::vector<NodeId>& nodes) {
  // Kubernetes does not score a lone node.
  const std::vector<int> totals = nodes.size() == 1 ? std::vector{0} : total_scores(nodes);
  const std::vector<NodeId> best = best_of(nodes, totals);

  NodeId chosen = 0;
  std::uint64_t highest_draw = 0;
  for (const NodeId node : best) {
    const std::uint64_t draw = scramble(tie_break_ ^ cycle_.placement.name_hash(node));
    if (draw < highest_draw) continue;
    highest_draw = draw;
    chosen = node;
  }
  return {.outcome = Placed,
          .node = cycle_.nodes[chosen].name,
          .fitting = static_cast<int>(nodes.size()),
          .tied = static_cast<int>(best.size())};
}

Decision Attempt::give_up() {
  const int node_count = cycle_.nodes.all().size();
  Decision decision{.outcome = Unschedulable};
  NodeSet preemptible;
  if (filtering_.refusals().empty()) {
    Tally tally;
    Objections objections;
    cycle_.nodes.all().for_each([&](NodeId node) {
      filtering_.passes(node, objections);
      tally.add(objections);
      if (objections.eviction_may_help()) preemptible.add(node);
    });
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
