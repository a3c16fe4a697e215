#pragma once

#include <string>

#include "store/store.hpp"

namespace berth {

/// The pod that a person means by NAME, NAMESPACE/NAME or KIND/NAME. A workload stands for its first
/// pending pod, or else its first. With no namespace given, it is `default`, or else the only one
/// that has the name. Throws an Error that suggests a near name.
Ptr<Pod> find_pod(const Store& store, std::string name, std::string ns);

/// The kind that kubectl means by "deploy", "deployment" or "deployments.apps", or null.
const KindInfo* kind_called(std::string_view word);

/// The pods under a workload, through its ReplicaSets if it has any.
std::vector<Ptr<Pod>> pods_under(const Store& store, const Object& workload);

}  // namespace berth
