#pragma once

#include "advice/what_if/actions.hpp"

namespace berth::forecast {

/// Warnings on what a change does as it says, but may not be meant to: it stops a workload, deletes one or
/// its budget, or goes to another namespace than the one that has its objects. `before` is the cluster
/// without it.
Findings surprises_in(const Manifests& manifests, const Cluster& before);

}  // namespace berth::forecast
