// The half of NodeAutoscaler that takes nodes away, one at a time.
#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"
#include "cluster/node_groups/node_autoscaler.hpp"
#include "cluster/node_groups/scale_down.hpp"
#include "cluster/node_groups/scale_up.hpp"
#include "controllers/eviction.hpp"

namespace berth {
namespace {

/// How long it goes on asking for an eviction, and how long it leaves off after giving up.
constexpr Duration longest_eviction = 2min;
constexpr Duration pause_after_failure = 3min;
/// A pod of kube-system stops blocking its node with no change to any object.
constexpr Duration review_period = 10min;

Duration time_to_wait(const Node& node, const NodeGroup& group, const AutoscalerSettings& settings) {
  if (!node.ready()) return settings.unready_time;
  if (group.scaler != NodeGroup::Scaler::Karpenter) return settings.unneeded_time;
  return parse_duration(group.source->json["spec"]["disruption"]["consolidateAfter"].text()).value_or(0s);
}

void set_deletion_taint(Registry& api, const Node& node, bool is_on) {
  Value json = node.json;
  std::vector<Value>& taints = json.edit("spec").edit("taints").edit_items();
  std::erase_if(taints, [](const Value& taint) { return taint["key"].text() == to_be_deleted_taint; });
  if (is_on) taints.push_back(Taint{std::string(to_be_deleted_taint), ""}.json());
  api.write(node, std::move(json));
}

/// Returns whether it was granted.
bool ask_to_evict(World& world, const Pod& pod) {
  try {
    evict(world.api, pod);
  } catch (const Error&) {
    return false;
  }
  world.record(pod,
               {Event::Type::Normal, "ScaleDown", "deleting pod for node scale down", "cluster-autoscaler"});
  return true;
}

}  // namespace

void NodeAutoscaler::scale_down(World& world, const NodeGroups& groups) {
  if (removal_) return go_on_removing(world);
  if (is_unhealthy(world.objects().list<Node>())) return;
  for (const auto& [name, due] : find_unneeded(world, groups)) {
    const Key key{Kind::Node, "", name};
    if (due > world.now()) {
      queue.add_at(due, key, marked("is removed as unneeded"));
    } else if (!removal_) {
      removal_ = {name, world.now() + longest_eviction};
      set_deletion_taint(world.api, *world.find<Node>(key), true);
    }
  }
  if (removal_) go_on_removing(world);
}

std::map<std::string, Time> NodeAutoscaler::find_unneeded(const World& world, const NodeGroups& groups) {
  std::optional<Sketch> sketch;
  std::map<std::string, Time> since;
  std::map<std::string, Time> due;
  for (const NodeGroup& group : groups.all) {
    for (const auto& node : group.nodes) {
      // Karpenter repairs no node unless it is told to.
      const bool is_in_reach =
          node->ready() ? removes_idle_nodes_ : group.scaler != NodeGroup::Scaler::Karpenter;
      if (!is_in_reach || given_up_on_.contains(node->name)) continue;
      const auto blockers =
          ScaleDownCandidate(node, &group, groups.settings, world.api.store, world.now()).blockers();
      const auto passes = [](const Blocker& each) {
        return each.reason == Blocker::Reason::UnmovableKubeSystemPod;
      };
      if (!ranges::all_of(blockers, passes)) continue;
      if (!blockers.empty()) {
        queue.add_at(world.now() + review_period, autoscaler_work::review);
        continue;
      }
      if (!sketch) sketch.emplace(world.api, config_, groups, cloud);
      bool can_go = false;
      sketch->for_a_moment([&] { can_go = move_pods_off(*sketch, *node).empty(); });
      if (!can_go) continue;
      since[node->name] = unneeded_since_.try_emplace(node->name, world.now()).first->second;
      due[node->name] =
          std::max(since[node->name] + time_to_wait(*node, group, groups.settings), calm_until_);
    }
  }
  for (const auto& [name, time] : unneeded_since_) queue.cancel({Kind::Node, "", name});
  unneeded_since_ = std::move(since);
  return due;
}

void NodeAutoscaler::go_on_removing(World& world) {
  queue.add_at(world.now() + scan_interval_, autoscaler_work::review);
  const auto node = world.objects().find<Node>("", removal_->node);
  if (!node) return removal_.reset();
  bool is_refused = false;
  bool is_empty = true;
  for (const auto& pod : world.api.store.pods_on(node->name)) {
    if (belongs_to_its_node(*pod) || pod->finished()) continue;
    if (!pod->deleted && !ask_to_evict(world, *pod)) is_refused = true;
    // No kubelet confirms that a pod of a dead node has stopped.
    if (!pod->deleted || *pod->deleted >= world.now()) is_empty = false;
  }
  if (is_refused && world.now() >= removal_->deadline) {
    set_deletion_taint(world.api, *node, false);
    calm_until_ = world.now() + pause_after_failure;
    given_up_on_.insert(node->name);
    return removal_.reset();
  }
  if (!is_empty) return;
  removal_.reset();
  for (const auto& pod : world.api.store.pods_on(node->name)) world.api.remove(*pod, {.grace_seconds = 0});
  world.api.remove(*node);
}

}  // namespace berth
