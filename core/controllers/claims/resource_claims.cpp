#include "controllers/claims/resource_claims.hpp"

#include <fmt/core.h>

#include "api/devices/resource_claim.hpp"
#include "base/error.hpp"

namespace berth {
namespace {

Value claim_from_template(const Object& pattern, const Pod::DeviceUse& use, const Pod& pod) {
  const Template written(pattern.json["spec"]);
  Value annotations = written.annotations;
  annotations.set("resource.kubernetes.io/pod-claim-name", use.name);
  const Value owner{{"apiVersion", "v1"}, {"blockOwnerDeletion", true}, {"controller", true},
                    {"kind", "Pod"},      {"name", pod.name},           {"uid", pod.uid}};
  return {{"apiVersion", info(Kind::ResourceClaim).api_version},
          {"kind", "ResourceClaim"},
          {"metadata",
           {{"annotations", annotations},
            {"generateName", fmt::format("{}-{}-", pod.name, use.name)},
            {"labels", written.labels},
            {"namespace", pod.ns},
            {"ownerReferences", Value::array({owner})}}},
          {"spec", written.spec}};
}

}  // namespace

Ptr<Pod> make_resource_claims(Registry& api, Ptr<Pod> pod) {
  for (const Pod::DeviceUse& use : pod->device_uses()) {
    if (use.template_name.empty() || api.objects().find<ResourceClaim>(pod->ns, use.claim_name)) continue;
    const ObjectPtr pattern = api.objects().find(Kind::ResourceClaimTemplate, pod->ns, use.template_name);
    if (!pattern) {
      throw Error(fmt::format(R"(PodResourceClaim {}: resource claim template "{}": not found)", use.name,
                              use.template_name),
                  Error::Reason::NotFound);
    }
    const ObjectPtr claim = api.create(Kind::ResourceClaim, claim_from_template(*pattern, use, *pod));
    Value status = pod->json["status"];
    std::vector<Value>& made = status.edit("resourceClaimStatuses").edit_items();
    std::erase_if(made, [&](const Value& entry) { return entry["name"].text() == use.name; });
    made.push_back({{"name", use.name}, {"resourceClaimName", claim->name}});
    pod = as<Pod>(api.write_status(*pod, std::move(status)));
  }
  return pod;
}

}  // namespace berth
