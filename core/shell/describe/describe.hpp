#pragma once

#include <string>

#include "cluster/cluster.hpp"

namespace berth {

/// What `kubectl describe` prints for one object, with its events. It ends in one line break.
std::string describe(const ObjectSet& objects, const Object& object, Time now);

inline std::string describe(Cluster& cluster, const Object& object) {
  return describe(cluster.objects(), object, cluster.now());
}

}  // namespace berth
