#pragma once

#include <vector>

#include "api/node.hpp"
#include "daemon/facts.hpp"
#include "node/event.hpp"

// What the agent's Node should look like. Nothing here talks to a server.
namespace berth::daemon {

/// Keeps real workloads off a node that cannot run them.
inline const Taint no_runtime{"berth/no-runtime", ""};

/// Whether the node has to have that taint, and does not.
bool lacks_no_runtime_taint(const Node& node, const Facts& facts);

struct StatusReport {
  Value status;
  /// For the transitions in it.
  std::vector<KubeletEvent> events = {};
};

/// The Node to create.
Value registration(const Facts& facts, Time now, std::vector<KubeletEvent>& events);

/// The node's status with all that the agent reports, and a fresh heartbeat.
StatusReport wanted_status(const Node& node, const Facts& facts, Time now);
/// Whether two statuses say the same, but for the times of their heartbeats.
bool says_the_same(Value status, Value other);

/// The taints that the findings alone call for.
std::vector<Taint> pressure_taints(const Facts& facts);
/// Everyone else's taints as they are, and the agent's as they should be.
std::vector<Taint> wanted_taints(const Node& node, const Facts& facts, Time now);

/// The labels that the node has to have and lacks, or null.
Value missing_labels(const Node& node, const Facts& facts);

/// "containerd://1.7.2" for a Node that a kubelet has written to, or else "".
std::string foreign_runtime(const Node& node);

}  // namespace berth::daemon
