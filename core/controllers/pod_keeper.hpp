#pragma once

#include <map>
#include <string>
#include <vector>

#include "api/workload.hpp"
#include "controllers/controller.hpp"

namespace berth {

/// What the controllers that make pods have in common: finding, creating and deleting a workload's
/// pods, and stopping when that leads nowhere.
class PodKeeper {
 public:
  /// `source` is the controller's name in events.
  PodKeeper(Kind kind, std::string_view source) : kind_(kind), source_(source) {}

  /// Puts on the queue the workloads that the change may concern.
  void observe(const World& world, const Change& change, WorkQueue& queue);

  /// Null if the turn is over, or the workload has stalled: the pod was refused, or pods are lost as fast as
  /// they are made. `wanted` is how many the workload should have. The new pod shares what it can with
  /// `sibling`, or else with the latest that was made.
  Ptr<Pod> create(World& world, const Workload& workload, Value pod, std::int64_t wanted,
                  const Pod* sibling = nullptr);
  void remove(World& world, const Workload& workload, const Pod& pod) const;
  /// Writes the workload's status. That is no reason to look at it again.
  void report(World& world, const Workload& workload, Value status);

  /// The API server has refused something that the workload needs.
  void stall(World& world, const Workload& workload, std::string cause);
  /// Why it has stalled, or "". It starts again on any change that might help.
  std::string stall_of(const Workload& workload) const;

  void record(World& world, const Workload& workload, std::string_view reason, std::string message) const {
    world.record(workload, {Event::Type::Normal, reason, std::move(message), source_});
  }

 private:
  void give_up(World& world, const Workload& workload, std::string cause);

  Kind kind_;
  std::string_view source_;
  /// Why each has stalled. Those that were refused are among them.
  std::map<Key, std::string> stalled_;
  std::set<Key> refused_;
  /// How many pods each workload has lost to their own limit on disk use, since its spec last changed.
  std::map<Key, std::int64_t> outgrown_;
  /// How many pods each workload has made at the instant `counted_at_`.
  std::map<Key, std::int64_t> made_;
  Time counted_at_;
  /// How many of them were lost before they ran. These go on counting for as long as a server is behind.
  std::map<Key, std::int64_t> lost_;
  Ptr<Pod> latest_;
  /// The store's version after the last `report`.
  std::int64_t reported_ = -1;
};

/// Whether the API server may now admit a pod that it has refused.
bool may_end_a_refusal(const Change& change);

/// Counts a workload's ready pods, and those that have been so for `minReadySeconds`.
class ReadyTally {
 public:
  ReadyTally(const Workload& workload, Time now);

  bool includes(const Pod& pod) const { return pod.ready && !pod.deleted && available_at(pod) <= now_; }
  void count(const Pod& pod);
  /// Has the workload looked at again when the next pod becomes available.
  void set_timer(WorkQueue& queue, const Workload& workload) const;

  std::int64_t ready = 0;
  std::int64_t available = 0;

 private:
  Time available_at(const Pod& pod) const;

  Duration wait_;
  Time now_;
  Time next_ = Time::max();
};

/// When the pod's Ready condition last changed.
Time ready_since(const Pod& pod);

/// Sets a count in a status. As in Kubernetes' JSON, an optional one is left out when it is 0.
void set_count(Value& status, std::string_view key, std::int64_t count);

}  // namespace berth
