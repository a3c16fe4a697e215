#pragma once

#include <string>
#include <vector>

#include "scheduler/config/setting.hpp"
#include "scheduler/rule.hpp"

// What the rules that score by resource use have in common.
namespace berth {

struct WeightedResource {
  std::string name;
  int weight;
};

/// cpu and memory, unless the setting lists others.
std::vector<WeightedResource> read_resources(const Setting& list);

/// One resource that counts towards this pod's score.
struct ScoredResource {
  const Ledger::Column& column;
  /// The pod's own request.
  Amount wanted;
  int weight;
};

/// Leaves out resources such as GPUs that the pod does not ask for.
std::vector<ScoredResource> scored_resources(const Cycle& cycle,
                                             const std::vector<WeightedResource>& resources,
                                             const ResourceList& requests);

/// Gives `nodes` their scores by `rule`, which `scoring` works out from `resources` alone.
void score_from_memory(const Cycle& cycle, const void* rule, const std::vector<ScoredResource>& resources,
                       std::span<const NodeId> nodes, std::span<int> scores,
                       const ScoreMemo::Scoring& scoring);

}  // namespace berth
