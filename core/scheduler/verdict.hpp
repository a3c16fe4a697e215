#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/node.hpp"
#include "api/pod.hpp"
#include "scheduler/cluster_event.hpp"
#include "scheduler/edit.hpp"

// What the scheduler answers with. Messages, tables and the page are all renderings of this.
namespace berth {

/// The two sides of a comparison that failed.
struct Evidence {
  /// The pod's side. It reads the same on every node that fails in the same way.
  std::string wanted;
  /// The node's side.
  std::string found = {};
  /// The objects that stand in the way, as "Pod default/web".
  std::vector<std::string> blame = {};
  /// The field of the pod that asks for it, where one does.
  std::string field = {};
  /// From just above 0 for a hair's breadth to 1 for a plain no.
  double distance = 1;
  /// The resource that the node is short of, if that is the cause: "cpu", or "pods".
  std::string resource = {};
};

struct Failure {
  /// The plugin's name.
  std::string_view plugin;
  /// Kubernetes' words.
  std::string reason;
  Evidence evidence;
  /// These two are as in the Cause that it comes from.
  ProposeEdits propose_edits = nullptr;
  ClusterEvents retry_on = 0;
};

/// One failure on one node. The node is null where the failure holds for all alike.
struct NodeFailure {
  Ptr<Node> node;
  Failure failure;
};

struct Victim {
  Ptr<Pod> pod;
  /// The budget that its eviction would break, if any.
  std::string broken_budget;
  /// What would still fail if it stayed. Only an Assessment has this.
  std::vector<Failure> if_spared = {};
};

/// The pods to evict from one node, so that the pod fits there.
struct Preemption {
  std::string node;
  /// The most important first.
  std::vector<Victim> victims;
  /// What set this node above the next best. Empty if there was no other.
  std::string_view won_by = {};
};

/// A change to an object that a decision commits the cluster to. The object is made if it is not there.
struct Reservation {
  ObjectPtr object;
  Value json;
};

struct Decision {
  enum class Outcome : std::uint8_t {
    Placed,
    Unschedulable,
    /// It has scheduling gates, or waits for a ResourceClaim to be made.
    Gated,
    /// Its `schedulerName` is not one of the profiles.
    Foreign,
    /// A plugin failed, as opposed to saying no.
    Failed,
  };

  Outcome outcome;
  /// Empty unless it is placed.
  std::string node = {};
  /// How many nodes it could have gone to.
  int fitting = 0;
  /// How many of those had the top score. The seed chose among them.
  int tied = 0;
  /// What Kubernetes would report. Empty if it is placed.
  std::string message = {};
  std::optional<Preemption> preemption = {};
  /// Set while the pod's earlier victims are still terminating, so that its nomination stands.
  bool awaits_victims = false;
  /// What a pod that fits nowhere gives back, so that its next try starts afresh.
  std::vector<Reservation> releases = {};
  /// What could make another try end differently.
  ClusterEvents retry_on = cluster_event::node_opened;
  /// For each of those events that a filter named, one node where it did. Once such a node changes, another
  /// try may have the pod wait for less.
  std::vector<std::string> witnesses = {};
};

struct Score {
  friend bool operator==(const Score&, const Score&) = default;

  std::string_view plugin;
  /// From 0 to 100.
  int points;
  int weight;
};

struct NodeVerdict {
  std::int64_t total() const;

  Ptr<Node> node;
  bool feasible = false;
  /// Every plugin that fails here, not only the first.
  std::vector<Failure> failures = {};
  std::vector<Score> scores = {};
  /// What preempting here would take, if it would help.
  std::optional<Preemption> preemption = {};
};

/// A decision with all its grounds.
struct Assessment {
  Decision decision;
  /// What keeps the pod off every node alike.
  std::vector<Failure> refusals;
  std::vector<NodeVerdict> nodes;
};

inline std::int64_t NodeVerdict::total() const {
  std::int64_t total = 0;
  for (const Score& score : scores) total += std::int64_t{score.points} * score.weight;
  return total;
}

}  // namespace berth
