#include "controllers/plans/stateful_pods.hpp"

#include <fmt/core.h>

#include "api/lists.hpp"
#include "api/text.hpp"
#include "controllers/plans/pod_template.hpp"

namespace berth {
namespace {

std::string claim_name(const Workload& set, const Value& claim_template, std::int64_t ordinal) {
  return fmt::format("{}-{}-{}", claim_template["metadata"]["name"].text(), set.name, ordinal);
}

}  // namespace

std::int64_t first_ordinal(const Workload& set) { return set.json["spec"]["ordinals"]["start"].integer(); }

std::optional<std::int64_t> ordinal_of(const Object& pod, const Workload& set) {
  const auto dash = pod.name.rfind('-');
  if (dash != set.name.size() || !pod.name.starts_with(set.name)) return std::nullopt;
  return parse_integer(std::string_view(pod.name).substr(dash + 1));
}

Value stateful_pod(const Workload& set, const Value& pod_template, const std::string& revision,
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
  if (const Value& service = set.json["spec"]["serviceName"]; !service.empty())
    spec.set("subdomain", service);
  Value volumes;
  for (const Value& claim : set.json["spec"]["volumeClaimTemplates"].items()) {
    volumes.push({{"name", claim["metadata"]["name"]},
                  {"persistentVolumeClaim", {{"claimName", claim_name(set, claim, ordinal)}}}});
  }
  for (const Value& volume : spec["volumes"].items()) {
    if (volumes.item_with("name", volume["name"].text()).is_null()) volumes.push(volume);
  }
  if (!volumes.empty()) spec.set("volumes", std::move(volumes));
  return pod;
}

std::vector<Value> stateful_claims(const Workload& set, std::int64_t ordinal) {
  const Value& spec = set.json["spec"];
  const bool goes_with_set = spec["persistentVolumeClaimRetentionPolicy"]["whenDeleted"].text() == "Delete";
  return map_to(spec["volumeClaimTemplates"].items(), [&](const Value& claim) {
    Labels labels = claim["metadata"]["labels"];
    for (const auto& [key, value] : spec["selector"]["matchLabels"].members()) labels.set(key, value);
    return Value{{"apiVersion", "v1"},
                 {"kind", "PersistentVolumeClaim"},
                 {"metadata",
                  {{"annotations", claim["metadata"]["annotations"]},
                   {"labels", labels},
                   {"name", claim_name(set, claim, ordinal)},
                   {"namespace", set.ns},
                   {"ownerReferences", goes_with_set ? controlled_by(set) : Value()}}},
                 {"spec", claim["spec"]}};
  });
}

}  // namespace berth
