#pragma once

#include "cluster/cluster.hpp"

namespace berth::page {

/// The pods that wait for a node, as `PendingCause`s, the largest first.
Value pending_by_cause(Cluster& cluster);

}  // namespace berth::page
