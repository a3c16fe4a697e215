#pragma once

#include "advice/answer.hpp"
#include "daemon/facts.hpp"

// The facts, for a person and for Prometheus.
namespace berth::daemon {

/// "DiskPressure", or "BerthDiskPressure" beside a kubelet.
std::string type_of(const NodeCondition& finding, const Settings& settings);

/// Readings, thresholds, conditions and taints. The answer is yes if no taint would follow.
Answer report(const Facts& facts);

std::string metrics(const Facts& facts);

}  // namespace berth::daemon
