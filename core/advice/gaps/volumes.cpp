#include "advice/gaps/rules.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"
#include "scheduler/plugins/claims.hpp"

namespace berth::gaps {
namespace {

bool has_attachment_error(const Volume& volume, const ObjectSet& objects) {
  return ranges::any_of(objects.list(Kind::VolumeAttachment), [&](const ObjectPtr& attachment) {
    const Value& status = attachment->json["status"];
    return attachment->json["spec"]["source"]["persistentVolumeName"].text() == volume.name &&
           (status.has("attachError") || status.has("detachError"));
  });
}

}  // namespace

std::optional<Gap> volume_is_missing(const Scene& scene) {
  const ObjectSet& input = scene.background.input;
  const auto given = scene.pod.claims.empty() ? nullptr : input.find<Pod>(scene.pod.ns, scene.pod.name);
  if (!given || (given->node_name.empty() && given->uid.empty())) return {};
  for (const Pod::ClaimUse& use : given->claims) {
    const auto claim = input.find<Claim>(given->ns, use.name);
    // A claim that is missing for real keeps a pod Pending, but a running pod proves that its claim exists.
    const bool lacks_claim = !claim && !use.ephemeral &&
                             (!given->node_name.empty() || input.count(Kind::PersistentVolumeClaim) == 0);
    const bool lacks_volume =
        claim && claim->json["status"]["phase"].text() == "Bound" && !volume_of(*claim, input);
    if (!lacks_claim && !lacks_volume) continue;
    return Gap{Gap::Reason::MissingVolume, Gap::Could::Either,
               tr("The files leave out a pod's claim or its volume, which decide where the pod can run."),
               tr("Add the output of `kubectl get pvc,pv,storageclasses -A -o json`.")};
  }
  return {};
}

/// The scheduler compares each new volume alone with a report that the driver renews only later.
std::optional<Gap> capacity_may_lack(const Scene& scene) {
  const ObjectSet& objects = scene.objects();
  if (objects.count(Kind::CSIStorageCapacity) == 0) return {};
  const auto is_new = [&](const Claim& claim) {
    const auto given = scene.background.input.find<Claim>(claim.ns, claim.name);
    return !given || given->volume_name.empty();
  };
  for (const auto& claim : claims_of(scene.pod, objects)) {
    const auto storage_class = is_new(*claim) ? class_of(*claim, objects) : nullptr;
    const auto capacities = storage_class ? capacities_of(*storage_class, objects) : std::nullopt;
    for (const StorageCapacity& pool : capacities.value_or(std::vector<StorageCapacity>())) {
      if (!pool.nodes.matches(scene.node->labels)) continue;
      Quantity taken = claim->size;
      for (const auto& other : objects.list<Claim>()) {
        const auto node = other != claim && other->storage_class == claim->storage_class && is_new(*other)
                              ? objects.find<Node>("", other->selected_node)
                              : nullptr;
        if (node && pool.nodes.matches(node->labels)) taken += other->size;
      }
      if (taken <= pool.capacity) continue;
      return Gap{Gap::Reason::StorageCapacity, Gap::Could::Harm,
                 tr("The new volumes of the class {} come to {} around {}, where it reports room for {}.",
                    claim->storage_class, taken.text(), scene.node->name, pool.capacity.text()),
                 tr("Make room in that class, or ask for smaller volumes.")};
    }
  }
  return {};
}

std::optional<Gap> driver_is_absent(const Scene& scene) {
  const ObjectPtr registered = scene.objects().find(Kind::CSINode, "", scene.node->name);
  if (!registered) return {};
  for (const auto& claim : claims_of(scene.pod, scene.objects())) {
    const auto volume = scene.background.input.find<Volume>("", claim->volume_name);
    if (!volume || volume->csi_driver.empty()) continue;
    if (!registered->json["spec"]["drivers"].item_with("name", volume->csi_driver).is_null()) continue;
    return Gap{Gap::Reason::Attachment, Gap::Could::Harm,
               tr("A pod goes to {}, where the driver {} of {} is not registered.", scene.node->name,
                  volume->csi_driver, volume->title()),
               tr("Run the driver on that node, or keep the pod off it.")};
  }
  return {};
}

std::optional<Gap> attachment_fails(const Scene& scene) {
  for (const auto& claim : claims_of(scene.pod, scene.objects())) {
    const auto volume = volume_of(*claim, scene.objects());
    if (!volume || !has_attachment_error(*volume, scene.objects())) continue;
    return Gap{Gap::Reason::Attachment, Gap::Could::Harm,
               tr("The cluster fails to attach or detach {}.", volume->title()),
               tr("Mend what its VolumeAttachment reports, and dump the cluster again.")};
  }
  return {};
}

}  // namespace berth::gaps
