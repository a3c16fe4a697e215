#pragma once

#include "api/node.hpp"
#include "api/pod.hpp"
#include "api/workload.hpp"

namespace berth {

/// Where one DaemonSet's pods belong, and what they look like.
class DaemonPlan {
 public:
  explicit DaemonPlan(const Workload& daemon_set);

  bool should_start_on(const Node& node) const;
  /// A NoSchedule taint does not remove a pod that is already there.
  bool may_stay_on(const Node& node) const;
  /// The pod is pinned by node affinity, and the scheduler places it like any other.
  Value pod_for(const std::string& node_name, const std::string& revision_hash) const;

 private:
  bool suits(const Node& node, Effect mildest_obstacle) const;

  Value pod_;
  PodSpec spec_;
};

/// The node that a DaemonSet's pod is on, or is pinned to. Empty for neither.
const std::string& daemon_node_of(const Pod& pod);

}  // namespace berth
