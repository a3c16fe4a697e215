#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scheduler/verdict.hpp"

// How an Assessment is put in order for a reader.
namespace berth {

/// "needs 1500m cpu: 1200m of 4 is free".
std::string say(const Evidence& evidence);

/// Nodes that fit come first, the chosen one and then by score. The others follow, nearest miss first.
std::vector<const NodeVerdict*> in_reading_order(const Assessment& assessment);

/// What keeps the pod off every node alike, or else off the one that it misses by least. With `counts`, only
/// the nodes that pass it are considered. Absent if there is neither.
std::optional<NodeFailure> nearest_miss(const Assessment& assessment, bool (*counts)(const Node&) = nullptr);

/// Nodes that fail the same demands of the pod.
struct Story {
  /// Nodes of which the very same can be said.
  using SameEvidence = std::vector<const NodeVerdict*>;

  std::int64_t node_count() const;

  std::vector<SameEvidence> groups;
};

/// The nodes that do not fit, nearest miss first.
std::vector<Story> stories_of(const Assessment& assessment);

/// The names of the nodes that share the best score, if there is more than one.
std::vector<std::string> tied_nodes(const Assessment& assessment);

/// One sentence on what becomes of the pod.
std::string summary_of(const Pod& pod, const Assessment& assessment);

}  // namespace berth
