#pragma once

#include <set>
#include <string>

#include "cluster/cluster.hpp"

namespace berth::forecast {

/// What keeps a workload from having its pods.
struct WhyShort {
  enum class Is : std::uint8_t {
    Pending,
    Refused,
    DiskAttached,
    Terminating,
    NeverEvicted,
    NotReady,
    Failing
  };

  Is is;
  std::string text;
  /// The first of those that stay Pending, if that is it.
  Ptr<Pod> pending = {};
};

/// A workload, or an operator's resource, that ends with fewer pods than it wants.
struct Shortfall {
  ObjectPtr workload;
  std::int64_t missing;
  WhyShort why;
};

std::string say_shortfall(const Shortfall& shortfall);

/// A cluster that has come to rest.
struct Ending {
  /// How many pods the workload lacks. For an operator's resource, `start` tells how many it wants.
  std::int64_t missing_from(const Object& workload, const Cluster& start) const;
  WhyShort why_short(const Object& workload) const;

  const Cluster& cluster;
  const std::set<std::string>& lost_machines;
};

/// How many pods still wait to be replaced from the newest template.
std::int64_t outdated_in(const Workload& workload);

/// What the API server has refused to the workload, or to its ReplicaSets. Null if nothing.
const Refusal* refusal_to(const Object& workload, const Cluster& cluster);

}  // namespace berth::forecast
