#include "scheduler/plugins/preemption.hpp"

#include <limits>
#include <map>

#include "base/hash.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"

namespace berth {
namespace {

constexpr std::string_view no_victims = "No preemption victims found for incoming pod";

/// A pod that has not started yet is the youngest.
Time start_of(const Pod& pod) { return pod.started.value_or(Time::max()); }

/// Higher priority first, then the longer running. Names only make the order definite.
bool more_important(const Pod& pod, const Pod& other) {
  if (pod.spec->priority != other.spec->priority) return pod.spec->priority > other.spec->priority;
  if (start_of(pod) != start_of(other)) return start_of(pod) < start_of(other);
  return pod.ns != other.ns ? pod.ns < other.ns : pod.name < other.name;
}

constexpr std::array<std::string_view, 6> criteria{
    marked("it breaks the fewest disruption budgets"),
    marked("its most important victim has the lowest priority"),
    marked("it has the fewest victims, or the lowest sum of priorities among them"),
    marked("it has the fewest victims"),
    marked("its most important victim started last"),
    marked("a tie was broken by the seed"),
};

/// One number for each of `criteria`. Lower is better.
using Cost = std::array<std::int64_t, criteria.size()>;

/// The offset makes every priority positive, so that one more victim never costs less.
std::int64_t price_of(std::int32_t priority) {
  return std::int64_t{priority} - std::numeric_limits<std::int32_t>::min();
}

Cost cost_of(const Preemption& option, std::int64_t draw) {
  const Pod& foremost = *option.victims.front().pod;
  std::int64_t broken = 0;
  std::int64_t priorities = 0;
  for (const Victim& victim : option.victims) {
    broken += victim.broken_budget.empty() ? 0 : 1;
    priorities += price_of(victim.pod->spec->priority);
  }
  return {broken,
          foremost.spec->priority,
          priorities,
          std::ssize(option.victims),
          -start_of(foremost).time_since_epoch().count(),
          draw};
}

/// A node that has not been tried yet.
struct Candidate {
  friend auto operator<=>(const Candidate&, const Candidate&) = default;

  /// No preemption costs less than the eviction of the least important pod alone.
  Cost least_cost() const {
    return {0, lowest.priority, price_of(lowest.priority), 1, lowest.seniority, draw};
  }

  Importance lowest;
  std::int64_t draw;
  NodeId node;
};

}  // namespace

PreemptionEvaluator::PreemptionEvaluator(const CycleState& cycle, const Filters& filters, bool explains)
    : cycle_(cycle), filters_(filters), explains_(explains) {}

bool PreemptionEvaluator::awaits_victims() const {
  const auto node = cycle_.cache.find(cycle_.pod.nominated_node);
  Status status;
  if (!node || (!filters_.passes(*node, status) && !status.eviction_may_help())) return false;
  return ranges::any_of(cycle_.cache.pods_on(*node), [&](const PodInfo& info) {
    const Pod& pod = *info.pod;
    return pod.deleted && pod.spec->priority < cycle_.spec.priority &&
           pod.condition_holds("DisruptionTarget") &&
           pod.condition("DisruptionTarget").reason() == "PreemptionByScheduler";
  });
}

std::vector<Preemption> PreemptionEvaluator::options(const NodeSet& nodes, std::uint64_t tie_break,
                                                     Diagnosis& diagnosis) {
  if (!cycle_.cache.holds_pods_below(cycle_.spec.priority)) {
    diagnosis.add(no_victims, nodes.size());
    return {};
  }
  std::vector<Candidate> candidates;
  candidates.reserve(nodes.size());
  nodes.for_each([&](NodeId node) {
    const auto draw = static_cast<std::int64_t>(scramble(tie_break ^ cycle_.cache.name_hash(node)));
    candidates.push_back({cycle_.cache.least_important(node), draw, node});
  });
  std::make_heap(candidates.begin(), candidates.end(), std::greater());

  std::vector<Preemption> found;
  std::multimap<Cost, std::size_t> ranking;
  for (; !candidates.empty(); candidates.pop_back()) {
    std::pop_heap(candidates.begin(), candidates.end(), std::greater());
    const Candidate& candidate = candidates.back();
    // The runner-up is needed too, to say what the winner won by.
    if (!explains_ && ranking.size() > 1 && std::next(ranking.begin())->first < candidate.least_cost()) break;
    auto option = try_node(candidate.node, diagnosis);
    if (!option) continue;
    ranking.emplace(cost_of(*option, candidate.draw), found.size());
    found.push_back(std::move(*option));
  }

  auto ranked = map_to(ranking, [&](const auto& entry) { return std::move(found[entry.second]); });
  if (ranking.size() > 1) {
    const Cost& best = ranking.begin()->first;
    const Cost& next = std::next(ranking.begin())->first;
    ranked.front().won_by =
        criteria[std::mismatch(best.begin(), best.end() - 1, next.begin()).first - best.begin()];
  }
  return ranked;
}

/// A quick trial, where it is enough to take the requests of the lower pods off the node's sums.
bool PreemptionEvaluator::rejects_with_room_made(NodeId node, Status& status) {
  Cache& cache = cycle_.cache;
  const bool is_enough = !cache.nominated_pods().contains(node) && !cache.resources.is_inexact(node) &&
                         filters_.heed_only_requests_on(node);
  if (!is_enough) return false;
  const auto charge_lower_pods = [&](int change) {
    for (const PodInfo& info : cache.pods_on(node)) {
      if (info.importance.priority < cycle_.spec.priority)
        cache.resources.charge(info.load->shares, node, change);
    }
  };
  charge_lower_pods(-1);
  const bool passes = filters_.passes(node, status);
  charge_lower_pods(1);
  return !passes;
}

/// Evicts every pod of lower priority, then takes back each one that still leaves room.
std::optional<Preemption> PreemptionEvaluator::try_node(NodeId node, Diagnosis& diagnosis) {
  Cache& cache = cycle_.cache;
  if (cache.least_important(node).priority >= cycle_.spec.priority) {
    diagnosis.add(no_victims);
    return std::nullopt;
  }
  Status status;
  if (filters_.rejects_whatever_leaves(node, status) || rejects_with_room_made(node, status)) {
    diagnosis.add(status, cycle_.nodes[node]);
    return std::nullopt;
  }
  std::vector<PodInfo> evicted;
  for (const PodInfo& info : cache.pods_on(node)) {
    if (info.importance.priority < cycle_.spec.priority) evicted.push_back(info);
  }
  for (auto each = evicted.rbegin(); each != evicted.rend(); ++each) cache.remove_pod(*each->pod, node);

  if (!filters_.passes(node, status)) {
    diagnosis.add(status, cycle_.nodes[node]);
    for (PodInfo& info : evicted) cache.add_pod(std::move(info), node);
    return std::nullopt;
  }

  Preemption preemption{cycle_.nodes[node].name, {}};
  std::vector<PodInfo> gone;
  for (auto& [info, broken_budget] : in_order_of_reprieve(std::move(evicted))) {
    cache.add_pod(info, node);
    if (filters_.passes(node, status)) continue;
    preemption.victims.push_back({info.pod, broken_budget ? broken_budget->id() : ""});
    if (explains_) preemption.victims.back().if_spared = filters_.failures(node);
    gone.push_back(cache.remove_pod(*info.pod, node));
  }
  for (PodInfo& info : gone) cache.add_pod(std::move(info), node);

  if (preemption.victims.empty()) return std::nullopt;
  sort_with(preemption.victims,
            [](const Victim& left, const Victim& right) { return more_important(*left.pod, *right.pod); });
  return preemption;
}

std::vector<PreemptionEvaluator::Evictee> PreemptionEvaluator::in_order_of_reprieve(
    std::vector<PodInfo> evicted) const {
  sort_with(evicted,
            [](const PodInfo& left, const PodInfo& right) { return more_important(*left.pod, *right.pod); });
  std::map<const Budget*, std::int64_t> spent;
  std::vector<Evictee> evictees;
  for (PodInfo& info : evicted) {
    const Pod& pod = *info.pod;
    const Budget* broken = nullptr;
    for (const auto& budget : cycle_.objects.selecting<Budget>(pod.ns, pod.labels)) {
      // Unlike the eviction API, preemption takes an empty selector to cover no pod.
      const bool covers = !pod.labels.empty() && !budget->selector.matches_everything();
      if (covers && !budget->has_disrupted(pod.name) && ++spent[budget.get()] > budget->disruptions_allowed)
        broken = budget.get();
    }
    evictees.push_back({std::move(info), broken});
  }
  sort_by(evictees, [](const Evictee& each) { return each.broken_budget == nullptr; });
  return evictees;
}

}  // namespace berth
