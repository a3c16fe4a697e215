#pragma once

#include <cstdint>
#include <vector>

#include "scheduler/filtering.hpp"

namespace berth {

/// One scheduling cycle: filter, score and select, or else preempt.
class Attempt {
 public:
  Attempt(const Cycle& cycle, const Profile& profile, std::uint64_t seed);

  Decision decide();
  Assessment assess();

 private:
  NodeSet feasible_nodes() const;
  /// Those with the highest total score.
  NodeSet best_of(const NodeSet& nodes);
  Decision select(const NodeSet& nodes);
  Decision give_up();
  /// Returns what it adds to Kubernetes' message, which is nothing if it finds victims.
  std::string preempt(const NodeSet& nodes, Decision& decision);

  const Cycle& cycle_;
  const Profile& profile_;
  Filtering filtering_;
  /// The same for this pod and seed, whatever else has happened.
  std::uint64_t tie_break_;
  /// By node. Empty unless this is an assessment.
  std::vector<NodeVerdict> verdicts_;
  /// Why the cycle failed, if it did.
  Failure failure_;
};

}  // namespace berth
