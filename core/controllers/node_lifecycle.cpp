#include <fmt/core.h>

#include <map>

#include "api/conditions.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"
#include "controllers/controller.hpp"
#include "controllers/zones.hpp"
#include "node/taints.hpp"

namespace berth {
namespace {

Duration grace_period(Features features) { return features.has(Feature::LongerNodeGracePeriod) ? 50s : 40s; }
constexpr std::string_view node_controller = "node-controller";

bool evicts_for_failure(const Taint& taint) {
  return taint.effect == Effect::NoExecute &&
         (taint.key == system_taint::not_ready || taint.key == system_taint::unreachable);
}

std::string failure_key(const Node& node) {
  return std::string(node.condition("Ready").status() == "False" ? system_taint::not_ready
                                                                 : system_taint::unreachable);
}

/// Makes `wanted` the only taints on the node of those that `is_managed` picks.
Ptr<Node> keep_taints(World& world, const Ptr<Node>& node, bool (*is_managed)(const Taint&),
                      std::vector<Taint> wanted) {
  const auto same_as = [](const Taint& taint) {
    return [&taint](const Taint& other) { return other.key == taint.key && other.effect == taint.effect; };
  };
  std::vector<Taint> taints = node->taints;
  std::erase_if(taints, [&](const Taint& taint) {
    return is_managed(taint) && ranges::none_of(wanted, same_as(taint));
  });
  for (Taint& taint : wanted) {
    taint.added = world.now();
    if (ranges::none_of(taints, same_as(taint))) taints.push_back(taint);
  }
  if (taints == node->taints) return node;
  Value json = node->json;
  json.edit("spec").set("taints", Value::array(map_to(taints, &Taint::json)));
  if (taints.empty()) json.edit("spec").erase("taints");
  return as<Node>(world.api.write(*node, std::move(json)));
}

Ptr<Node> mark_unknown(World& world, const Node& node) {
  Value status = node.json["status"];
  for (const std::string_view type : {"Ready", "MemoryPressure", "DiskPressure", "PIDPressure"}) {
    if (node.condition(type).is_absent()) {
      set_condition(status, {type, "Unknown", "NodeStatusNeverUpdated", "Kubelet never posted node status."},
                    world.now());
    } else if (node.condition(type).status() != "Unknown") {
      set_condition(status, {type, "Unknown", "NodeStatusUnknown", "Kubelet stopped posting node status."},
                    world.now());
    }
  }
  return as<Node>(world.api.write_status(node, std::move(status)));
}

void mark_pods_not_ready(World& world, const Node& node) {
  world.record(node, {Event::Type::Normal, "NodeNotReady",
                      fmt::format("Node {} status is now: NodeNotReady", node.name), node_controller});
  for (const auto& pod : world.api.store.pods_on(node.name)) {
    if (!pod->ready) continue;
    Value status = pod->json["status"];
    set_condition(status, {"Ready", "False"}, world.now());
    world.api.write_status(*pod, std::move(status));
    world.record(*pod, {Event::Type::Warning, "NodeNotReady", "Node is not ready", node_controller});
  }
}

/// Notices nodes that have gone silent, and gives every node the taints that its state calls for.
class NodeLifecycleController final : public Clonable<NodeLifecycleController> {
 public:
  void observe(const World& world, const Change& change) override {
    const Object& object = change.object();
    if (object.kind == Kind::Lease && object.ns == "kube-node-lease" && change.after) {
      if (health_.contains(object.name)) {
        health_.at(object.name).heard = world.now();
        if (!world.heartbeating.contains(object.name)) queue.add({Kind::Node, "", object.name});
      }
    } else if (object.kind == Kind::Node) {
      observe_node(world, as<Node>(change.before), as<Node>(change.after));
    }
  }

  void sync(World& world, const Key& key) override {
    if (!key.ns.empty()) return taint_next_in_zone(world, key);
    queue.cancel(key);
    auto node = world.find<Node>(key);
    if (!node) return;
    Health& health = health_.at(node->name);
    if (!world.heartbeating.contains(node->name) && node->condition("Ready").status() != "Unknown") {
      const Time deadline = health.heard + grace_period(world.features());
      if (world.now() < deadline) {
        queue.add_at(deadline, key, marked("marked unreachable"));
      } else {
        node = mark_unknown(world, *node);
      }
    }
    if (health.was_ready && !node->ready()) mark_pods_not_ready(world, *node);
    health.was_ready = node->ready();
    follow_conditions(world, std::move(node));
  }

 private:
  struct Health {
    Time heard;
    bool was_ready;
  };

  /// A zone's turn is on the queue as a Node in a namespace, which no real one has.
  static Key zone_key(const Node& node) { return {Kind::Node, "zone", Zones::zone_of(node)}; }

  void observe_node(const World& world, const Ptr<Node>& before, const Ptr<Node>& after) {
    const bool were_all_down = zones_.is_every_node_down();
    if (before) zones_.count(*before, -1);
    if (after) zones_.count(*after, 1);
    if (before && (!after || zone_key(*before) != zone_key(*after))) zones_.dequeue(*before);
    const Node& node = after ? *after : *before;
    queue.add(node);
    if (!after) {
      health_.erase(node.name);
      queue.add(zone_key(node));
    } else if (!before) {
      health_[node.name] = {world.now(), node.ready()};
    } else if (before->condition("Ready").last_heartbeat() != node.condition("Ready").last_heartbeat()) {
      health_.at(node.name).heard = world.now();
    }
    if (were_all_down == zones_.is_every_node_down()) return;
    for (const std::string& name : health_.keys()) queue.add({Kind::Node, "", name});
  }

  void follow_conditions(World& world, Ptr<Node> node) {
    auto wanted = taints_for_conditions(node->json["status"]["conditions"]);
    if (node->unschedulable) wanted.push_back({std::string(system_taint::unschedulable), ""});
    const auto is_managed = [](const Taint& taint) {
      return follows_a_condition(taint) ||
             (taint.key == system_taint::unschedulable && taint.effect == Effect::NoSchedule);
    };
    node = keep_taints(world, node, is_managed, std::move(wanted));

    if (node->ready() || zones_.is_every_node_down()) {
      zones_.dequeue(*node);
      keep_taints(world, node, evicts_for_failure, {});
    } else if (ranges::any_of(node->taints, evicts_for_failure)) {
      keep_taints(world, node, evicts_for_failure, {{failure_key(*node), "", Effect::NoExecute}});
    } else {
      zones_.enqueue(*node);
    }
    queue.add(zone_key(*node));
  }

  void taint_next_in_zone(World& world, const Key& zone) {
    queue.cancel(zone);
    const auto turn = zones_.next_turn(zone.name);
    if (!turn) return;
    if (world.now() < *turn) return queue.add_at(*turn, zone);
    const auto node = world.objects().find<Node>("", zones_.take(zone.name, world.now()));
    if (!node->ready())
      keep_taints(world, node, evicts_for_failure, {{failure_key(*node), "", Effect::NoExecute}});
    queue.add(zone);
  }

  SharedMap<std::string, Health> health_;
  Zones zones_;
};

}  // namespace

std::unique_ptr<Controller> node_lifecycle_controller() {
  return std::make_unique<NodeLifecycleController>();
}

}  // namespace berth
