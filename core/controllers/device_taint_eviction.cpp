#include <map>

#include "api/devices/resource_claim.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"
#include "controllers/controller.hpp"
#include "controllers/eviction.hpp"

namespace berth {
namespace {

/// When a claim's pods have to go for this taint. Absent if they may stay.
std::optional<Time> deadline_for(const Taint& taint, Time since, const AllocatedDevice& held) {
  std::optional<Time> soonest;
  bool is_tolerated = false;
  for (const Toleration& toleration : held.tolerations) {
    if (!toleration.tolerates(taint)) continue;
    if (!toleration.seconds) return std::nullopt;
    is_tolerated = true;
    soonest = std::min(since + bounded_seconds(*toleration.seconds), soonest.value_or(Time::max()));
  }
  return is_tolerated ? soonest : since;
}

/// Deletes the pods that use a device with a NoExecute taint which their claim does not tolerate.
class DeviceTaintEvictionController final : public Clonable<DeviceTaintEvictionController> {
 public:
  void observe(const World& world, const Change& change) override {
    if (change.kind() == Kind::ResourceClaim && !tainted_.empty()) queue.add(change.object());
    if (change.kind() != Kind::ResourceSlice) return;
    const auto earlier = forget_taints(as<ResourceSlice>(change.before));
    const bool has_taints = note_taints(as<ResourceSlice>(change.after), earlier, world.now());
    if (earlier.empty() && !has_taints) return;
    for (const auto& claim : world.objects().list<ResourceClaim>()) queue.add(*claim);
  }

  void sync(World& world, const Key& key) override {
    queue.cancel(key);
    const auto claim = world.find<ResourceClaim>(key);
    const auto deadline = claim ? deadline_of(*claim) : std::nullopt;
    if (!deadline) return;
    if (world.now() < *deadline) return queue.add_at(*deadline, key, marked("evicted by a device's taint"));
    for (const std::string& user : claim->users) {
      const auto pod = world.objects().find<Pod>(claim->ns, user);
      if (pod && !pod->deleted)
        disrupt(world.api, *pod, "DeletionByDeviceTaintManager",
                "Device Taint manager: deleting due to NoExecute taint");
    }
  }

 private:
  /// By `device_id`. Each taint has the time at which it came.
  using Taints = std::multimap<std::string, Taint>;

  Taints forget_taints(const Ptr<ResourceSlice>& slice) {
    Taints forgotten;
    if (!slice) return forgotten;
    for (const Device& device : slice->devices) {
      while (auto entry = tainted_.extract(device.id)) forgotten.insert(std::move(entry));
    }
    return forgotten;
  }

  bool note_taints(const Ptr<ResourceSlice>& slice, const Taints& earlier, Time now) {
    const std::size_t known = tainted_.size();
    if (!slice) return false;
    for (const Device& device : slice->devices) {
      for (Taint taint : device.taints) {
        const auto old = ranges::find_if(earlier, [&](const auto& each) {
          return each.first == device.id && each.second.key == taint.key;
        });
        if (!taint.added) taint.added = old == earlier.end() ? now : old->second.added;
        if (taint.effect == Effect::NoExecute) tainted_.emplace(device.id, std::move(taint));
      }
    }
    return tainted_.size() > known;
  }

  std::optional<Time> deadline_of(const ResourceClaim& claim) const {
    std::optional<Time> soonest;
    for (const AllocatedDevice& held : claim.devices) {
      for (auto [each, last] = tainted_.equal_range(held.id); each != last; ++each) {
        const auto deadline = deadline_for(each->second, each->second.added.value_or(Time()), held);
        if (deadline) soonest = std::min(*deadline, soonest.value_or(*deadline));
      }
    }
    return soonest;
  }

  Taints tainted_;
};

}  // namespace

std::unique_ptr<Controller> device_taint_eviction_controller() {
  return std::make_unique<DeviceTaintEvictionController>();
}

}  // namespace berth
