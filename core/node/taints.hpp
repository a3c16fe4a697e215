#pragma once

#include <string_view>
#include <vector>

#include "api/taints.hpp"

namespace berth {

/// Keeps new pods off a node whose kubelet cannot take one of its readings.
inline constexpr std::string_view unreadable_taint = "berth/unreadable";

/// By key and effect, which is what tells a node's taints apart.
bool has_taint(std::span<const Taint> taints, const Taint& taint);

/// The NoSchedule taints that the control plane derives from a Node's `status.conditions`.
std::vector<Taint> taints_for_conditions(const Value& conditions);
/// Whether `taints_for_conditions` could have given it, so that it goes when its condition does.
bool follows_a_condition(const Taint& taint);

}  // namespace berth
