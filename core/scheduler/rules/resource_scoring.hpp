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

/// Scores every node from the first of `nodes` to the last, and keeps the scores of `nodes`. A pass
/// over adjacent nodes vectorises, which more than pays for the nodes that it scores in vain.
void score_in_bulk(std::span<const NodeId> nodes, std::span<int> scores, const auto& score_of) {
  const NodeId first = nodes.front();
  std::vector<int> all(nodes.back() - first + 1);
  for (std::size_t at = 0; at < all.size(); ++at) all[at] = score_of(first + at);
  for (std::size_t at = 0; at < nodes.size(); ++at) scores[at] = all[nodes[at] - first];
}

}  // namespace berth
