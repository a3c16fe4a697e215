#pragma once

#include <memory>
#include <vector>

#include "controllers/controller.hpp"

namespace berth {

/// kube-controller-manager's controllers. With `required_during_execution`, also the one that
/// evicts by that kind of node affinity.
std::vector<std::unique_ptr<Controller>> make_controllers(bool required_during_execution);

}  // namespace berth
