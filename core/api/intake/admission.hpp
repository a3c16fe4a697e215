#pragma once

#include "api/object_set.hpp"

// What the API server does between decoding an object and storing it. The caller has already set
// the name, the namespace and, if it wants them, the uid and the creation time. A refusal is an
// Error whose reason is Invalid or Forbidden, in Kubernetes' words.
namespace berth {

/// Defaults, admission, the first status and generation, and validation. `cluster` is read for
/// LimitRanges and for priority, runtime and storage classes. A Job needs its uid.
Value admit_create(Kind kind, Value object, const ObjectSet& cluster);

/// The same for a new version of `old`, whose immutable fields must not change. The status stays as
/// it was, and the generation rises if the spec changed.
Value admit_update(Kind kind, Value object, const Object& old, const ObjectSet& cluster);

/// system-node-critical and system-cluster-critical. Pods may name them in any cluster.
std::span<const Value> system_priority_classes();

}  // namespace berth
