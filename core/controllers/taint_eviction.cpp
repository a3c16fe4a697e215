#include <map>

#include "api/node.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"
#include "controllers/controller.hpp"
#include "controllers/eviction.hpp"

namespace berth {
namespace {

bool evicts(const Taint& taint) { return taint.effect == Effect::NoExecute; }

/// How long the pod may stay among these taints. Absent for as long as it likes.
std::optional<Duration> patience(const Pod& pod, const Node& node) {
  std::optional<Duration> shortest;
  for (const Taint& taint : node.taints) {
    if (!evicts(taint)) continue;
    // Only the first toleration that matches counts, even if a later one would allow more.
    const auto toleration =
        ranges::find_if(pod.spec->tolerations, [&](const Toleration& each) { return each.tolerates(taint); });
    if (toleration == pod.spec->tolerations.end()) return 0s;
    if (const auto seconds = toleration->seconds)
      shortest = std::min(bounded_seconds(*seconds), shortest.value_or(Duration::max()));
  }
  return shortest;
}

/// When the pod first shared its node with such a taint. In a dump, that is in the past.
Time exposed_since(const Pod& pod, const Node& node, Time now) {
  Time tainted = now;
  for (const Taint& taint : node.taints) {
    if (evicts(taint)) tainted = std::min(tainted, taint.added.value_or(now));
  }
  return std::max(tainted, std::min(pod.started.value_or(now), now));
}

/// Deletes the pods that do not tolerate a NoExecute taint, or no longer do.
class TaintEvictionController final : public Clonable<TaintEvictionController> {
 public:
  void observe(const World& world, const Change& change) override {
    const Object& object = change.object();
    if (object.kind == Kind::Pod) {
      if (tainted_.contains(static_cast<const Pod&>(object).node_name) ||
          (change.before && exposed_.contains(object)))
        queue.add(object);
    } else if (changes_a_nodes_offer(change)) {
      const bool was_tainted = tainted_.erase(object.name) > 0;
      const bool is_tainted = change.after && ranges::any_of(as<Node>(change.after)->taints, evicts);
      if (is_tainted) tainted_.insert(object.name);
      if (!was_tainted && !is_tainted) return;
      for (const auto& pod : world.api.store.pods_on(object.name)) queue.add(*pod);
    }
  }

  void sync(World& world, const Key& key) override {
    queue.cancel(key);
    const auto pod = world.find<Pod>(key);
    const auto node = pod && !pod->deleted ? world.objects().find<Node>("", pod->node_name) : nullptr;
    const auto allowed = node && !pod->is_mirror() ? patience(*pod, *node) : std::nullopt;
    if (!allowed) {
      if (exposed_.erase(key) > 0 && node) announce(world, *pod, "Cancelling deletion of Pod ");
      return;
    }
    const Time deadline =
        exposed_.try_emplace(key, exposed_since(*pod, *node, world.now())).first->second + *allowed;
    if (world.now() < deadline) return queue.add_at(deadline, key, marked("evicted by a taint"));
    exposed_.erase(key);
    announce(world, *pod, "Marking for deletion Pod ");
    disrupt(world.api, *pod, "DeletionByTaintManager", "Taint manager: deleting due to NoExecute taint");
  }

 private:
  static void announce(World& world, const Pod& pod, const std::string& what) {
    world.record(pod,
                 {Event::Type::Normal, "TaintManagerEviction", what + pod.id(), "taint-eviction-controller"});
  }

  std::set<std::string> tainted_;
  std::map<Key, Time> exposed_;
};

}  // namespace

std::unique_ptr<Controller> taint_eviction_controller() {
  return std::make_unique<TaintEvictionController>();
}

}  // namespace berth
