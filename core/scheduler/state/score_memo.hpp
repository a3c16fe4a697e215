#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "scheduler/state/node_set.hpp"

namespace berth {

/// Remembers scores that hang only on a pod's requests and a node's own resources. Between two pods that ask
/// the same, few nodes change, and only those are scored again.
class ScoreMemo {
 public:
  /// The rule, and how much the pod asks for of each resource, by its column.
  using Key = std::pair<const void*, std::vector<std::pair<const void*, double>>>;
  /// Fills `scores` for `nodes`, or for every node if that is empty.
  using Scoring = std::function<void(std::span<const NodeId> nodes, std::span<int> scores)>;

  ScoreMemo() = default;
  /// A fork starts with no memories, so that it is quick to make.
  ScoreMemo(const ScoreMemo& /*other*/) {}
  ScoreMemo& operator=(const ScoreMemo& /*other*/) { return forget(), *this; }
  ~ScoreMemo() = default;

  void note_change(NodeId node);
  /// For when the columns move, or change their length.
  void forget();
  /// The score of each of `node_count` nodes. It lasts until the next call.
  std::span<const std::uint8_t> scores(Key key, std::size_t node_count, const Scoring& scoring);

 private:
  struct Memory {
    std::vector<std::uint8_t> scores;
    /// How many of `changes_` they reflect.
    std::size_t seen;
  };

  std::map<Key, Memory> memories_;
  std::vector<NodeId> changes_;
};

}  // namespace berth
