#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "scheduler/cache/node_set.hpp"

namespace berth {

/// How many pods of some sort each node holds. Only nodes that hold any take up room.
class NodeCounts {
 public:
  struct Entry {
    NodeId node;
    int pods;
    /// Those among `pods` that are terminating.
    int leaving;
  };

  /// Adds to a node's counts, or takes away with negative ones.
  void add(Entry change, std::int32_t priority) {
    lowest_priority_ = std::min(lowest_priority_, priority);
    const auto at = entries_.begin() + place_of(change.node);
    if (at == entries_.end() || at->node != change.node) {
      entries_.insert(at, change);
      return;
    }
    at->pods += change.pods;
    at->leaving += change.leaving;
    if (at->pods == 0) entries_.erase(at);
  }

  int on(NodeId node) const {
    const auto at = entries_.begin() + place_of(node);
    return at != entries_.end() && at->node == node ? at->pods : 0;
  }

  void add(const NodeCounts& other) {
    for (const Entry& entry : other.entries_) add(entry, other.lowest_priority_);
  }

  /// Whether a pod of this priority might preempt any of those on the node.
  bool may_yield(NodeId node, std::int32_t priority) const {
    return lowest_priority_ < priority && on(node) != 0;
  }

  bool empty() const { return entries_.empty(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

 private:
  std::ptrdiff_t place_of(NodeId node) const {
    return std::partition_point(begin(), end(), [&](const Entry& entry) { return entry.node < node; }) -
           begin();
  }

  std::vector<Entry> entries_;
  /// Of all the pods that it has ever counted.
  std::int32_t lowest_priority_ = std::numeric_limits<std::int32_t>::max();
};

}  // namespace berth
