#include "api/devices/resource_claim.hpp"

#include <map>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "controllers/claims/resource_claims.hpp"
#include "controllers/controller.hpp"

namespace berth {
namespace {

bool uses_claims(const Pod& pod) { return pod.claims_devices || !pod.extended_resource_claim().empty(); }

/// Makes a pod's claims from their templates, and frees a claim's devices when its last pod has ended. It
/// acts only on endings that it sees: a pod that a dump leaves out is taken to run.
class ResourceClaimController final : public Clonable<ResourceClaimController> {
 public:
  void observe(const World& world, const Change& change) override {
    const Object& object = change.object();
    if (object.kind == Kind::Pod) return observe_pod(world, change);
    const bool claim_is_gone = object.kind == Kind::ResourceClaim && !change.after;
    if (claim_is_gone && object.owner) queue.add({Kind::Pod, object.ns, object.owner->name});
    if (claim_is_gone || object.kind == Kind::ResourceClaimTemplate || object.kind == Kind::ResourceQuota) {
      for (const Key& pod : refused_) queue.add(pod);
    }
  }

  void sync(World& world, const Key& key) override {
    if (key.kind == Kind::ResourceClaim) return release(world, key);
    const bool was_refused = refused_.erase(key) > 0;
    const auto pod = world.find<Pod>(key);
    if (!pod || !pod->awaits_node()) return;
    try {
      make_resource_claims(world.api, pod);
    } catch (const Error& error) {
      refused_.insert(key);
      if (was_refused) return;
      world.record(*pod, {Event::Type::Warning, "FailedResourceClaimCreation", error.problems.front().cause,
                          "resource_claim"});
    }
  }

 private:
  void observe_pod(const World& world, const Change& change) {
    const auto& pod = static_cast<const Pod&>(change.object());
    if (!uses_claims(pod) && !(change.before && uses_claims(*as<Pod>(change.before)))) return;
    if (!change.before && pod.awaits_node()) queue.add(pod);
    if (change.after && !pod.finished()) return;
    // The status of a pod that its kubelet has rejected no longer names its claims.
    const Pod& last_alive = change.before ? *as<Pod>(change.before) : pod;
    for (const auto& claim : resource_claims_of(last_alive, world.objects())) {
      ended_[*claim].push_back(pod.name);
      queue.add(*claim);
    }
  }

  void release(World& world, const Key& key) {
    for (const std::string& pod : std::exchange(ended_[key], {})) {
      auto claim = world.find<ResourceClaim>(key);
      if (claim && contains(claim->users, pod)) world.api.write(*claim, claim->released_by(pod));
      claim = world.find<ResourceClaim>(key);
      if (claim && claim->owner && claim->owner->kind == Kind::Pod && claim->owner->name == pod)
        world.api.remove(*claim);
    }
    ended_.erase(key);
  }

  /// The pods for which a claim could not be made.
  std::set<Key> refused_;
  /// By claim, the pods that have ended since it was last synced.
  std::map<Key, std::vector<std::string>> ended_;
};

}  // namespace

std::unique_ptr<Controller> resource_claim_controller() {
  return std::make_unique<ResourceClaimController>();
}

}  // namespace berth
