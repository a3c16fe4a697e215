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

}  // namespace berth
