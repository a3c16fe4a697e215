#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/budget.hpp"
#include "api/workload.hpp"
#include "scheduler/filters.hpp"

namespace berth {

/// Finds the pods of lower priority whose eviction would make room.
class PreemptionEvaluator {
 public:
  /// With `explains`, each victim says why it cannot be spared.
  PreemptionEvaluator(const CycleState& cycle, const Filters& filters, bool explains);

  /// Whether the pod's earlier victims are still terminating on its nominated node.
  bool awaits_victims() const;

  /// What preempting on each of `nodes` would take, the best first. `tie_break` settles what the
  /// criteria leave open. The reasons of nodes where it would not help go to `diagnosis`. Unless it
  /// explains, it leaves out nodes that cannot be among the best two.
  std::vector<Preemption> options(const NodeSet& nodes, std::uint64_t tie_break, Diagnosis& diagnosis);

 private:
  struct Evictee {
    PodInfo info;
    /// The budget that its eviction would break, or null.
    const Budget* broken_budget;
  };

  std::optional<Preemption> try_node(NodeId node, Diagnosis& diagnosis);
  bool rejects_with_room_made(NodeId node, Status& status);
  /// Most important first, but those whose eviction breaks a budget before all others.
  std::vector<Evictee> in_order_of_reprieve(std::vector<PodInfo> evicted) const;

  const CycleState& cycle_;
  const Filters& filters_;
  bool explains_;
};

}  // namespace berth
