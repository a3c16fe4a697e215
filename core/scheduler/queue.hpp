#pragma once

#include <cstdint>
#include <map>
#include <set>

#include "api/pod.hpp"
#include "scheduler/cluster_event.hpp"
#include "scheduler/queueing_hint.hpp"

namespace berth {

/// The pods that wait for a node. Each is active, and will be tried, or unschedulable, and waits for an event
/// that could change the answer. There is no back-off, since an attempt takes no time.
///
/// An active entry may be stale: its pod may have gone, have a node, or have an earlier entry that has made
/// it unschedulable. Whoever pops an entry checks. A pod has at most one unschedulable entry, and that one is
/// removed as soon as the pod changes.
class SchedulingQueue {
 public:
  /// PrioritySort: the higher priority goes first, and of equals the one that came first.
  struct Position {
    friend bool operator<(Position left, Position right) {
      if (left.priority != right.priority) return left.priority > right.priority;
      return left.lane != right.lane ? left.lane < right.lane : left.arrival < right.arrival;
    }

    std::int32_t priority;
    /// Pods that are made at one instant race to the queue, and a lower lane wins.
    std::uint64_t lane;
    std::int64_t arrival;
  };

  struct Entry {
    Position position;
    Key pod;
  };

  /// It goes behind the active pods of its priority and lane.
  void add(const Pod& pod, std::uint64_t lane = 0) { activate(pod, pod.spec->priority, lane); }
  bool has_active() const { return !active_.empty(); }
  /// These two need an active pod.
  const Key& peek() const { return active_.begin()->second; }
  Entry pop();
  /// Gives a pod the place that it had.
  void put_back(Entry entry) { active_.emplace(entry.position, std::move(entry.pod)); }

  /// With `pod`, a QueueingHint can spare it a try. Without, every one of the events wakes it.
  void add_unschedulable(Entry entry, ClusterEvents retry_on, Ptr<Pod> pod = {});
  void remove_unschedulable(const Pod& pod);
  bool has_unschedulable() const { return !unschedulable_.empty(); }
  bool is_unschedulable(const Key& pod) const { return unschedulable_.contains(pod); }
  /// Makes the pods active that wait for any of `events`. Returns whether there were any.
  bool move_to_active(ClusterEvents events);
  /// The same for only those that the change may help.
  bool move_to_active(ClusterEvents events, const QueueingHint& hint);

 private:
  struct Waiting {
    Position position;
    ClusterEvents retry_on;
    Ptr<Pod> pod;
  };

  bool activate_in_order(std::map<Position, Key> woken);
  void forget(const Key& pod);
  void activate(Key pod, std::int32_t priority, std::uint64_t lane);

  std::map<Position, Key> active_;
  std::map<Key, Waiting> unschedulable_;
  /// The same pods, by the anchors of the selectors with which they count other pods.
  std::map<std::uint64_t, std::set<Key>> by_anchor_;
  /// It holds every event that an unschedulable pod waits for, and may hold more. So most changes to the
  /// cluster need no look at any pod.
  ClusterEvents awaited_ = 0;
  std::int64_t arrivals_ = 0;
};

}  // namespace berth
