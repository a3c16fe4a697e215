#pragma once

#include <cstdint>

#include "api/workload.hpp"

namespace berth {

/// Whether a Deployment replaces its pods a few at a time, and not all at once.
bool is_rolling(const Workload& deployment);
/// How far above its replicas a Deployment's rollout may go.
std::int64_t max_surge(const Workload& deployment);
/// How far below them it may dip.
std::int64_t max_unavailable(const Workload& deployment);

}  // namespace berth
