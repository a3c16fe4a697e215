#include "cluster/node_groups/blueprint.hpp"

#include <fmt/core.h>

#include "api/devices/resource_slice.hpp"
#include "base/lists.hpp"
#include "cluster/machines/twin.hpp"
#include "controllers/plans/daemon_pods.hpp"

namespace berth {
namespace {

bool is_label_of_the_platform(std::string_view key) {
  const std::string_view domain = key.substr(0, key.find('/') == std::string::npos ? 0 : key.find('/'));
  const auto ends_it = [&](std::string_view ending) { return domain.ends_with(ending); };
  if (domain == "node-role.kubernetes.io") return false;
  return domain.starts_with("topology.") ||
         ranges::any_of(std::array{"kubernetes.io", "k8s.io", "amazonaws.com", "k8s.aws", "google.com",
                                   "gke.io", "azure.com", "karpenter.sh"},
                        ends_it);
}

bool is_passing_taint(const Taint& taint) {
  return taint.key.ends_with("ClusterAutoscaler") || taint.key.starts_with("karpenter.sh/") ||
         taint.key.starts_with("node.kubernetes.io/") || taint.key.starts_with("node.cloudprovider.");
}

Value pod_moved_to(const Pod& pod, const std::string& pod_name, const std::string& node) {
  Value spec = pod.json["spec"];
  spec.set("nodeName", node);
  const Value metadata{{"annotations", pod.annotations},
                       {"labels", pod.labels},
                       {"name", pod_name},
                       {"namespace", pod.ns},
                       {"ownerReferences", pod.is_mirror() ? Value() : pod.owner_references}};
  return {{"apiVersion", "v1"},
          {"kind", "Pod"},
          {"metadata", metadata},
          {"spec", std::move(spec)},
          {"status", {{"phase", "Pending"}}}};
}

}  // namespace

Blueprint::Blueprint(const Ptr<Node>& model, std::span<const Ptr<Node>> peers, const Store& store) {
  Labels labels = Value::map();
  for (const Member& label : model->labels.members()) {
    const auto has_it = [&](const Ptr<Node>& peer) {
      return peer->labels[label.key] == label.value || peer->labels[label.key].text() == peer->name;
    };
    if (is_label_of_the_platform(label.key) || ranges::all_of(peers, has_it))
      labels.set(label.key, label.value);
  }
  Value taints;
  for (const Taint& taint : model->taints) {
    const auto has_it = [&](const Ptr<Node>& peer) { return contains(peer->taints, taint); };
    if (!is_passing_taint(taint) && ranges::all_of(peers, has_it)) taints.push(taint.json());
  }
  Value json = twin_of(*model, model->name);
  json.edit("metadata").set("labels", std::move(labels));
  json.set("spec", {{"taints", taints}});
  node = as<Node>(make_object(Kind::Node, std::move(json)));

  ObjectSet own;
  for (const auto& pod : store.pods_on(model->name)) {
    if (pod->active() && belongs_to_its_node(*pod)) own.put(pod);
  }
  for (const auto& slice : store.objects().list<ResourceSlice>()) {
    if (slice->node_name == model->name) own.put(slice);
  }
  if (const ObjectPtr drivers = store.objects().find(Kind::CSINode, "", model->name)) own.put(drivers);
  parts = std::make_shared<ObjectSet>(std::move(own));
}

void Blueprint::edit(const std::function<void(Value&)>& change) {
  Value json = node->json;
  change(json);
  node = as<Node>(make_object(Kind::Node, std::move(json)));
}

void Blueprint::resize_like(const Node& other) {
  edit([&](Value& json) {
    json.edit("status").set("allocatable", other.allocatable.json());
    json.edit("status").set("capacity", capacity_of(other).json());
    Value& labels = json.edit("metadata").edit("labels");
    labels.erase(instance_type_label);
    labels.erase("beta.kubernetes.io/instance-type");
    for (const Member& label : other.labels.members()) {
      if (label.key.ends_with("kubernetes.io/instance-type") || label.key.ends_with("kubernetes.io/arch"))
        labels.set(label.key, label.value);
    }
  });
}

std::vector<Value> Blueprint::daemon_pods(const std::string& name, const ObjectSet& objects) const {
  std::vector<Value> pods;
  const auto running = parts->list<Pod>();
  for (const auto& daemon_set : objects.list<Workload>(Kind::DaemonSet)) {
    const DaemonPlan plan(*daemon_set);
    if (!plan.should_start_on(*node)) continue;
    // One that runs has what admission adds.
    const auto own = ranges::find_if(
        running, [&](const Ptr<Pod>& pod) { return pod->owner && pod->owner->uid == daemon_set->uid; });
    const std::string pod_name = daemon_set->name + "-" + name;
    pods.push_back(own == running.end() ? pod_moved_to(Pod(plan.pod_for(name, "")), pod_name, name)
                                        : pod_moved_to(**own, pod_name, name));
  }
  return pods;
}

ResourceList Blueprint::room(const ObjectSet& objects) const {
  std::vector<Value> daemons = daemon_pods(node->name, objects);
  for (const auto& pod : parts->list<Pod>()) {
    if (pod->is_mirror()) daemons.push_back(pod->json);
  }
  ResourceList taken;
  taken.set("pods", Quantity::of_units(std::ssize(daemons)));
  for (const Value& daemon : daemons) taken += Pod(daemon).spec->requests;
  ResourceList left;
  for (const auto& [name, amount] : node->allocatable) left.set(name, amount - taken[name]);
  return left;
}

Ptr<Node> Blueprint::start(Registry& api, const std::string& name) const {
  Value json = node->json;
  json.edit("metadata").set("name", name);
  Value& labels = json.edit("metadata").edit("labels");
  // Storage drivers label a node with its own name.
  for (Member& label : labels.edit_members()) {
    if (label.value.text() == node->name) label.value = name;
  }
  labels.set(hostname_label, name);
  auto started = as<Node>(api.write_new(Kind::Node, std::move(json)));

  for (Value& slice : slices_like(*node, *started, *parts))
    api.write_new(Kind::ResourceSlice, std::move(slice));
  for (const ObjectPtr& drivers : parts->list(Kind::CSINode)) {
    Value copy = drivers->json;
    copy.set("metadata", slice_metadata(*started, ""));
    copy.edit("metadata").set("name", name);
    api.write_new(Kind::CSINode, std::move(copy));
  }
  for (const auto& pod : parts->list<Pod>()) {
    const std::string stem = pod->name.substr(0, pod->name.rfind("-" + node->name));
    if (pod->is_mirror()) api.write_new(Kind::Pod, pod_moved_to(*pod, stem + "-" + name, name));
  }
  return started;
}

const std::string& zone_of(const Node& node) {
  return node.labels[node.labels.has(zone_label) ? zone_label : old_zone_label].text();
}

std::string machine_type_of(const Node& node) {
  if (node.labels.has(instance_type_label)) return node.labels[instance_type_label].text();
  const ResourceList capacity = capacity_of(node);
  constexpr std::int64_t gibibyte = 1 << 30;
  return fmt::format("{}cpu-{}Gi", capacity["cpu"].units(),
                     (capacity["memory"].units() + gibibyte / 2) / gibibyte);
}

ResourceList capacity_of(const Node& node) {
  ResourceList capacity(node.json["status"]["capacity"]);
  capacity.fill_from(node.allocatable);
  return capacity;
}

bool belongs_to_its_node(const Pod& pod) {
  return pod.is_mirror() || (pod.owner && pod.owner->kind == Kind::DaemonSet);
}

bool admits(const Node& node, const Pod& pod) {
  const auto keeps_off = [&](const Taint& taint) { return repels(taint, pod.spec->tolerations); };
  return pod.spec->selects(node.name, node.labels) && ranges::none_of(node.taints, keeps_off);
}

}  // namespace berth
