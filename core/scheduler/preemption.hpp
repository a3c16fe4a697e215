#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/workload.hpp"
#include "scheduler/filtering.hpp"

namespace berth {

/// DefaultPreemption: finds the pods of lower priority whose eviction would make room.
class Preemptor {
 public:
  /// With `explains`, each victim says why it cannot be spared.
  Preemptor(const Cycle& cycle, const Filtering& filtering, bool explains);

  /// Whether the pod's earlier victims are still terminating on its nominated node.
  bool awaits_victims() const;

  /// What preempting on each of `nodes` would take, the best first. `tie_break` settles what the
  /// criteria leave open. The reasons of nodes where it would not help go to `tally`. Unless it
  /// explains, it leaves out nodes that cannot be among the best two.
  std::vector<Preemption> options(const NodeSet& nodes, std::uint64_t tie_break, Tally& tally);

 private:
  struct Evictee {
    Resident resident;
    /// The budget that its eviction would break, or null.
    const Budget* broken_budget;
  };

  std::optional<Preemption> try_node(NodeId node, Tally& tally);
  /// Most important first, but those whose eviction breaks a budget before all others.
  std::vector<Evictee> in_order_of_reprieve(std::vector<Resident> evicted) const;

  const Cycle& cycle_;
  const Filtering& filtering_;
  bool explains_;
};

}  // namespace berth
