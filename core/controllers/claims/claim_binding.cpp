#include "controllers/claims/claim_binding.hpp"

#include "base/lists.hpp"
#include "controllers/plans/pod_template.hpp"
#include "scheduler/plugins/claims.hpp"

namespace berth {
namespace {

void tie(Registry& api, const Claim& claim, const Volume& volume) {
  Value claim_json = claim.json;
  claim_json.edit("metadata").edit("annotations").set(bind_completed_annotation, "yes");
  claim_json.edit("spec").set("volumeName", volume.name);
  claim_json.set("status", {{"accessModes", Value::array_of(volume.access_modes)},
                            {"capacity", {{"storage", volume.size.text()}}},
                            {"phase", "Bound"}});
  api.write(volume, bound_to(volume, claim));
  api.write(claim, std::move(claim_json));
}

/// A provisioned volume is taken to be zonal, as cloud disks are: it stays in its first pod's zone,
/// unless it can be mounted many times. With no pod, it is in the class's first allowed topology.
Value affinity_of_new_volume(const Claim& claim, const StorageClass& storage_class, const Object* node) {
  Value expressions;
  const auto confine = [&](std::string_view key, const Value& value) {
    if (!value.is_null())
      expressions.push({{"key", key}, {"operator", "In"}, {"values", Value::array({value})}});
  };
  if (const auto& allowed = storage_class.allowed_topologies; allowed && !allowed->terms.empty()) {
    for (const Requirement& each : allowed->terms.front().labels) {
      if (!each.values.empty()) confine(each.key, node ? node->labels[each.key] : each.values.front());
    }
  } else if (node && !contains(claim.access_modes, "ReadWriteMany")) {
    const std::string_view key =
        storage_class.provisioner.find("local") == std::string::npos ? zone_label : hostname_label;
    confine(key, node->labels[key]);
  }
  if (expressions.empty()) return {};
  return {{"required", {{"nodeSelectorTerms", Value::array({Value{{"matchExpressions", expressions}}})}}}};
}

}  // namespace

bool bind_claim(Registry& api, const Claim& claim, std::span<const Ptr<Volume>> volumes) {
  Ptr<Volume> volume;
  if (claim.volume_name.empty()) {
    const auto storage_class = class_of(claim, api.objects());
    std::vector<Ptr<Volume>> open(volumes.begin(), volumes.end());
    if (storage_class && storage_class->waits_for_pod)
      std::erase_if(open, [](const auto& each) { return !each->is_claimed(); });
    volume = best_volume(claim, open);
  } else if (const auto named = volume_of(claim, api.objects())) {
    const bool suits = named->is_claimed()
                           ? named->is_claimed_by(claim)
                           : named->can_hold(claim) && named->storage_class == claim.storage_class;
    if (suits) volume = named;
  }
  if (volume) tie(api, claim, *volume);
  return volume != nullptr;
}

bool provision(Registry& api, const Claim& claim) {
  const auto storage_class = class_of(claim, api.objects());
  const auto node = api.objects().find(Kind::Node, "", claim.selected_node);
  if (!claim.volume_name.empty() || !storage_class || !storage_class->can_provision() ||
      (storage_class->waits_for_pod && !node)) {
    return false;
  }
  const std::string name = "pvc-" + claim.uid;
  // The name of a provisioner that Kubernetes once had built in is not a valid driver's name.
  std::string driver = storage_class->provisioner;
  std::replace(driver.begin(), driver.end(), '/', '.');
  const Value volume{{"apiVersion", "v1"},
                     {"kind", "PersistentVolume"},
                     {"metadata",
                      {{"annotations", {{"pv.kubernetes.io/provisioned-by", storage_class->provisioner}}},
                       {"creationTimestamp", format_time(api.now)},
                       {"finalizers", Value::array({"kubernetes.io/pv-protection"})},
                       {"name", name},
                       {"uid", api.new_uid(Kind::PersistentVolume, "", name)}}},
                     {"spec",
                      {{"accessModes", Value::array_of(claim.access_modes)},
                       {"capacity", {{"storage", claim.size.text()}}},
                       {"csi", {{"driver", driver}, {"volumeHandle", name}}},
                       {"nodeAffinity", affinity_of_new_volume(claim, *storage_class, node.get())},
                       {"persistentVolumeReclaimPolicy", unless_empty(storage_class->reclaim_policy)},
                       {"storageClassName", storage_class->name},
                       {"volumeMode", claim.block_mode ? "Block" : "Filesystem"}}}};
  tie(api, claim, *as<Volume>(api.store.put(Kind::PersistentVolume, volume)));
  return true;
}

void complete_reserved_claims(Registry& api, const Pod& pod) {
  for (const auto& claim : claims_of(pod, api.objects())) {
    if (!claim->volume_name.empty()) continue;
    if (claim->selected_node.empty()) {
      bind_claim(api, *claim, api.objects().list<Volume>());
    } else {
      provision(api, *claim);
    }
  }
}

Value claim_from(const Template& claim, const std::string& ns, const Value& owner_references) {
  return {{"apiVersion", "v1"},
          {"kind", "PersistentVolumeClaim"},
          {"metadata",
           {{"annotations", claim.annotations},
            {"labels", claim.labels},
            {"name", claim.name},
            {"namespace", ns},
            {"ownerReferences", owner_references}}},
          {"spec", claim.spec}};
}

std::vector<Value> missing_ephemeral_claims(const Pod& pod, const ObjectSet& objects) {
  std::vector<Value> claims;
  for (const Template& claim : pod.ephemeral_claims()) {
    if (!objects.find<Claim>(pod.ns, claim.name))
      claims.push_back(claim_from(claim, pod.ns, controlled_by(pod)));
  }
  return claims;
}

}  // namespace berth
