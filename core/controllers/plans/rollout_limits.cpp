#include "controllers/plans/rollout_limits.hpp"

#include <algorithm>

namespace berth {

bool is_rolling(const Workload& deployment) {
  return deployment.json["spec"]["strategy"]["type"].text() != "Recreate";
}

std::int64_t max_surge(const Workload& deployment) {
  return number_or_percent(deployment.json["spec"]["strategy"]["rollingUpdate"]["maxSurge"],
                           deployment.replicas, Rounding::Up);
}

std::int64_t max_unavailable(const Workload& deployment) {
  if (!is_rolling(deployment)) return 0;
  const std::int64_t most =
      number_or_percent(deployment.json["spec"]["strategy"]["rollingUpdate"]["maxUnavailable"],
                        deployment.replicas, Rounding::Down);
  // If both round to 0, nothing could ever move.
  return std::min(most == 0 && max_surge(deployment) == 0 ? 1 : most, deployment.replicas);
}

}  // namespace berth
