// Questions that try the same thing on every node and zone.
#pragma once

#include "advice/what_if/actions.hpp"
#include "advice/what_if/outcome.hpp"
#include "base/wording.hpp"

namespace berth::forecast {

/// A node or a zone.
struct Point {
  /// "node n1" or "zone a".
  std::string title() const { return (is_zone ? "zone " : "node ") + name; }
  /// The same for a reader.
  std::string name_in_words() const { return is_zone ? tr("zone {}", name) : tr("node {}", name); }

  std::string name;
  bool is_zone;
  std::vector<std::string> nodes;
};

/// The nodes that match, and then their zones.
std::vector<Point> points_in(const Cluster& cluster, const Selector& selector);

/// What comes of one run, as far as a worker can give it back.
struct RunResult {
  static RunResult of(const Outcome& outcome, Run& run);
  static RunResult from_records(const Workers::Records& records);
  Workers::Records records() const;
  /// Those of its gaps that leave its verdict open, or could make it worse.
  void count_gaps_in(gaps::Finder& finder) const;

  Verdict verdict = Verdict::Safe;
  Findings harms = {};
  /// Those that count.
  std::vector<Gap> gaps = {};
  /// Compared in this order: what is gone for good, pods that stay missing, and seconds of outage.
  std::array<std::int64_t, 3> damage = {};
};

/// Under the baseline's seed.
RunResult failure_at(const Point& point, const Baseline& baseline);

/// One for each point, in their order. Each harm names its point.
std::vector<RunResult> run_at_each(std::span<const Point> points, const Workers& workers,
                                   const std::function<RunResult(const Point&)>& run_at);

/// One finding for each rule and object: the worst, with the nodes and zones of them all.
Findings harms_across(std::span<const RunResult> results);

}  // namespace berth::forecast
