#include "scheduler/preemption.hpp"

#include <limits>
#include <map>

#include "api/hash.hpp"
#include "api/lists.hpp"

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
    "it breaks the fewest disruption budgets",
    "its most important victim has the lowest priority",
    "it has the fewest victims, or the lowest sum of priorities among them",
    "it has the fewest victims",
    "its most important victim started last",
    "a tie was broken by the seed",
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
struct Prospect {
  friend auto operator<=>(const Prospect&, const Prospect&) = default;

  /// No preemption costs less than the eviction of the least important pod alone.
  Cost least_cost() const {
    return {0, lowest.priority, price_of(lowest.priority), 1, lowest.seniority, draw};
  }

  Standing lowest;
  std::int64_t draw;
  NodeId node;
};

}  // namespace

Preemptor::Preemptor(const Cycle& cycle, const Filtering& filtering, bool explains)
    : cycle_(cycle), filtering_(filtering), explains_(explains) {}

bool Preemptor::awaits_victims() const {
  const auto node = cycle_.placement.find(cycle_.pod.nominated_node);
  Objections objections;
  if (!node || (!filtering_.passes(*node, objections) && !objections.eviction_may_help())) return false;
  return ranges::any_of(cycle_.placement.residents(*node), [&](const Resident& resident) {
    const Pod& pod = *resident.pod;
    return pod.deleted && pod.spec->priority < cycle_.spec.priority &&
           pod.condition_holds("DisruptionTarget") &&
           pod.condition("DisruptionTarget")["reason"].text() == "PreemptionByScheduler";
  });
}

std::vector<Preemption> Preemptor::options(const NodeSet& nodes, std::uint64_t tie_break, Tally& tally) {
  if (!cycle_.placement.holds_pods_below(cycle_.spec.priority)) {
    tally.add(no_victims, nodes.size());
    return {};
  }
  std::vector<Prospect> prospects;
  prospects.reserve(nodes.size());
  nodes.for_each([&](NodeId node) {
    const auto draw = static_cast<std::int64_t>(scramble(tie_break ^ cycle_.placement.name_hash(node)));
    prospects.push_back({cycle_.placement.lowest_standing(node), draw, node});
  });
  std::make_heap(prospects.begin(), prospects.end(), std::greater());

  std::vector<Preemption> found;
  std::multimap<Cost, std::size_t> ranking;
  for (; !prospects.empty(); prospects.pop_back()) {
    std::pop_heap(prospects.begin(), prospects.end(), std::greater());
    const Prospect& prospect = prospects.back();
    // The runner-up is needed too, to say what the winner won by.
    if (!explains_ && ranking.size() > 1 && std::next(ranking.begin())->first < prospect.least_cost()) break;
    auto option = try_node(prospect.node, tally);
    if (!option) continue;
    ranking.emplace(cost_of(*option, prospect.draw), found.size());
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

/// Evicts every pod of lower priority, then takes back each one that still leaves room.
std::optional<Preemption> Preemptor::try_node(NodeId node, Tally& tally) {
  Placement& placement = cycle_.placement;
  std::vector<Resident> evicted;
  for (const Resident& resident : placement.residents(node)) {
    if (resident.standing.priority < cycle_.spec.priority) evicted.push_back(resident);
  }
  if (evicted.empty()) {
    tally.add(no_victims);
    return std::nullopt;
  }
  for (auto each = evicted.rbegin(); each != evicted.rend(); ++each) placement.unseat(*each->pod, node);

  Objections objections;
  if (!filtering_.passes(node, objections)) {
    tally.add(objections);
    for (Resident& resident : evicted) placement.seat(std::move(resident), node);
    return std::nullopt;
  }

  Preemption preemption{cycle_.nodes[node].name, {}};
  std::vector<Resident> gone;
  for (auto& [resident, broken_budget] : in_order_of_reprieve(std::move(evicted))) {
    placement.seat(resident, node);
    if (filtering_.passes(node, objections)) continue;
    preemption.victims.push_back({resident.pod, broken_budget ? broken_budget->id() : ""});
    if (explains_) preemption.victims.back().if_spared = filtering_.failures(node);
    gone.push_back(placement.unseat(*resident.pod, node));
  }
  for (Resident& resident : gone) placement.seat(std::move(resident), node);

  if (preemption.victims.empty()) return std::nullopt;
  sort_with(preemption.victims,
            [](const Victim& left, const Victim& right) { return more_important(*left.pod, *right.pod); });
  return preemption;
}

std::vector<Preemptor::Evictee> Preemptor::in_order_of_reprieve(std::vector<Resident> evicted) const {
  sort_with(evicted, [](const Resident& left, const Resident& right) {
    return more_important(*left.pod, *right.pod);
  });
  std::map<const Budget*, std::int64_t> spent;
  std::vector<Evictee> evictees;
  for (Resident& resident : evicted) {
    const Pod& pod = *resident.pod;
    const Budget* broken = nullptr;
    for (const auto& budget : cycle_.objects.selecting<Budget>(pod.ns, pod.labels)) {
      // Unlike the eviction API, preemption takes an empty selector to cover no pod.
      const bool covers = !pod.labels.empty() && !budget->selector.matches_everything();
      if (covers && !budget->has_disrupted(pod.name) && ++spent[budget.get()] > budget->disruptions_allowed)
        broken = budget.get();
    }
    evictees.push_back({std::move(resident), broken});
  }
  sort_by(evictees, [](const Evictee& each) { return each.broken_budget == nullptr; });
  return evictees;
}

}  // namespace berth
