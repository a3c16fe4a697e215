#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "api/taints.hpp"
#include "node/event.hpp"
#include "node/pressure.hpp"

// What a kubelet tells the API server about its node.
namespace berth {

inline constexpr std::string_view node_lease_namespace = "kube-node-lease";
inline constexpr Duration lease_renewal_period = 10s;

/// "MemoryPressure".
std::string_view condition_type(Pressure pressure);
/// "True", "False" or "Unknown".
std::string_view status_of(const NodeCondition& finding);

/// Whether a Node's conditions disagree with the findings. One that is absent counts as False.
bool contradicts(const Value& conditions, std::span<const NodeCondition> findings);
/// Both write a Node's status with a fresh heartbeat, and return an event for each transition.
std::vector<KubeletEvent> post_pressures(Value& status, std::string_view node_name,
                                         std::span<const NodeCondition> findings, Time now);
std::vector<KubeletEvent> post_ready(Value& status, std::string_view node_name, Time now);

/// The NoSchedule taints that no control plane derives, so that the kubelet sets them itself:
/// `out-of-disk`, `berth/io-pressure`, `berth/cpu-pressure` and `berth/unreadable`.
std::vector<Taint> own_taints(std::span<const NodeCondition> findings);
/// Whether `own_taints` could have given it.
bool is_own_taint(const Taint& taint);

/// Kubernetes' own labels, such as roles, which a node may not give itself.
bool is_reserved_label(std::string_view key);

/// The `spec` of a node's Lease.
Value lease_spec(std::string_view node_name, Time now);

}  // namespace berth
