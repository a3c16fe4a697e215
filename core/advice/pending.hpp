// Pending pods, grouped by their root causes.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cluster/cluster.hpp"

namespace berth {

/// Why a pod gets no node.
struct PendingReason {
  /// A few words, the same for pods that differ only in amounts and names: "no node has enough cpu".
  std::string cause;
  /// The same for this pod, on the nearest node: "n2: needs 1500m cpu: 1200m of 4 is free".
  std::string why;
  /// The field of the pod that asks for it, or "".
  std::string field = {};
};

PendingReason pending_reason(const Pod& pod, Cluster& cluster);

/// The Pending pods of one controller. The first stands for them all.
struct PendingWorkload {
  /// "Deployment default/web, on n2: needs 1500m cpu: 1200m of 4 is free".
  std::string example() const;

  /// "Deployment default/web".
  std::string subject;
  std::vector<Ptr<Pod>> pods;
  PendingReason reason;
};

struct PendingCause {
  const std::string& cause() const { return workloads.front().reason.cause; }
  std::vector<Ptr<Pod>> pods() const;

  std::vector<PendingWorkload> workloads;
};

std::vector<Ptr<Pod>> pending_pods(const ObjectSet& objects);

/// The cause that holds the most pods comes first.
std::vector<PendingCause> pending_causes(std::span<const Ptr<Pod>> pods, Cluster& cluster);

}  // namespace berth
