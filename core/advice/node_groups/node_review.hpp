#pragma once

#include <string>
#include <vector>

#include "cluster/node_groups/scale_down.hpp"

namespace berth {

/// Whether one node can go, if it is the only one that does.
struct NodeReview {
  struct Obstacle {
    Blocker blocker;
    /// A command or a sentence. With it done, Berth no longer finds this blocker. Empty if it knows of none.
    std::string mend = {};
  };

  bool is_removable() const { return obstacles.empty(); }

  Ptr<Node> node;
  /// Null if it is in none.
  const NodeGroup* group;
  double utilization;
  std::vector<Obstacle> obstacles = {};
};

/// Leaves the sketch as it was.
NodeReview review_node(Sketch& sketch, const NodeGroups& groups, const Ptr<Node>& node);

}  // namespace berth
