#include "input/rollout_history.hpp"

#include "api/workload.hpp"

namespace berth {
namespace {

/// Labels are left out, since a ReplicaSet's have its hash among them.
bool templates_differ(const Value& left, const Value& right) {
  return left["spec"] != right["spec"] || left["metadata"]["annotations"] != right["metadata"]["annotations"];
}

}  // namespace

void RolloutHistory::note(Kind kind, const Value& object) {
  const Value& metadata = object["metadata"];
  for (const Value& owner : metadata["ownerReferences"].items()) in_use_.insert(owner["uid"].text());
  if (kind == Kind::Pod) in_use_.insert(metadata["labels"][template_hash_label].text());
  if (kind == Kind::Deployment) deployments_.emplace(metadata["uid"].text(), object);
  if (kind == Kind::ResourceQuota && object["spec"]["hard"].has("count/replicasets.apps"))
    is_counted_by_a_quota_ = true;
}

bool RolloutHistory::includes(Kind kind, const Value& object) const {
  if (kind != Kind::ReplicaSet || is_counted_by_a_quota_) return false;
  const Value& metadata = object["metadata"];
  const auto owners = metadata["ownerReferences"].items();
  const bool is_empty = object["spec"]["replicas"] == Value(0) && object["status"]["replicas"].integer() == 0;
  if (!is_empty || owners.size() != 1 || !owners.front()["controller"].boolean()) return false;

  const std::string& hash = metadata["labels"][template_hash_label].text();
  if (hash.empty() || in_use_.contains(hash) || in_use_.contains(metadata["uid"].text())) return false;
  const auto deployment = deployments_.find(owners.front()["uid"].text());
  if (deployment == deployments_.end()) return false;
  // A paused Deployment may scale up an old ReplicaSet.
  const Value& spec = deployment->second["spec"];
  return !spec["paused"].boolean() && templates_differ(spec["template"], object["spec"]["template"]);
}

}  // namespace berth
