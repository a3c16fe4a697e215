#pragma once

#include <string>

#include "controllers/controller.hpp"

namespace berth {

/// Deletes the dependents of an owner that has gone. Those that have another owner only lose this one.
/// It stops if the turn is over, and a later call goes on.
void collect_dependents(World& world, const std::string& owner_uid,
                        DeleteOptions::Propagation propagation = DeleteOptions::Propagation::Background);

}  // namespace berth
