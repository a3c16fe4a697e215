#pragma once

#include <span>

#include "api/node.hpp"
#include "controllers/controller.hpp"
#include "node/event.hpp"
#include "node/pressure.hpp"

// A simulated kubelet's writes about its node.
namespace berth {

void record_events(World& world, const Object& about, std::vector<KubeletEvent> events);

/// Writes `json`, a version of `node`, with these findings as its conditions and the taints that are
/// the kubelet's to set. With `is_ready` it also says Ready. Returns the events of the transitions.
std::vector<KubeletEvent> report_status(World& world, const Node& node, Value json,
                                        std::span<const NodeCondition> findings, bool is_ready);

/// Creates or renews the Node's Lease, unless it is younger than `fresh_for`.
void renew_lease(World& world, const Node& node, Duration fresh_for = 0s);

}  // namespace berth
