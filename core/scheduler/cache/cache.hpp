#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "api/object_set.hpp"
#include "scheduler/cache/device_index.hpp"
#include "scheduler/cache/device_memo.hpp"
#include "scheduler/cache/node_index.hpp"
#include "scheduler/cache/node_resources.hpp"
#include "scheduler/cache/pod_index.hpp"

namespace berth {

/// How much a pod's eviction costs, as far as the pod alone says. Of two with one priority, the younger goes
/// first.
struct Importance {
  friend auto operator<=>(const Importance&, const Importance&) = default;

  std::int32_t priority = std::numeric_limits<std::int32_t>::max();
  /// Its start time, negated.
  std::int64_t seniority = 0;
};

/// A pod, with all that it adds to its node worked out.
struct PodInfo {
  /// Pods that ask the same share one.
  struct Load {
    PodIndex::Membership membership;
    std::vector<NodeResources::Share> shares;
  };

  Ptr<Pod> pod;
  Ptr<Load> load;
  Importance importance;
};

/// Which pod is on which node, laid out for the plugins to read quickly.
///
/// Between cycles it holds exactly the nodes of the cluster, its assigned pods that have not finished, and
/// its nominated pods. `resources` and `pod_index` always count just the pods in `pods_on`. Within a cycle,
/// preemption and nominated pods add and remove pods on one node, and put it back as it was before they go
/// on.
class Cache {
 public:
  Cache(const ObjectSet& objects, Features features);

  /// Either may be null, for an object that came or went.
  void update(const Ptr<Node>& before, const Ptr<Node>& after);
  void update(const Ptr<Pod>& before, const Ptr<Pod>& after);
  /// It passes over all kinds but CSINodes, and device classes, slices and claims.
  void update_other(const ObjectPtr& before, const ObjectPtr& after);

  /// Absent if there is no such Node.
  std::optional<NodeId> find(const std::string& node_name) const;
  /// The pods that hold something on the node: those bound to it that have not finished.
  const std::vector<PodInfo>& pods_on(NodeId node) const { return pods_[node]; }
  /// The lowest among them, so that preemption can rank nodes with no look at their pods.
  Importance least_important(NodeId node) const { return least_important_[node]; }
  /// Pending pods that have preempted, by the node where they wait for room.
  const std::map<NodeId, std::vector<PodInfo>>& nominated_pods() const { return nominated_; }
  std::uint64_t name_hash(NodeId node) const { return name_hashes_[node]; }
  bool holds_pods_below(std::int32_t priority) const {
    return !pods_by_priority_.empty() && pods_by_priority_.begin()->first < priority;
  }

  /// No CSINode that it has ever seen lets a driver attach fewer volumes.
  std::int64_t lowest_attach_limit() const { return lowest_attach_limit_; }

  /// How much it holds. Entries outlive the pods and nodes that they were made for.
  std::int64_t size() const { return pod_index.size() + std::ssize(ids_); }

  /// Trials call these directly, and then undo what they did.
  void add_pod(PodInfo info, NodeId node);
  PodInfo remove_pod(const Pod& pod, NodeId node);

  NodeIndex nodes;
  NodeResources resources;
  PodIndex pod_index;
  DeviceIndex devices;
  DeviceMemo device_memo;

 private:
  /// A pod may name a node that does not exist yet, so an id goes with a name and not a Node.
  NodeId id_for(const std::string& node_name);
  bool is_nominated(const Ptr<Pod>& pod) const;
  PodInfo info_for(const Ptr<Pod>& pod);

  Features features_;
  std::unordered_map<std::string, NodeId> ids_;
  std::vector<std::uint64_t> name_hashes_;
  SharedVector<std::vector<PodInfo>> pods_;
  std::vector<Importance> least_important_;
  std::map<NodeId, std::vector<PodInfo>> nominated_;
  std::map<std::int32_t, int> pods_by_priority_;
  std::int64_t lowest_attach_limit_ = std::numeric_limits<std::int64_t>::max();
  /// Replicas tend to arrive one after another.
  PodInfo latest_{};
};

}  // namespace berth
