#pragma once

#include "api/pod.hpp"
#include "store/registry.hpp"

namespace berth {

/// Makes the claims that a pod lacks from their templates, and names them in its status. Returns the pod as
/// it then is. Throws Error if a template is missing or the API server refuses a claim.
Ptr<Pod> make_resource_claims(Registry& api, Ptr<Pod> pod);

}  // namespace berth
