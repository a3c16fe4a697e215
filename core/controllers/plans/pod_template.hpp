#pragma once

#include <string>

#include "api/pod.hpp"
#include "api/workload.hpp"

// plans/ holds what a controller would make, as functions of objects alone.
namespace berth {

inline constexpr std::string_view revision_hash_label = "controller-revision-hash";

/// An `ownerReferences` list that makes `owner` the controller.
Value controlled_by(const Object& owner);
bool is_controlled_by(const Object& object, const Object& owner);

/// Whether two objects plainly have the same kind, owners and labels. It is quick, and may miss some that do.
inline bool are_replicas(const Object& one, const Object& other) {
  return one.kind == other.kind && one.owner_references.identity() == other.owner_references.identity() &&
         one.labels.identity() == other.labels.identity();
}

/// A pod with a `generateName`, from the workload's own template or from an earlier one.
Value pod_from_template(const Workload& owner);
Value pod_from_template(const Workload& owner, const Value& pod_template);

/// The suffix that names a template's ReplicaSet or revision. It is not the one that Kubernetes
/// would give, so templates are compared by content and never by hash.
std::string template_hash(const Value& pod_template, std::int64_t collisions = 0);
/// Whether two templates are equal, apart from the hash labels and `creationTimestamp`.
bool same_template(const Value& left, const Value& right);

/// The ReplicaSet for a Deployment's present template.
Value replica_set_for(const Workload& deployment, std::int64_t replicas);

}  // namespace berth
