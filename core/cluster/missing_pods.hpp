#pragma once

#include <string>
#include <vector>

#include "store/registry.hpp"

namespace berth {

/// Creates at once every pod that the workloads lack, and returns them. It removes none, and starts
/// no rollout. A workload whose pods are refused gets a sentence in `refusals`.
std::vector<Ptr<Pod>> make_missing_pods(Registry& api, std::vector<std::string>& refusals);

/// Creates those of `claims` that do not exist, and binds or provisions them if they do not wait.
void make_claims(Registry& api, const std::vector<Value>& claims);

}  // namespace berth
