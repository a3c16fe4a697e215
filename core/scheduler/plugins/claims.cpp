#include "scheduler/plugins/claims.hpp"

#include <fmt/core.h>

#include "base/wording.hpp"

namespace berth {
namespace {

class Refusing final : public Filter {
 public:
  using Filter::Filter;
  void check(NodeId /*node*/, Status& /*status*/) const override {}
  void narrow(NodeSet& /*nodes*/) const override {}
};

}  // namespace

std::vector<Ptr<Claim>> claims_of(const Pod& pod, const ObjectSet& objects) {
  std::vector<Ptr<Claim>> claims;
  for (const Pod::ClaimUse& use : pod.claims) {
    if (auto claim = objects.find<Claim>(pod.ns, use.name)) claims.push_back(std::move(claim));
  }
  return claims;
}

Ptr<Volume> volume_of(const Claim& claim, const ObjectSet& objects) {
  return objects.find<Volume>("", claim.volume_name);
}

Ptr<StorageClass> class_of(const Claim& claim, const ObjectSet& objects) {
  return objects.find<StorageClass>("", claim.storage_class);
}

std::optional<Failure> missing_claim(const CycleState& cycle) {
  for (const auto& [name, ephemeral] : cycle.pod.claims) {
    if (ephemeral || cycle.objects.find<Claim>(cycle.pod.ns, name)) continue;
    return claim_failure(cycle.pod, name, fmt::format("persistentvolumeclaim \"{}\" not found", name),
                         tr("there is none of that name in namespace {}", cycle.pod.ns));
  }
  return std::nullopt;
}

std::unique_ptr<Filter> refusing(const CycleState& cycle, Failure refusal) {
  auto filter = std::make_unique<Refusing>(cycle);
  filter->refusal = std::move(refusal);
  return filter;
}

Failure claim_failure(const Pod& pod, const std::string& claim, std::string reason, std::string found) {
  return {.reason = std::move(reason),
          .evidence = {.wanted = tr("needs the claim {}", claim),
                       .found = std::move(found),
                       .blame = {fmt::format("PersistentVolumeClaim {}/{}", pod.ns, claim)},
                       .field = "spec.volumes"},
          .retry_on = cluster_event::storage_changed};
}

}  // namespace berth
