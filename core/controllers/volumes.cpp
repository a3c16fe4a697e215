#include <fmt/core.h>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "controllers/claims/claim_binding.hpp"
#include "controllers/controller.hpp"
#include "controllers/ownership.hpp"
#include "scheduler/plugins/claims.hpp"

namespace berth {
namespace {

constexpr std::string_view volume_controller = "persistentvolume-controller";

bool is_mounted(const Claim& claim, const ObjectSet& objects) {
  return ranges::any_of(objects.list<Pod>(claim.ns), [&](const Ptr<Pod>& pod) {
    return !pod->node_name.empty() &&
           ranges::any_of(pod->claims, [&](const Pod::ClaimUse& use) { return use.name == claim.name; });
  });
}

Event say_waiting(const Claim& claim, const ObjectSet& objects) {
  const auto storage_class = class_of(claim, objects);
  if (storage_class && storage_class->waits_for_pod) {
    return {Event::Type::Normal, "WaitForFirstConsumer",
            "waiting for first consumer to be created before binding", volume_controller};
  }
  if (!storage_class && !claim.storage_class.empty()) {
    return {Event::Type::Warning, "ProvisioningFailed",
            fmt::format("storageclass.storage.k8s.io \"{}\" not found", claim.storage_class),
            volume_controller};
  }
  return {Event::Type::Normal, "FailedBinding",
          "no persistent volumes available for this claim and no storage class is set", volume_controller};
}

/// Binds claims to volumes, provisions and reclaims volumes, and makes the claims of ephemeral ones.
class VolumeController final : public Clonable<VolumeController> {
 public:
  void observe(const World& world, const Change& change) override {
    const Object& object = change.object();
    if (object.kind == Kind::PersistentVolumeClaim) {
      queue.add(object);
      const std::string& volume = static_cast<const Claim&>(object).volume_name;
      if (!change.after && !volume.empty()) {
        released_.insert(volume);
        queue.add({Kind::PersistentVolume, "", volume});
      }
    } else if (object.kind == Kind::PersistentVolume || object.kind == Kind::StorageClass) {
      if (object.kind == Kind::PersistentVolume) queue.add(object);
      // A provisioned volume is bound by the time that it is seen.
      const ObjectPtr latest = world.find(object);
      if (!latest ||
          (latest->kind == Kind::PersistentVolume && as<Volume>(latest)->phase == Volume::Phase::Bound))
        return;
      for (const Key& claim : unbound_) queue.add(claim);
    } else if (object.kind == Kind::Pod) {
      for (const Pod::ClaimUse& use : static_cast<const Pod&>(object).claims) {
        if (!change.after) queue.add({Kind::PersistentVolumeClaim, object.ns, use.name});
        if (!change.before && use.ephemeral) queue.add(object);
      }
    }
  }

  void sync(World& world, const Key& key) override {
    const ObjectPtr object = world.find(key);
    const bool was_unbound = unbound_.erase(key) > 0;
    if (!object) return;
    if (key.kind == Kind::PersistentVolumeClaim) sync_claim(world, *as<Claim>(object), was_unbound);
    if (key.kind == Kind::PersistentVolume) sync_volume(world, *as<Volume>(object));
    if (key.kind == Kind::Pod) sync_pod(world, *as<Pod>(object));
  }

 private:
  void sync_claim(World& world, const Claim& claim, bool was_unbound) {
    if (claim.deleted) {
      if (!is_mounted(claim, world.objects())) let_go(world.api, claim, "kubernetes.io/pvc-protection");
      return;
    }
    if (claim.bound || bind_claim(world.api, claim, world.objects().list<Volume>())) return;
    // Files that show a claim unbound say that its provisioner has yet to act, and that takes time.
    const bool has_to_wait = world.is_clock_stopped && claim.resource_version <= world.given_version;
    if (!has_to_wait && provision(world.api, claim)) return;
    unbound_.insert(claim);
    if (!was_unbound) world.record(claim, say_waiting(claim, world.objects()));
  }

  void sync_volume(World& world, const Volume& volume) {
    using enum Volume::Phase;
    const bool has_lost_its_claim = released_.erase(volume.name) > 0;
    const bool is_released = has_lost_its_claim && volume.phase == Bound;
    if (is_released || volume.phase == Pending || (!volume.is_claimed() && volume.phase != Available)) {
      Value status = volume.json["status"];
      status.set("phase", is_released ? "Released" : "Available");
      const ObjectPtr written = world.api.write_status(volume, std::move(status));
      if (is_released && volume.goes_with_its_claim) world.api.remove(*written);
    } else if (volume.deleted && volume.phase != Bound) {
      let_go(world.api, volume, "kubernetes.io/pv-protection");
    }
  }

  static void sync_pod(World& world, const Pod& pod) {
    try {
      for (Value& claim : missing_ephemeral_claims(pod, world.objects()))
        world.api.create(Kind::PersistentVolumeClaim, std::move(claim));
    } catch (const Error& error) {
      world.record(pod,
                   {Event::Type::Warning, "FailedBinding", error.problems.front().cause, "ephemeral_volume"});
    }
  }

  std::set<Key> unbound_;
  /// Volumes whose claim has just gone.
  std::set<std::string> released_;
};

}  // namespace

std::unique_ptr<Controller> volume_controller() { return std::make_unique<VolumeController>(); }

}  // namespace berth
