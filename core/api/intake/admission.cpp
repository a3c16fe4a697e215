#include "api/intake/admission.hpp"

#include <fmt/core.h>

#include "api/error.hpp"
#include "api/intake/defaults.hpp"
#include "api/intake/editing.hpp"
#include "api/intake/pod_admission.hpp"
#include "api/lists.hpp"
#include "api/pod_spec.hpp"
#include "api/text.hpp"
#include "api/validation/validate.hpp"
#include "api/workload.hpp"

namespace berth {
namespace {

bool counts_generations(Kind kind) {
  return is_workload(kind) || kind == Kind::CronJob || kind == Kind::Pod ||
         kind == Kind::PodDisruptionBudget || kind == Kind::PriorityClass;
}

Value zeros(std::initializer_list<std::string_view> keys) {
  Value counts = Value::map();
  for (const std::string_view key : keys) counts.set(key, 0);
  return counts;
}

Value first_pod_status(const Value& pod) {
  const auto pending = [](Qos qos) { return Value{{"phase", "Pending"}, {"qosClass", name_of(qos)}}; };
  static const std::array by_qos{pending(Qos::BestEffort), pending(Qos::Burstable), pending(Qos::Guaranteed)};
  const Value& spec = pod["spec"];
  const PodSpec resources({{"containers", spec["containers"]},
                           {"initContainers", spec["initContainers"]},
                           {"resources", spec["resources"]}},
                          "");
  Value status = by_qos[static_cast<int>(resources.qos())];
  if (!spec["schedulingGates"].empty()) {
    status.edit("conditions")
        .push({{"lastTransitionTime", pod["metadata"]["creationTimestamp"]},
               {"message", "Scheduling is blocked due to non-empty scheduling gates"},
               {"reason", "SchedulingGated"},
               {"status", "False"},
               {"type", "PodScheduled"}});
    status.edit("conditions").edit_items().back().set("lastProbeTime", {});
  }
  return status;
}

/// Null for a kind that has no status.
Value first_status(Kind kind, const Value& object) {
  switch (kind) {
    case Kind::Pod: return first_pod_status(object);
    case Kind::Node: return object["status"];
    case Kind::Namespace: return {{"phase", "Active"}};
    case Kind::PersistentVolume:
      return {{"lastPhaseTransitionTime", object["metadata"]["creationTimestamp"]}, {"phase", "Pending"}};
    case Kind::PersistentVolumeClaim: return {{"phase", "Pending"}};
    case Kind::Service: return {{"loadBalancer", Value::map()}};
    case Kind::PodDisruptionBudget:
      return zeros({"currentHealthy", "desiredHealthy", "disruptionsAllowed", "expectedPods"});
    case Kind::ReplicaSet:
    case Kind::ReplicationController: return zeros({"replicas"});
    case Kind::StatefulSet: return zeros({"availableReplicas", "replicas"});
    case Kind::DaemonSet:
      return zeros({"currentNumberScheduled", "desiredNumberScheduled", "numberMisscheduled", "numberReady"});
    case Kind::Deployment:
    case Kind::CronJob:
    case Kind::Job: return Value::map();
    default: return {};
  }
}

void add_finalizer(Value& parent, const Value& finalizer) {
  if (!contains(parent["finalizers"].items(), finalizer)) parent.edit("finalizers").push(finalizer);
}

/// Of several default classes the newest wins, and then the first by name.
void give_default_storage_class(Value& claim, const ObjectSet& cluster) {
  if (claim["spec"].has("storageClassName") ||
      claim["metadata"]["annotations"].has("volume.beta.kubernetes.io/storage-class")) {
    return;
  }
  ObjectPtr chosen;
  for (const ObjectPtr& each : cluster.list(Kind::StorageClass)) {
    const bool is_default =
        each->annotation("storageclass.kubernetes.io/is-default-class").text() == "true" ||
        each->annotation("storageclass.beta.kubernetes.io/is-default-class").text() == "true";
    if (is_default && (!chosen || each->created.value_or(Time()) > chosen->created.value_or(Time())))
      chosen = each;
  }
  if (chosen) claim.edit("spec").set("storageClassName", chosen->name);
}

void generate_job_selector(Value& job) {
  if (job["spec"]["manualSelector"].boolean()) return;
  const Value name = job["metadata"]["name"];
  const Value uid = job["metadata"]["uid"];
  const Value labels{{"batch.kubernetes.io/controller-uid", uid},
                     {"batch.kubernetes.io/job-name", name},
                     {"controller-uid", uid},
                     {"job-name", name}};
  // A Job that took its labels from its template shares one map with it, and so gains these too.
  const Value& own_labels = job["metadata"]["labels"];
  if (own_labels.empty() ||
      own_labels.identity() == job["spec"]["template"]["metadata"]["labels"].identity()) {
    fill(job, {{"metadata", {{"labels", labels}}}});
  }
  fill(job.edit("spec"), {{"selector", {{"matchLabels", {{"batch.kubernetes.io/controller-uid", uid}}}}},
                          {"template", {{"metadata", {{"labels", labels}}}}}});
}

void count_template_change(Value& daemon_set, const Value& old) {
  constexpr std::string_view key = "deprecated.daemonset.template.generation";
  const std::int64_t before = parse_integer(old["metadata"]["annotations"][key].text()).value_or(0);
  const bool changed = daemon_set["spec"]["template"] != old["spec"]["template"];
  daemon_set.edit("metadata")
      .edit("annotations")
      .set(key, std::to_string(std::min<std::int64_t>(before, INT32_MAX) + (changed ? 1 : 0)));
}

void mutate(Kind kind, Value& object, const ObjectSet& cluster) {
  switch (kind) {
    case Kind::Pod: mutate_pod(object, cluster); return merge_label_keys(object);
    case Kind::DaemonSet: return count_template_change(object, {});
    case Kind::Job: return generate_job_selector(object);
    case Kind::Namespace: return add_finalizer(object.edit("spec"), "kubernetes");
    case Kind::PersistentVolume: return add_finalizer(object.edit("metadata"), "kubernetes.io/pv-protection");
    case Kind::PersistentVolumeClaim:
      give_default_storage_class(object, cluster);
      return add_finalizer(object.edit("metadata"), "kubernetes.io/pvc-protection");
    default: return;
  }
}

void refuse_second_default_priority(const Value& priority_class, const ObjectSet& cluster) {
  if (!priority_class["globalDefault"].boolean()) return;
  for (const ObjectPtr& other : cluster.list(Kind::PriorityClass)) {
    if (!other->json["globalDefault"].boolean() || other->name == priority_class["metadata"]["name"].text())
      continue;
    throw Error(
        Problem{.path = "globalDefault",
                .cause = fmt::format(
                    "PriorityClass {} is already marked as default. Only one default can exist", other->name),
                .line = priority_class["globalDefault"].line()},
        Error::Reason::Forbidden);
  }
}

void copy_member(Value& to, const Value& from, std::string_view key) {
  from.has(key) ? to.set(key, from[key]) : to.erase(key);
}

/// What the server filled in once, and a client that sends the whole object again may leave out.
void keep_from_old(Kind kind, Value& object, const Value& old) {
  copy_member(object, old, "status");
  for (const auto* key :
       {"creationTimestamp", "deletionGracePeriodSeconds", "deletionTimestamp", "generation"}) {
    copy_member(object.edit("metadata"), old["metadata"], key);
  }
  fill(object, {{"metadata", {{"uid", old["metadata"]["uid"]}}}});
  const Value& spec = old["spec"];
  if (kind == Kind::DaemonSet) count_template_change(object, old);
  if (kind == Kind::Namespace) copy_member(object.edit("spec"), spec, "finalizers");
  if (kind == Kind::Service && object["spec"]["type"].text() != "ExternalName") {
    fill(object, {{"spec", {{"clusterIP", spec["clusterIP"]}, {"clusterIPs", spec["clusterIPs"]}}}});
  }
  if (kind == Kind::Pod) {
    fill(object,
         {{"spec", {{"preemptionPolicy", spec["preemptionPolicy"]}, {"priority", spec["priority"]}}}});
    if (spec.has("tolerations")) update(object, "spec", add_default_tolerations);
  }
}

}  // namespace

Value admit_create(Kind kind, Value object, const ObjectSet& cluster) {
  apply_defaults(kind, object);
  Value& metadata = object.edit("metadata");
  metadata.erase("deletionTimestamp");
  metadata.erase("deletionGracePeriodSeconds");
  if (counts_generations(kind)) metadata.set("generation", 1);
  mutate(kind, object, cluster);
  if (Value status = first_status(kind, object); !status.is_null()) object.set("status", std::move(status));
  validate(kind, object);
  if (kind == Kind::Pod || kind == Kind::PersistentVolumeClaim) enforce_limit_ranges(kind, object, cluster);
  if (kind == Kind::PriorityClass) refuse_second_default_priority(object, cluster);
  // Defaults apply again when the stored pod is read, and pod-level requests then count a LimitRange's.
  if (kind == Kind::Pod && object["spec"].has("resources")) default_pod(object);
  return object;
}

Value admit_update(Kind kind, Value object, const Object& old, const ObjectSet& cluster) {
  apply_defaults(kind, object);
  keep_from_old(kind, object, old.json);
  // A Deployment's annotations are copied to its ReplicaSets, so they count as part of its spec.
  const bool changed =
      object["spec"] != old.json["spec"] ||
      (kind == Kind::Deployment && object["metadata"]["annotations"] != old.json["metadata"]["annotations"]);
  if (changed && counts_generations(kind)) {
    object.edit("metadata").set("generation", old.json["metadata"]["generation"].integer() + 1);
  }
  validate_update(kind, object, old.json);
  if (kind == Kind::PersistentVolumeClaim) enforce_limit_ranges(kind, object, cluster);
  if (kind == Kind::PriorityClass) refuse_second_default_priority(object, cluster);
  return object;
}

std::span<const Value> system_priority_classes() {
  const auto priority_class = [](std::string_view name, std::int64_t value, std::string_view description) {
    return Value{{"apiVersion", info(Kind::PriorityClass).api_version},
                 {"description", description},
                 {"kind", "PriorityClass"},
                 {"metadata", {{"name", name}}},
                 {"preemptionPolicy", "PreemptLowerPriority"},
                 {"value", value}};
  };
  static const std::array classes{
      priority_class("system-cluster-critical", 2'000'000'000,
                     "For pods that the cluster needs, on any node."),
      priority_class("system-node-critical", 2'000'001'000, "For pods that their own node needs.")};
  return classes;
}

}  // namespace berth
