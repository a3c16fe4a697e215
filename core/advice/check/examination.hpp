#pragma once

#include <set>

#include "advice/what_if/points.hpp"

namespace berth::forecast {

/// All that `check` tries on one cluster: it leaves it alone, drains each node, fails each node and each
/// zone, and takes the autoscalers to their maximum.
struct Examination {
  /// Of several seeds, it takes the one that `policy` likes least.
  Examination(const Baseline& baseline, const Policy& policy, const Workers& workers);

  /// One for each rule and object.
  Findings findings;
  gaps::Finder finder;
  std::int64_t pending_pods = 0;
  /// The points at which a drain or a failure ends badly, as "node n1" and "zone a".
  std::set<std::string> undrainable;
  std::set<std::string> fatal;
};

/// Names a harm's rule after the area in which it was found: "drain-hangs".
void file_under(Finding::Area area, Finding& harm);

}  // namespace berth::forecast
