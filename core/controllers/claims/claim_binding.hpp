#pragma once

#include <span>

#include "api/pod.hpp"
#include "api/storage.hpp"
#include "store/registry.hpp"

namespace berth {

/// Binds an unbound claim to the volume that it names, or to the best of `volumes`. A claim that
/// waits for its pod takes only a volume that is reserved for it. Returns whether it is now bound.
bool bind_claim(Registry& api, const Claim& claim, std::span<const Ptr<Volume>> volumes);

/// Plays the provisioner of the claim's class, if it has one that would act now.
bool provision(Registry& api, const Claim& claim);

/// Binds or provisions the pod's claims, once the scheduler has reserved a volume or a node for them.
void complete_reserved_claims(Registry& api, const Pod& pod);

/// The claim that a template, which has been given its name, asks for.
Value claim_from(const Template& claim, const std::string& ns, const Value& owner_references);

/// The claims of the pod's `ephemeral` volumes that do not exist yet.
std::vector<Value> missing_ephemeral_claims(const Pod& pod, const ObjectSet& objects);

}  // namespace berth
