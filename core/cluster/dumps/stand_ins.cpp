#include "cluster/dumps/stand_ins.hpp"

#include <fmt/core.h>

#include <map>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "controllers/plans/pod_template.hpp"

namespace berth {
namespace {

using Pods = std::vector<Ptr<Pod>>;

/// The pod, less what the API server and its controller add to each one.
Value template_from(const Pod& pod) {
  Value spec = pod.blank_copy()["spec"];
  spec.erase("hostname");
  Labels labels = pod.labels;
  for (const std::string_view own :
       {"statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index", "controller-revision-hash"}) {
    labels.erase(own);
  }
  return {{"metadata", {{"labels", labels}}}, {"spec", spec}};
}

/// The labels that all the pods have alike.
Labels common_labels(const Pods& pods, Labels labels) {
  for (const auto& pod : pods) {
    for (const Labels before = labels; const auto& [key, value] : before.members()) {
      if (pod->labels[key] != value) labels.erase(key);
    }
  }
  return labels;
}

Ptr<Workload> deployment_behind(const Pod& pod, const ObjectSet& objects) {
  const std::string& set_name = pod.owner->name;
  const auto deployment =
      objects.find<Workload>(Kind::Deployment, pod.ns, set_name.substr(0, set_name.rfind('-')));
  return pod.owner->kind == Kind::ReplicaSet && deployment && deployment->selector.matches(pod.labels)
             ? deployment
             : nullptr;
}

/// Turns the pod's own claims, `data-db-0`, back into templates.
void add_stateful_parts(Value& set, const Pod& pod, const Pods& pods) {
  std::int64_t replicas = 0;
  for (const auto& each : pods)
    replicas = std::max(replicas, parse_integer(split(each->name, "-").back()).value_or(0) + 1);
  Value& spec = set.edit("spec");
  spec.set("replicas", std::min(replicas, 2 * std::ssize(pods) + std::int64_t{1}));
  spec.set("updateStrategy", {{"type", "OnDelete"}});
  for (const Value& volume : pod.volumes()) {
    if (volume["persistentVolumeClaim"]["claimName"].text() != volume["name"].text() + "-" + pod.name)
      continue;
    spec.edit("volumeClaimTemplates").push({{"metadata", {{"name", volume["name"]}}}});
  }
}

Value stand_in_for(const Pods& pods, const ObjectSet& objects) {
  const Pod& newest = *pods.back();
  const Kind kind = newest.owner->kind.value_or(Kind::ReplicaSet);
  Value pod_template = template_from(newest);
  const Labels labels = common_labels(pods, pod_template["metadata"]["labels"]);
  const auto deployment = deployment_behind(newest, objects);
  Value set{{"apiVersion", info(kind).api_version},
            {"kind", info(kind).name},
            {"metadata",
             {{"annotations", {{std::string(inferred_annotation), "true"}}},
              {"creationTimestamp", pods.front()->json["metadata"]["creationTimestamp"]},
              {"generation", 1},
              {"labels", labels},
              {"name", newest.owner->name},
              {"namespace", newest.ns},
              {"ownerReferences", deployment ? controlled_by(*deployment) : Value()},
              {"uid", newest.owner->uid}}},
            {"spec",
             {{"replicas", ranges::count_if(pods, &Pod::active)},
              {"selector", kind == Kind::ReplicationController ? labels : Value{{"matchLabels", labels}}},
              {"template", pod_template}}},
            {"status", {{"replicas", 0}}}};
  if (kind == Kind::StatefulSet) add_stateful_parts(set, newest, pods);
  return set;
}

/// Of a Deployment's missing ReplicaSets, the newest is taken to have its present template.
void give_present_template(Registry& api, const Workload& deployment) {
  auto dependents = api.store.dependents(deployment.uid);
  std::erase_if(dependents, [](const ObjectPtr& each) { return each->kind != Kind::ReplicaSet; });
  auto sets = map_to(dependents, as<Workload>);
  if (ranges::any_of(sets, [&](const Ptr<Workload>& set) {
        return same_template(set->pod_template(), deployment.pod_template());
      }))
    return;
  std::erase_if(sets, [](const Ptr<Workload>& set) { return !set->is_inferred(); });
  if (sets.empty()) return;
  sort_by(sets, [](const Ptr<Workload>& set) { return set->created.value_or(Time()); });
  const Workload& newest = *sets.back();
  Value json = newest.json;
  Value pod_template = deployment.pod_template();
  Value selector = deployment.json["spec"]["selector"];
  if (const Value& hash = newest.labels[template_hash_label]; !hash.is_null()) {
    pod_template.edit("metadata").edit("labels").set(template_hash_label, hash);
    selector.edit("matchLabels").set(template_hash_label, hash);
  }
  json.edit("spec").set("template", std::move(pod_template));
  json.edit("spec").set("selector", std::move(selector));
  api.store.put(Kind::ReplicaSet, std::move(json));
}

/// Without its class, a pod's replacement would be refused. The pod shows what the class gave it.
void add_class(Registry& api, Kind kind, const Value& name, Value json, std::vector<std::string>& titles) {
  if (name.empty() || name.text().starts_with("system-") || api.objects().find(kind, "", name.text())) return;
  json.set("apiVersion", info(kind).api_version);
  json.set("kind", info(kind).name);
  json.set("metadata", {{"annotations", {{std::string(inferred_annotation), "true"}}},
                        {"creationTimestamp", format_time(api.now)},
                        {"name", name},
                        {"uid", api.new_uid(kind, "", name.text())}});
  titles.push_back(api.store.put(kind, std::move(json))->title());
}

void add_classes(Registry& api, const Pods& pods, std::vector<std::string>& notes) {
  std::vector<std::string> titles;
  // Every cluster has this class, so files that hold it list them all, and a missing one has been deleted.
  const bool lists_priority_classes =
      api.objects().find(Kind::PriorityClass, "", "system-node-critical") != nullptr;
  const PodSpec* seen = nullptr;
  for (const auto& pod : pods) {
    if (std::exchange(seen, pod->spec.get()) == pod->spec.get()) continue;
    const Value& spec = pod->json["spec"];
    if (!lists_priority_classes) {
      add_class(api, Kind::PriorityClass, spec["priorityClassName"],
                {{"preemptionPolicy", spec["preemptionPolicy"]}, {"value", pod->spec->priority}}, titles);
    }
    add_class(
        api, Kind::RuntimeClass, spec["runtimeClassName"],
        {{"handler", spec["runtimeClassName"]}, {"overhead", unless_empty({{"podFixed", spec["overhead"]}})}},
        titles);
  }
  if (!titles.empty())
    notes.push_back(
        fmt::format("Not in the files, and assumed to be as their pods show: {}.", join_some(titles, 3)));
}

void add_workloads(Registry& api, const Pods& all_pods, std::vector<std::string>& notes) {
  constexpr std::array inferable{Kind::ReplicaSet, Kind::ReplicationController, Kind::StatefulSet};
  std::map<std::string, Pods> by_owner;
  const Pod* owned = nullptr;
  for (const auto& pod : all_pods) {
    if (!pod->owner || (owned && are_replicas(*pod, *owned)) || !pod->owner->kind ||
        !contains(inferable, *pod->owner->kind) || pod->labels.empty())
      continue;
    if (api.objects().find(*pod->owner->kind, pod->ns, pod->owner->name)) {
      owned = pod.get();
    } else {
      by_owner[fmt::format("{} {}/{}", pod->owner->kind_name, pod->ns, pod->owner->name)].push_back(pod);
    }
  }
  std::vector<std::string> titles;
  for (auto& [title, pods] : by_owner) {
    if (ranges::none_of(pods, &Pod::active)) continue;
    sort_by(pods, [](const Ptr<Pod>& pod) { return pod->created.value_or(Time()); });
    api.store.put(pods.back()->owner->kind.value_or(Kind::ReplicaSet), stand_in_for(pods, api.objects()));
    titles.push_back(title);
  }
  if (titles.empty()) return;
  for (const auto& deployment : api.objects().list<Workload>(Kind::Deployment))
    give_present_template(api, *deployment);
  notes.push_back(fmt::format("Not in the files, and assumed to want the pods that they have: {}.",
                              join_some(titles, 3)));
}

}  // namespace

void add_stand_ins(Registry& api, std::vector<std::string>& notes) {
  const Pods pods = api.objects().list<Pod>();
  add_classes(api, pods, notes);
  add_workloads(api, pods, notes);
}

}  // namespace berth
