#pragma once

#include <span>
#include <string>
#include <vector>

#include "api/taints.hpp"
#include "node/pressure.hpp"

// What an agent beside a real kubelet adds to its Node: conditions and taints under Berth's own names.
namespace berth {

/// Thresholds that come before a kubelet's, with margins so that nothing flaps.
EvictionSettings early_warning_defaults();

/// "BerthMemoryPressure".
std::string early_warning_type(Pressure pressure);
/// Writes a condition for each finding, with a fresh heartbeat, and removes those that have none.
void post_early_warnings(Value& status, std::span<const Finding> findings, Time now);

std::vector<Taint> early_warning_taints(std::span<const Finding> findings, Effect effect);
/// Whether `early_warning_taints` could have given it.
bool is_early_warning(const Taint& taint);

}  // namespace berth
