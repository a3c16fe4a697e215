#include "scheduler/rules/table.hpp"

#include <array>

namespace berth {

using MakeRule = Ptr<Rule>(const Setting& args);
MakeRule node_unschedulable, node_name, taint_toleration, node_affinity, node_ports, node_resources_fit,
    volume_restrictions, node_volume_limits, volume_binding, volume_zone, pod_topology_spread,
    inter_pod_affinity, balanced_allocation, image_locality, ebs_limits, gce_pd_limits, azure_disk_limits,
    node_label, service_affinity, node_prefer_avoid_pods;

std::span<const RuleInfo> all_rules() {
  constexpr unsigned filters = pre_filter | filter;
  constexpr unsigned scores = pre_score | score;
  constexpr bool retired = true;
  static constexpr auto rules = std::to_array<RuleInfo>({
      {"SchedulingGates", pre_enqueue},
      {"PrioritySort", 0},
      {"NodeUnschedulable", filter, node_unschedulable},
      {"NodeName", filter, node_name},
      {"TaintToleration", filter | scores, taint_toleration, 3},
      {"NodeAffinity", filters | scores, node_affinity, 2},
      {"NodePorts", filters, node_ports},
      {"NodeResourcesFit", filters | scores, node_resources_fit},
      {"VolumeRestrictions", filters, volume_restrictions},
      {"NodeVolumeLimits", filters, node_volume_limits},
      {"VolumeBinding", filters | scores, volume_binding},
      {"VolumeZone", filters, volume_zone},
      {"PodTopologySpread", filters | scores, pod_topology_spread, 2},
      {"InterPodAffinity", filters | scores, inter_pod_affinity, 2},
      {"DynamicResources", pre_enqueue | filters | post_filter},
      {"DefaultPreemption", pre_enqueue | post_filter},
      {"NodeResourcesBalancedAllocation", scores, balanced_allocation},
      {"ImageLocality", score, image_locality},
      {"DefaultBinder", 0},
      {"EBSLimits", filters, ebs_limits, 1, retired},
      {"GCEPDLimits", filters, gce_pd_limits, 1, retired},
      {"AzureDiskLimits", filters, azure_disk_limits, 1, retired},
      {"NodeLabel", filter | score, node_label, 1, retired},
      {"ServiceAffinity", filters | score, service_affinity, 1, retired},
      {"NodePreferAvoidPods", score, node_prefer_avoid_pods, 1, retired},
  });
  return rules;
}

}  // namespace berth
