#include "cluster/node_groups/node_autoscaler.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/node_groups/scale_up.hpp"

namespace berth {
namespace {

constexpr std::size_t most_departed_nodes = 200;
/// Each takes a trial on every group.
constexpr std::size_t most_objections = 20;

bool stands_for_an_autoscaler(const Object& object) {
  if (object.kind == Kind::ConfigMap) return is_autoscaler_status(object.json);
  if (object.kind == Kind::Deployment) return is_cluster_autoscaler(object.json) || is_karpenter(object.json);
  return object.kind == Kind::NodeGroup || object.kind == Kind::NodePool;
}

bool has_been_turned_down(const Pod& pod) {
  return pod.awaits_node() && pod.condition("PodScheduled").reason() == "Unschedulable";
}

/// Since when the pod that has waited longest has been Unschedulable.
std::optional<Time> first_turned_down(const ObjectSet& objects) {
  std::optional<Time> first;
  for (const auto& pod : objects.list<Pod>()) {
    if (!has_been_turned_down(*pod)) continue;
    const Time since = pod->condition("PodScheduled").last_transition().value_or(Time());
    first = std::min(since, first.value_or(since));
  }
  return first;
}

bool may_change_a_decision(const Change& change) {
  if (change.kind() == Kind::Node)
    return changes_a_nodes_offer(change) || change.before->annotations != change.after->annotations;
  if (change.kind() != Kind::Pod)
    return change.kind() == Kind::PodDisruptionBudget || stands_for_an_autoscaler(change.object());
  if (!change.before || !change.after) return true;
  const Pod& before = *as<Pod>(change.before);
  const Pod& after = *as<Pod>(change.after);
  return has_been_turned_down(before) != has_been_turned_down(after) || before.active() != after.active() ||
         before.annotations != after.annotations;
}

}  // namespace

void NodeAutoscaler::observe(const World& world, const Change& change) {
  if (change.kind() == Kind::Node && !change.after) {
    if (cloud.departed.size() == most_departed_nodes) cloud.departed.erase(cloud.departed.begin());
    cloud.departed.push_back(as<Node>(change.before));
  }
  if (!acts_) return;
  if (change.kind() == Kind::PodDisruptionBudget) given_up_on_.clear();
  if (stands_for_an_autoscaler(change.object())) {
    is_called_for_ = true;
    scan_interval_ = AutoscalerSettings(world.objects()).scan_interval;
  }
  if (!is_called_for_ || is_scan_due_ || !may_change_a_decision(change)) return;
  is_scan_due_ = true;
  queue.add_at(world.now() + scan_interval_, autoscaler_work::scan);
}

void NodeAutoscaler::sync(World& world, const Key& key) {
  if (key == autoscaler_work::scan) is_scan_due_ = false;
  const auto is_it = [&](const Arrival& arrival) { return arrival.name == key.name; };
  if (key.kind == Kind::Node && ranges::any_of(cloud.arrivals, is_it)) return let_in(world, key.name);
  scan(world);
}

void NodeAutoscaler::scan(World& world) {
  const NodeGroups groups(world.api.store, cloud);
  // Its own pod may be among those that wait.
  const auto& deployment = groups.settings.deployment;
  if (!groups.has_scaler() || (deployment && deployment->counts.ready == 0)) return;
  // A scan that an earlier change has called for would make a pod's wait a matter of chance.
  const Time due = first_turned_down(world.objects()).value_or(Time()) + scan_interval_;
  if (due > world.now()) return queue.add_at(due, autoscaler_work::review);
  if (scale_up(world, groups)) {
    calm_until_ = world.now() + groups.settings.delay_after_add;
    return queue.add_at(world.now() + scan_interval_, autoscaler_work::review);
  }
  scale_down(world, groups);
}

bool NodeAutoscaler::scale_up(World& world, const NodeGroups& groups) {
  objections_.clear();
  auto pods = world.objects().list<Pod>();
  std::erase_if(pods, [&](const Ptr<Pod>& pod) {
    return !has_been_turned_down(*pod) || !is_worth_a_node(*pod, groups.settings);
  });
  if (pods.empty()) return false;
  Sketch sketch(world.api, config_, groups, cloud);
  pods = still_unschedulable(sketch, std::move(pods));
  if (pods.empty()) return false;

  if (const auto chosen = choose_scale_up(sketch, groups, pods).chosen) {
    const NodeGroup& group = *chosen->group;
    const std::string message =
        fmt::format("pod triggered scale-up: [{{{} {}->{} (max: {})}}]", group.name, group.size(),
                    group.size() + std::ssize(chosen->machines), group.max_size);
    for (const auto& pod : chosen->pods)
      world.record(*pod, {Event::Type::Normal, "TriggeredScaleUp", message, "cluster-autoscaler"});
    for (const Blueprint* blueprint : chosen->machines) order(world, group, *blueprint);
    return true;
  }
  for (const auto& pod : pods) {
    if (objections_.contains(pod->replicas_uid()) || objections_.size() == most_objections) continue;
    std::vector<std::string>& objections = objections_[pod->replicas_uid()];
    for (const NodeGroup& group : groups.all) {
      if (group.scaler == NodeGroup::Scaler::None) continue;
      objections.push_back(fmt::format("{} does not grow: {}", group.name,
                                       objections_of(sketch, groups, group, {pod}).front()));
    }
    world.record(*pod, {Event::Type::Normal, "NotTriggerScaleUp",
                        "pod didn't trigger scale-up: " + join(objections, "; "), "cluster-autoscaler"});
  }
  return false;
}

Time NodeAutoscaler::order(const World& world, const NodeGroup& group, Blueprint blueprint) {
  blueprint.edit([&](Value& node) {
    Value& annotations = node.edit("metadata").edit("annotations");
    annotations.set(started_by_annotation, group.name);
    annotations.set(asked_for_annotation, format_micro_time(world.now()));
    if (!group.has_known_bounds) annotations.set(unbounded_annotation, "true");
  });
  const std::string name = new_node_name(group.name, world.objects(), cloud, names_given_[group.name]);
  const Time due = world.now() + group.start_time;
  cloud.arrivals.push_back({name, group.name, std::move(blueprint)});
  queue.add_at(due, {Kind::Node, "", name}, marked("joins the cluster"));
  return due;
}

void NodeAutoscaler::let_in(World& world, const std::string& name) {
  const auto arrival =
      ranges::find_if(cloud.arrivals, [&](const Arrival& each) { return each.name == name; });
  const bool can_join =
      !cloud.lost_zones.contains(arrival->blueprint.zone()) && !world.objects().find<Node>("", name);
  if (can_join) arrival->blueprint.start(world.api, name);
  cloud.arrivals.erase(arrival);
  if (!can_join) queue.add(autoscaler_work::review);
}

std::vector<std::string> NodeAutoscaler::objections_to(const Pod& pod) const {
  const auto found = objections_.find(pod.replicas_uid());
  return found == objections_.end() ? std::vector<std::string>() : found->second;
}

}  // namespace berth
