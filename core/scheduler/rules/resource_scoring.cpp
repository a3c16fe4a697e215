#include "scheduler/rules/resource_scoring.hpp"

#include "api/lists.hpp"

namespace berth {

std::vector<WeightedResource> read_resources(const Setting& list) {
  if (list.items().empty()) return {{"cpu", 1}, {"memory", 1}};
  return map_to(list.items(), [](const Setting& item) {
    item.only({"name", "weight"});
    return WeightedResource{item["name"].text(), std::max(item["weight"].number(0, 100, 1), 1)};
  });
}

std::vector<ScoredResource> scored_resources(const Cycle& cycle,
                                             const std::vector<WeightedResource>& resources,
                                             const ResourceList& requests) {
  std::vector<ScoredResource> scored;
  for (const auto& [name, weight] : resources) {
    const bool always_counts = name == "cpu" || name == "memory" || name == "ephemeral-storage";
    if (always_counts || !requests[name].is_zero()) {
      scored.push_back({cycle.placement.ledger.column(name), amount_of(name, requests[name]), weight});
    }
  }
  return scored;
}

void score_from_memory(const Cycle& cycle, const void* rule, const std::vector<ScoredResource>& resources,
                       std::span<const NodeId> nodes, std::span<int> scores,
                       const ScoreMemo::Scoring& scoring) {
  ScoreMemo::Key key{rule, {}};
  for (const ScoredResource& resource : resources) key.second.emplace_back(&resource.column, resource.wanted);
  const auto all = cycle.placement.ledger.scores(std::move(key), scoring);
  for (std::size_t at = 0; at < nodes.size(); ++at) scores[at] = all[nodes[at]];
}

}  // namespace berth
