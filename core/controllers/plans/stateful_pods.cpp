#include "controllers/plans/stateful_pods.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "controllers/claims/claim_binding.hpp"
#include "controllers/plans/pod_template.hpp"

namespace berth {
namespace {

std::string claim_name(const StatefulSet& set, const Template& claim_template, std::int64_t ordinal) {
  return fmt::format("{}-{}-{}", claim_template.name, set.name, ordinal);
}

}  // namespace

std::optional<std::int64_t> ordinal_of(const Object& pod, const StatefulSet& set) {
  const auto dash = pod.name.rfind('-');
  if (dash != set.name.size() || !pod.name.starts_with(set.name)) return std::nullopt;
  return parse_integer(std::string_view(pod.name).substr(dash + 1));
}

Value stateful_pod(const StatefulSet& set, const Value& pod_template, const std::string& revision,
                   std::int64_t ordinal) {
  const std::string name = fmt::format("{}-{}", set.name, ordinal);
  Value pod = pod_from_template(set, pod_template);
  pod.edit("metadata").set("name", name);
  Value& labels = pod.edit("metadata").edit("labels");
  labels.set("apps.kubernetes.io/pod-index", std::to_string(ordinal));
  labels.set(revision_hash_label, revision);
  labels.set("statefulset.kubernetes.io/pod-name", name);

  Value& spec = pod.edit("spec");
  spec.set("hostname", name);
  if (!set.service_name.empty()) spec.set("subdomain", set.service_name);
  Value volumes;
  for (const Template& claim : set.claim_templates) {
    volumes.push(
        {{"name", claim.name}, {"persistentVolumeClaim", {{"claimName", claim_name(set, claim, ordinal)}}}});
  }
  for (const Value& volume : spec["volumes"].items()) {
    if (volumes.item_with("name", volume["name"].text()).is_null()) volumes.push(volume);
  }
  if (!volumes.empty()) spec.set("volumes", std::move(volumes));
  return pod;
}

std::vector<Template> stateful_claims(const StatefulSet& set, std::int64_t ordinal) {
  return map_to(set.claim_templates, [&](Template claim) {
    claim.name = claim_name(set, claim, ordinal);
    for (const auto& [key, value] : set.match_labels.members()) claim.labels.set(key, value);
    return claim;
  });
}

Value stateful_claim(const StatefulSet& set, const Template& claim) {
  return claim_from(claim, set.ns, set.deletes_claims_when_deleted ? controlled_by(set) : Value());
}

}  // namespace berth
