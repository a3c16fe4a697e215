#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "api/budget.hpp"
#include "cluster/cluster.hpp"

namespace berth::forecast {

/// How many of the pods of a workload, or of a budget, were serving over time.
struct ReadyCount {
  bool is_below() const { return now < floor; }
  bool is_of_a_budget() const { return subject->kind == Kind::PodDisruptionBudget; }

  /// Its latest version.
  ObjectPtr subject;
  std::int64_t at_first;
  std::int64_t now;
  std::int64_t lowest;
  /// One pod for a workload, and what it asks to be healthy for a budget. Never more than there was at first.
  std::int64_t floor;
  /// How long it has been below that, up to `since`.
  Duration time_below;
  Time since;
  /// Each time at which `now` changed, and what it became.
  std::vector<std::pair<Time, std::int64_t>> steps;
  /// For a workload, the first that covers its pods. It may be null.
  Ptr<Budget> budget;
};

/// Keeps a ReadyCount for each workload and budget that a change touches.
class Availability {
 public:
  explicit Availability(const Cluster& start) : start_(start) {}

  void observe(const Change& change, const Cluster& cluster);
  /// Its pods stop serving at once, though the API calls them ready until it notices.
  void lose_machine(const std::string& node, const Cluster& cluster);
  bool serves(const Pod& pod) const {
    return pod.ready && pod.active() && !lost_machines.contains(pod.node_name);
  }

  std::map<Key, ReadyCount> ready_counts;
  std::set<std::string> lost_machines;

 private:
  void count(const Pod& pod, int gain, const Cluster& cluster);
  ReadyCount& update(const ObjectPtr& subject, int gain, Time now);

  const Cluster& start_;
};

}  // namespace berth::forecast
