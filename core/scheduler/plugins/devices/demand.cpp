#include "scheduler/plugins/devices/demand.hpp"

#include <fmt/core.h>

#include "api/generated_name.hpp"
#include "base/hash.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"

namespace berth {
namespace {

/// The claim and what is wrong with it, in Kubernetes' words and then in Berth's. Absent if it can be used.
std::optional<std::pair<std::string, std::string>> fault_in(const Pod::DeviceUse& use,
                                                            const ResourceClaim* claim, const Pod& pod,
                                                            const ObjectSet& objects) {
  if (use.claim_name.empty()) {
    const bool has_template = objects.find(Kind::ResourceClaimTemplate, pod.ns, use.template_name) != nullptr;
    return {{fmt::format("pod \"{}\": ResourceClaim not created yet", pod.id()),
             has_template ? tr("none has been made from it: see the pod's events")
                          : tr("that template does not exist")}};
  }
  if (claim == nullptr)
    return {{fmt::format("could not find ResourceClaim \"{}/{}\"", pod.ns, use.claim_name),
             tr("it does not exist")}};
  if (claim->deleted)
    return {{fmt::format("resourceclaim \"{}\" is being deleted", claim->name), tr("it is being deleted")}};
  return std::nullopt;
}

}  // namespace

DeviceDemand::DeviceDemand(const CycleState& cycle) : pod_(cycle.pod) {
  if (pod_.claims_devices) {
    for (const Pod::DeviceUse& use : pod_.device_uses()) add(use, cycle.objects);
    for (const auto& claim : unallocated_) require_classes(*claim, cycle.objects);
  }
  if (cycle.objects.count(Kind::DeviceClass) == 0 || !cycle.features.has(Feature::DRAExtendedResource))
    return;
  // A pod that has been placed has its claim for them.
  if (const auto made = cycle.objects.find<ResourceClaim>(pod_.ns, pod_.extended_resource_claim())) {
    allocated.push_back(made);
    return;
  }
  for (const auto& [resource, amount] : cycle.spec.requests) {
    const auto device_class = class_serving(resource, cycle.objects);
    if (device_class && !amount.is_zero())
      extended_.push_back({resource, device_class->name, amount.units()});
  }
}

void DeviceDemand::add(const Pod::DeviceUse& use, const ObjectSet& objects) {
  const auto claim = objects.find<ResourceClaim>(pod_.ns, use.claim_name);
  if (auto fault = fault_in(use, claim.get(), pod_, objects)) {
    awaits_claim = true;
    const std::string wanted = use.claim_name.empty()
                                   ? tr("needs a claim from the template {}", use.template_name)
                                   : tr("needs the claim {}", use.claim_name);
    return refuse(std::move(fault->first), wanted, std::move(fault->second));
  }
  ResourceClaims& claims = claim->is_allocated ? allocated : unallocated_;
  if (!contains(claims, claim)) claims.push_back(claim);
}

void DeviceDemand::require_classes(const ResourceClaim& claim, const ObjectSet& objects) {
  for (const DeviceRequest& request : claim.wanted->requests) {
    for (const DeviceWish& wish : request.alternatives) {
      if (objects.find<DeviceClass>("", wish.class_name)) continue;
      refuse(fmt::format("request {}: device class {} does not exist", wish.name, wish.class_name),
             tr("claim {} names the device class {}", claim.name, wish.class_name), tr("it does not exist"));
    }
  }
}

/// The first refusal stands.
void DeviceDemand::refuse(std::string reason, std::string wanted, std::string found) {
  if (refusal) return;
  refusal = Failure{.plugin = {},
                    .reason = std::move(reason),
                    .evidence = {std::move(wanted), std::move(found), {}, "spec.resourceClaims"},
                    .retry_on = cluster_event::devices_changed};
}

bool DeviceDemand::has_alternatives() const {
  return ranges::any_of(unallocated_, [](const auto& claim) {
    return ranges::any_of(claim->wanted->requests, &DeviceRequest::is_first_available);
  });
}

ResourceClaims DeviceDemand::to_allocate_on(const Node& node) const {
  Value requests;
  for (const auto& [resource, class_name, count] : extended_) {
    if (!node.allocatable[resource].is_zero()) continue;
    requests.push(
        {{"name", fmt::format("container-0-request-{}", requests.items().size())},
         {"exactly", {{"allocationMode", "ExactCount"}, {"count", count}, {"deviceClassName", class_name}}}});
  }
  ResourceClaims claims = unallocated_;
  if (requests.empty()) return claims;
  const std::string prefix = pod_.name + "-extended-resources-";
  const Value owner{
      {"apiVersion", "v1"}, {"controller", true}, {"kind", "Pod"}, {"name", pod_.name}, {"uid", pod_.uid}};
  const Value metadata{{"annotations", {{std::string(extended_claim_annotation), "true"}}},
                       {"name", generated_name(prefix, stable_hash(pod_.uid))},
                       {"namespace", pod_.ns},
                       {"ownerReferences", Value::array({owner})}};
  claims.push_back(
      std::make_shared<ResourceClaim>(Value{{"apiVersion", info(Kind::ResourceClaim).api_version},
                                            {"kind", "ResourceClaim"},
                                            {"metadata", metadata},
                                            {"spec", {{"devices", {{"requests", requests}}}}}}));
  return claims;
}

std::string DeviceDemand::fingerprint() const {
  std::string text;
  for (const auto& claim : unallocated_) text += claim->wanted->fingerprint;
  for (const ExtendedRequest& request : extended_)
    text += fmt::format(" {}={}", request.resource, request.count);
  return text;
}

}  // namespace berth
