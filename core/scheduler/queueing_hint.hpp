#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "api/node.hpp"
#include "api/object_set.hpp"
#include "api/pod.hpp"
#include "scheduler/cluster_event.hpp"

namespace berth {

/// Which of the pods that wait for an event one change may help, under the default plugins. It errs only on
/// the side of one try too many.
struct QueueingHint {
  /// The pods on a node, as they are now.
  using PodsOn = std::function<std::vector<Ptr<Pod>>(const Node& node)>;

  /// Absent where it may help any of them.
  static std::optional<QueueingHint> for_change(const ObjectPtr& before, const ObjectPtr& after,
                                                ClusterEvents events, const ObjectSet& objects,
                                                const PodsOn& pods_on);

  /// It bears on those that watch one of these anchors.
  std::vector<std::uint64_t> anchors = {};
  /// And those for which this holds. It is empty for most changes, which then cost no look at the other pods.
  std::function<bool(const Pod& waiting)> may_help = {};
};

/// Those of the selectors in the pod's required spread, affinity and anti-affinity, and of the nodes that
/// are its decision's `witnesses`. Null watches every pod.
std::vector<std::uint64_t> anchors_watched_by(const Pod* pod, std::span<const std::string> witnesses);

}  // namespace berth
