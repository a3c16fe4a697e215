#include <map>

#include "api/conditions.hpp"
#include "api/node.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"
#include "controllers/controller.hpp"

namespace berth {
namespace {

/// Kubernetes looks every 20 s and then waits 40 s more. This is the longest that takes.
constexpr Duration quarantine = 60s;

/// It is marked as failed first, which shows if a finalizer holds it.
void collect(Registry& api, const Pod& pod, bool has_lost_node) {
  Value status = pod.json["status"];
  if (!pod.finished()) {
    status.set("phase", "Failed");
    if (has_lost_node)
      set_condition(status, {"DisruptionTarget", "True", "DeletionByPodGC", "PodGC: node no longer exists"},
                    api.now);
  }
  api.remove(*api.write_status(pod, std::move(status)), {.grace_seconds = 0});
}

/// Deletes the pods that no kubelet will ever see to.
class PodCollector final : public Clonable<PodCollector> {
 public:
  void observe(const World& /*world*/, const Change& change) override {
    if (change.kind() == Kind::Node) {
      const Object& node = change.object();
      if (change.after && !as<Node>(change.after)->is_out_of_service()) {
        if (in_service_.insert(node.name) && missing_since_.contains(node.name)) queue.add(node);
      } else {
        in_service_.erase(node.name);
        queue.add(node);
      }
    }
    if (change.kind() != Kind::Pod || !change.after) return;
    const auto& pod = static_cast<const Pod&>(*change.after);
    const bool is_new_there = !change.before || as<Pod>(change.before)->node_name != pod.node_name;
    if (pod.node_name.empty() || (!is_new_there && !pod.deleted)) return;
    if (!in_service_.contains(pod.node_name)) queue.add({Kind::Node, "", pod.node_name});
  }

  void sync(World& world, const Key& key) override {
    const auto node = world.find<Node>(key);
    const auto pods =
        !node || node->is_out_of_service() ? world.api.store.pods_on(key.name) : std::vector<Ptr<Pod>>();
    if (!node && !pods.empty()) {
      const Time deadline = missing_since_.try_emplace(key.name, world.now()).first->second + quarantine;
      if (world.now() < deadline) return queue.add_at(deadline, key, marked("its pods are collected"));
    }
    queue.cancel(key);
    missing_since_.erase(key.name);
    for (const auto& pod : pods) {
      if (!node || pod->deleted) collect(world.api, *pod, !node);
    }
  }

 private:
  SharedSet<std::string> in_service_;
  std::map<std::string, Time> missing_since_;
};

}  // namespace

std::unique_ptr<Controller> pod_collector() { return std::make_unique<PodCollector>(); }

}  // namespace berth
