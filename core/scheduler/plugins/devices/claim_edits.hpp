#pragma once

#include "scheduler/edit.hpp"

namespace berth {

/// Ways for a pod's unallocated claims to ask for less.
Edits ask_less_of_devices(const UnfitNode& unfit);

/// What the descriptions of those edits call a claim.
std::string name_of_claim(const std::string& claim);

}  // namespace berth
