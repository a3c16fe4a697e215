#pragma once

#include <vector>

#include "api/object_set.hpp"
#include "api/pod.hpp"
#include "api/storage.hpp"

namespace berth {

/// How a claim that waited for its pod is served on the pod's node.
struct ClaimPlan {
  Ptr<Claim> claim;
  /// Null if a volume has to be provisioned.
  Ptr<Volume> volume;
};

/// The bindings that placing `pod` on `node` commits the cluster to.
std::vector<ClaimPlan> plan_claims(const Pod& pod, const Object& node, const ObjectSet& objects);

}  // namespace berth
