#pragma once

#include <string>
#include <vector>

#include "advice/what_if/availability.hpp"
#include "advice/what_if/chronicle.hpp"

namespace berth::forecast {

/// A fork of a cluster, and the record of what happens to it.
class Run {
 public:
  /// `start` has to outlive it.
  explicit Run(const Cluster& start);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  /// The machine stops, without a word to the control plane.
  void lose_machine(const std::string& node);
  /// Lets time pass until nothing more will happen within a day.
  void come_to_rest();

  Cluster cluster;
  Time began;
  Chronicle chronicle;
  Availability availability;
  /// One sentence for each thing that keeps the action from ending.
  std::vector<std::string> hangs;
  /// When the last drain returned.
  std::optional<Time> drained;
  /// The workloads that the action itself changed.
  std::vector<Key> targets;
};

/// A cluster that is ready for an action, and what becomes of it with none.
class Baseline {
 public:
  /// Places the pending and missing pods, and lets them start. In a cluster at rest, no time passes.
  explicit Baseline(Cluster cluster);
  Baseline(const Baseline&) = delete;
  Baseline& operator=(const Baseline&) = delete;

  /// Where it comes to rest if it is left alone.
  const Cluster& left_alone() const { return control_ ? control_->cluster : start; }
  /// What happens on the way there.
  std::span<const Moment> under_way() const;
  /// Whether its subject fares no better if it is left alone.
  bool falls_as_low(const Standing& standing) const;

  Cluster start;
  /// What happened before the start.
  Chronicle preparation;

 private:
  bool has_pods_starting() const;

  /// Absent where nothing is under way.
  std::optional<Run> control_;
};

}  // namespace berth::forecast
