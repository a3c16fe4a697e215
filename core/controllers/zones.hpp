#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>

#include "api/node.hpp"

namespace berth {

/// Paces the NoExecute tainting of failed nodes, zone by zone. When many nodes seem to fail at once,
/// the fault is more likely the network's, and moving their pods would only do harm.
class Zones {
 public:
  static std::string zone_of(const Node& node);

  /// `change` is 1 for a version of a node that has come, and -1 for one that has gone.
  void count(const Node& node, int change);
  bool is_every_node_down() const { return nodes_ > 0 && down_ == nodes_; }

  void enqueue(const Node& node);
  void dequeue(const Node& node);
  /// When the zone's next node is due. Absent if none waits, or the zone's evictions are halted.
  std::optional<Time> next_turn(const std::string& zone) const;
  std::string take(const std::string& zone, Time now);

 private:
  struct Zone {
    int nodes = 0;
    int down = 0;
    std::deque<std::string> waiting;
    std::optional<Time> last_taken;
  };

  std::map<std::string, Zone> zones_;
  int nodes_ = 0;
  int down_ = 0;
};

}  // namespace berth
