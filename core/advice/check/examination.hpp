#pragma once

#include <set>

#include "advice/what_if/points.hpp"

namespace berth::forecast {

/// Some nodes and zones, by name.
struct PointNames {
  void add(const Point& point);
  bool empty() const { return nodes.empty() && zones.empty(); }
  /// "node n1" and "zone a", the nodes first.
  Lines titles() const;

  std::set<std::string> nodes;
  std::set<std::string> zones;
};

/// What comes of all that `check` tries on one cluster.
struct Examination {
  gaps::Finder finder;
  std::int64_t pending_pods = 0;
  /// One for each rule and object.
  Findings findings = {};
  /// Where a drain ends badly. No zone is drained.
  PointNames undrainable = {};
  /// Where a failure does.
  PointNames unrecoverable = {};
};

/// Leaves the cluster alone, drains each node, fails each node and each zone, and takes the autoscalers to
/// their maximum. Of several seeds, it takes the one that `policy` likes least.
Examination examine(const Baseline& baseline, const Policy& policy, const Workers& workers);

/// Names a harm's rule after the area in which it was found: "drain-hangs".
void file_under(Finding::Area area, Finding& harm);

}  // namespace berth::forecast
