// Whether an autoscaler may take a node away.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "api/budget.hpp"
#include "cluster/node_groups/sketch.hpp"

namespace berth {

inline constexpr std::string_view scale_down_disabled_annotation =
    "cluster-autoscaler.kubernetes.io/scale-down-disabled";
inline constexpr std::string_view safe_to_evict_annotation = "cluster-autoscaler.kubernetes.io/safe-to-evict";

/// One reason for which a node stays.
struct Blocker {
  /// All but the last three have cluster-autoscaler's names.
  enum class Reason : std::uint8_t {
    NotAutoscaled,
    ScaleDownDisabledAnnotation,
    NodeGroupMinSizeReached,
    NotUnderutilized,
    NotReplicated,
    UnmovableKubeSystemPod,
    NotSafeToEvictAnnotation,
    LocalStorageRequested,
    NotEnoughPdb,
    NoPlaceToMovePods,
    ScaleDownDisabled,
    DoNotDisrupt,
    NodePoolDisruption,
  };

  Reason reason;
  /// The node, the pod, the budget or the group's object. Null where a setting is to blame.
  ObjectPtr culprit;
  std::string text;
};

std::string_view name_of(Blocker::Reason reason);

/// A node, and all that its fate turns on but the room elsewhere. A copy can be changed, to try a mend.
struct ScaleDownCandidate {
  /// `group` is null for a node of the control plane.
  ScaleDownCandidate(Ptr<Node> node, const NodeGroup* group, const AutoscalerSettings& settings,
                     const Store& store, Time now);

  /// The larger share of its cpu and its memory that is requested, or that of its GPUs.
  double utilization() const;
  /// Every one, and not only the first as the autoscaler gives it.
  std::vector<Blocker> blockers() const;

  Ptr<Node> node;
  AutoscalerSettings settings;
  Time now;
  NodeGroup::Scaler scaler = NodeGroup::Scaler::None;
  ObjectPtr group_source;
  std::int64_t group_size = 0;
  std::int64_t min_size = 0;

  /// A pod on the node, and the budgets that cover it.
  struct CoveredPod {
    Ptr<Pod> pod;
    std::vector<Ptr<Budget>> budgets;
  };
  std::vector<CoveredPod> pods;
};

/// Takes the node out of the sketch, and places its pods elsewhere. Returns those that find no place.
std::vector<Ptr<Pod>> move_pods_off(Sketch& sketch, const Node& node);

}  // namespace berth
