#include "api/intake/defaults.hpp"

#include <limits>

#include "api/intake/editing.hpp"

namespace berth {
namespace {

void default_template(Value& spec) {
  fill(spec, {{"template", {{"metadata", Value::map()}, {"spec", Value::map()}}}});
  update(spec, "template", [](Value& pod) { update(pod, "spec", default_pod_spec); });
}

void default_strategy(Value& spec, std::string_view key, const Value& rolling_update) {
  Value& strategy = spec.edit(key);
  fill(strategy, {{"type", "RollingUpdate"}});
  if (strategy["type"].text() == "RollingUpdate") fill(strategy, {{"rollingUpdate", rolling_update}});
}

void inherit_template_labels(Value& object) {
  const Value labels = object["spec"]["template"]["metadata"]["labels"];
  if (!labels.empty() && object["metadata"]["labels"].empty()) object.edit("metadata").set("labels", labels);
}

void default_deployment(Value& spec) {
  fill(spec, {{"progressDeadlineSeconds", 600}, {"replicas", 1}, {"revisionHistoryLimit", 10}});
  default_strategy(spec, "strategy", {{"maxSurge", "25%"}, {"maxUnavailable", "25%"}});
  default_template(spec);
}

void default_replica_set(Value& spec) {
  fill(spec, {{"replicas", 1}});
  default_template(spec);
}

void default_replication_controller(Value& object) {
  inherit_template_labels(object);
  Value& spec = object.edit("spec");
  const Value labels = spec["template"]["metadata"]["labels"];
  if (spec["selector"].empty() && !labels.empty()) spec.set("selector", labels);
  default_replica_set(spec);
}

void default_stateful_set(Value& spec) {
  fill(spec, {{"persistentVolumeClaimRetentionPolicy", {{"whenDeleted", "Retain"}, {"whenScaled", "Retain"}}},
              {"podManagementPolicy", "OrderedReady"},
              {"replicas", 1},
              {"revisionHistoryLimit", 10},
              {"serviceName", ""}});
  // Unlike the other kinds, one that names its strategy gets no `rollingUpdate` made for it.
  if (spec["updateStrategy"]["type"].empty() || spec["updateStrategy"].has("rollingUpdate")) {
    default_strategy(spec, "updateStrategy", {{"partition", 0}});
  }
  update_each(spec, "volumeClaimTemplates", [](Value& claim) {
    fill(claim, {{"apiVersion", "v1"},
                 {"kind", "PersistentVolumeClaim"},
                 {"metadata", Value::map()},
                 {"status", {{"phase", "Pending"}}}});
    default_claim_spec(claim.edit("spec"));
  });
  default_template(spec);
}

void default_daemon_set(Value& spec) {
  fill(spec, {{"revisionHistoryLimit", 10}});
  default_strategy(spec, "updateStrategy", {{"maxSurge", 0}, {"maxUnavailable", 1}});
  default_template(spec);
}

void default_job(Value& object) {
  inherit_template_labels(object);
  Value& spec = object.edit("spec");
  if (!spec.has("parallelism")) fill(spec, {{"completions", 1}, {"parallelism", 1}});
  fill(spec,
       {{"backoffLimit", spec.has("backoffLimitPerIndex") ? std::numeric_limits<std::int32_t>::max() : 6},
        {"completionMode", "NonIndexed"},
        {"manualSelector", false},
        {"podReplacementPolicy", spec.has("podFailurePolicy") ? "Failed" : "TerminatingOrFailed"},
        {"suspend", false}});
  update(spec, "podFailurePolicy", [](Value& policy) {
    update_each(policy, "rules", [](Value& rule) {
      update_each(rule, "onPodConditions", [](Value& pattern) { fill(pattern, {{"status", "True"}}); });
    });
  });
  default_template(spec);
}

void default_cron_job(Value& spec) {
  fill(spec, {{"concurrencyPolicy", "Allow"},
              {"failedJobsHistoryLimit", 1},
              {"jobTemplate", {{"metadata", Value::map()}}},
              {"successfulJobsHistoryLimit", 3},
              {"suspend", false}});
  default_template(spec.edit("jobTemplate").edit("spec"));
}

void default_service(Value& spec) {
  fill(spec, {{"sessionAffinity", "None"}, {"type", "ClusterIP"}});
  if (spec["sessionAffinity"].text() == "ClientIP") {
    fill(spec, {{"sessionAffinityConfig", {{"clientIP", {{"timeoutSeconds", 10800}}}}}});
  } else {
    spec.erase("sessionAffinityConfig");
  }
  update_each(spec, "ports", [](Value& port) {
    if (port["targetPort"] == Value(0)) port.erase("targetPort");
    fill(port, {{"protocol", "TCP"}, {"targetPort", port["port"]}});
  });
  const std::string type = spec["type"].text();
  if (type == "ExternalName") return;
  const bool headless_by_hand = spec["clusterIP"].text() == "None" && spec["selector"].empty();
  fill(spec, {{"internalTrafficPolicy", "Cluster"},
              {"ipFamilies", headless_by_hand ? Value::array({"IPv4", "IPv6"}) : Value::array({"IPv4"})},
              {"ipFamilyPolicy", headless_by_hand ? "RequireDualStack" : "SingleStack"}});
  if (!spec["clusterIP"].empty()) fill(spec, {{"clusterIPs", Value::array({spec["clusterIP"]})}});
  if (type != "ClusterIP" || !spec["externalIPs"].empty()) fill(spec, {{"externalTrafficPolicy", "Cluster"}});
  if (type == "LoadBalancer") fill(spec, {{"allocateLoadBalancerNodePorts", true}});
}

void default_limit(Value& limit) {
  for (const auto* key : {"default", "defaultRequest", "max", "maxLimitRequestRatio", "min"}) {
    round_up_resources(limit, key);
  }
  if (limit["type"].text() != "Container") return;
  fill(limit, {{"default", limit["max"]}});
  fill(limit, {{"defaultRequest", limit["default"]}});
  fill(limit, {{"defaultRequest", limit["min"]}});
}

void default_node(Value& node) {
  static const Value defaults = [] {
    Value about;
    for (const auto* key :
         {"architecture", "bootID", "containerRuntimeVersion", "kernelVersion", "kubeProxyVersion",
          "kubeletVersion", "machineID", "operatingSystem", "osImage", "systemUUID"}) {
      about.set(key, "");
    }
    return Value{
        {"spec", Value::map()},
        {"status", {{"daemonEndpoints", {{"kubeletEndpoint", {{"Port", 0}}}}}, {"nodeInfo", about}}}};
  }();
  fill(node, defaults);
  update(node, "spec", [](Value& spec) {
    if (!spec["podCIDR"].empty()) fill(spec, {{"podCIDRs", Value::array({spec["podCIDR"]})}});
    if (!spec["podCIDRs"].empty()) fill(spec, {{"podCIDR", spec["podCIDRs"].items().front()}});
  });
  update(node, "status", [](Value& status) {
    round_up_resources(status, "allocatable");
    round_up_resources(status, "capacity");
    if (!status.has("allocatable")) fill(status, {{"allocatable", status["capacity"]}});
  });
}

void default_persistent_volume(Value& spec) {
  fill(spec, {{"persistentVolumeReclaimPolicy", "Retain"}, {"volumeMode", "Filesystem"}});
  round_up_resources(spec, "capacity");
  default_volume_source(spec);
}

void default_namespace(Value& object) {
  const Value name = object["metadata"]["name"];
  if (!name.empty()) object.edit("metadata").edit("labels").set("kubernetes.io/metadata.name", name);
  fill(object, {{"spec", Value::map()}, {"status", {{"phase", "Active"}}}});
}

}  // namespace

void apply_defaults(Kind kind, Value& object) {
  switch (kind) {
    case Kind::Namespace: return default_namespace(object);
    case Kind::PriorityClass:
      return fill(object, {{"preemptionPolicy", "PreemptLowerPriority"}, {"value", 0}});
    case Kind::RuntimeClass:
      return update(object, "overhead", [](Value& overhead) { round_up_resources(overhead, "podFixed"); });
    case Kind::StorageClass:
      return fill(object, {{"reclaimPolicy", "Delete"}, {"volumeBindingMode", "Immediate"}});
    case Kind::LimitRange:
      return update(object, "spec", [](Value& spec) { update_each(spec, "limits", default_limit); });
    case Kind::Node: return default_node(object);
    case Kind::PersistentVolume: return default_persistent_volume(object.edit("spec"));
    case Kind::PersistentVolumeClaim: return default_claim_spec(object.edit("spec"));
    case Kind::Service: return default_service(object.edit("spec"));
    case Kind::Deployment: return default_deployment(object.edit("spec"));
    case Kind::ReplicaSet: return default_replica_set(object.edit("spec"));
    case Kind::ReplicationController: return default_replication_controller(object);
    case Kind::StatefulSet: return default_stateful_set(object.edit("spec"));
    case Kind::DaemonSet: return default_daemon_set(object.edit("spec"));
    case Kind::CronJob: return default_cron_job(object.edit("spec"));
    case Kind::Job: return default_job(object);
    case Kind::Pod: return default_pod(object);
    case Kind::CSINode:
    case Kind::PodDisruptionBudget:
    case Kind::Lease: return fill(object, {{"spec", Value::map()}});
    case Kind::ControllerRevision: return fill(object, {{"revision", 0}});
    case Kind::Event: return;
  }
}

}  // namespace berth
