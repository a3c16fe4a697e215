#pragma once

#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "api/kind.hpp"
#include "base/value.hpp"

namespace berth {

/// Picks out the ReplicaSets that a dump holds only for `rollout undo`. They are often a third of it, and
/// nothing comes of them unless a Deployment's template changes.
class RolloutHistory {
 public:
  /// It has to see every object first, and they have to outlive it.
  void note(Kind kind, const Value& object);
  bool includes(Kind kind, const Value& object) const;

 private:
  /// By uid.
  std::unordered_map<std::string_view, Value> deployments_;
  /// The uids of owners, and the template hashes of pods.
  std::unordered_set<std::string_view> in_use_;
  bool is_counted_by_a_quota_ = false;
};

}  // namespace berth
