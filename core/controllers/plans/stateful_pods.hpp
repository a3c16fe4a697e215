#pragma once

#include <optional>
#include <vector>

#include "api/pod.hpp"
#include "api/workload.hpp"

namespace berth {

/// The ordinals that a StatefulSet should have run from this one, for `replicas`.
std::int64_t first_ordinal(const Workload& set);
/// Absent for a pod whose name is not the set's and a number.
std::optional<std::int64_t> ordinal_of(const Object& pod, const Workload& set);

/// The pod with this ordinal: its name, host name and claims never change.
Value stateful_pod(const Workload& set, const Value& pod_template, const std::string& revision,
                   std::int64_t ordinal);
std::vector<Value> stateful_claims(const Workload& set, std::int64_t ordinal);

}  // namespace berth
