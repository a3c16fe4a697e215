// An upgrade that replaces machines, as the clouds do it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "advice/what_if/draining.hpp"
#include "advice/what_if/what_if.hpp"
#include "cluster/node_groups/groups.hpp"

namespace berth::forecast {

struct Rollover {
  /// Each is a number, or a percentage of the group.
  Value surge = 0;
  Value max_unavailable = 0;
  Patience patience = {};
  /// As EKS does: it starts two nodes for each zone, cordons all the old ones, and drains `max_unavailable`
  /// at a time.
  bool surges_by_zone = false;
};

/// Absent for an upgrade in place. Throws Misworded.
std::optional<Rollover> rollover_of(const WhatIf& question);

/// Group by group. `count_one` is called as each node goes.
void replace_machines(Run& run, const std::vector<std::string>& nodes, const Rollover& rollover,
                      const std::function<void()>& count_one);

/// Says which labels do not come back.
std::vector<std::string> notes_on_replacing(const std::vector<std::string>& nodes, const Cluster& cluster);

/// Asks the cloud for the machines, and lets time pass until they have joined.
void start_machines(Run& run, NodeGroup group, const std::vector<Blueprint>& blueprints);

/// Ends the machines, which are drained, and deletes their Nodes.
void retire(Run& run, const std::vector<std::string>& nodes);

}  // namespace berth::forecast
