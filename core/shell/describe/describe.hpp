#pragma once

#include <string>

#include "cluster/cluster.hpp"

namespace berth {

/// What `kubectl describe` prints for one object, with its events. It ends in one line break.
std::string describe(Cluster& cluster, const Object& object);

}  // namespace berth
