#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "api/object_set.hpp"
#include "scheduler/state/census.hpp"
#include "scheduler/state/ledger.hpp"
#include "scheduler/state/node_index.hpp"

namespace berth {

/// How much a pod's eviction costs, as far as the pod alone says. Of two with one priority, the younger goes
/// first.
struct Standing {
  friend auto operator<=>(const Standing&, const Standing&) = default;

  std::int32_t priority = std::numeric_limits<std::int32_t>::max();
  /// Its start time, negated.
  std::int64_t seniority = 0;
};

/// A pod, with all that it adds to its node worked out.
struct Resident {
  /// Pods that ask the same share one.
  struct Load {
    Census::Ticket ticket;
    std::vector<Ledger::Share> shares;
  };

  Ptr<Pod> pod;
  Ptr<Load> load;
  Standing standing;
};

/// Which pod is on which node, laid out for the rules to read quickly.
class Placement {
 public:
  explicit Placement(const ObjectSet& objects);

  /// Either may be null, for an object that came or went.
  void update(const Ptr<Node>& before, const Ptr<Node>& after);
  void update(const Ptr<Pod>& before, const Ptr<Pod>& after);

  /// Absent if there is no such Node.
  std::optional<NodeId> find(const std::string& node_name) const;
  /// The pods that hold something on the node: those bound to it that have not finished.
  const std::vector<Resident>& residents(NodeId node) const { return residents_[node]; }
  /// The lowest among them, so that preemption can rank nodes with no look at their pods.
  Standing lowest_standing(NodeId node) const { return lowest_standings_[node]; }
  /// Pending pods that have preempted, by the node where they wait for room.
  const std::map<NodeId, std::vector<Resident>>& nominees() const { return nominees_; }
  std::uint64_t name_hash(NodeId node) const { return name_hashes_[node]; }
  bool holds_pods_below(std::int32_t priority) const {
    return !pods_by_priority_.empty() && pods_by_priority_.begin()->first < priority;
  }

  /// How much it holds. Entries outlive the pods and nodes that they were made for.
  std::int64_t size() const { return census.size() + std::ssize(ids_); }

  /// Trials call these directly, and then undo what they did.
  void seat(Resident resident, NodeId node);
  Resident unseat(const Pod& pod, NodeId node);

  NodeIndex nodes;
  Ledger ledger;
  Census census;

 private:
  /// A pod may name a node that does not exist yet, so an id goes with a name and not a Node.
  NodeId id_for(const std::string& node_name);
  Resident resident_for(const Ptr<Pod>& pod);

  std::unordered_map<std::string, NodeId> ids_;
  std::vector<std::uint64_t> name_hashes_;
  std::vector<std::vector<Resident>> residents_;
  std::vector<Standing> lowest_standings_;
  std::map<NodeId, std::vector<Resident>> nominees_;
  std::map<std::int32_t, int> pods_by_priority_;
  /// Replicas tend to arrive one after another.
  Resident latest_{};
};

}  // namespace berth
