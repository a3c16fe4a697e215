#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "api/pod.hpp"
#include "scheduler/cluster_event.hpp"
#include "scheduler/queueing_hint.hpp"
#include "scheduler/verdict.hpp"

namespace berth {

/// The pods that wait for a node. Each is active, and will be tried, or unschedulable, and waits for an event
/// that could change the answer. There is no back-off, since an attempt takes no time.
///
/// An active entry may be stale: its pod may have gone, have a node, or have an earlier entry that has made
/// it unschedulable. Whoever pops an entry checks. A pod has at most one unschedulable entry, and that one is
/// removed as soon as the pod changes.
///
/// A hint saves work, and leaves the order alone. So a pod that it spares a try still gets the position that
/// the event gives it. The queue passes over it there, unless a later change may help it first.
/// A try also decides which events give a pod its next position. So no pod is spared where a witness of its
/// last decision has changed.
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
  void add(const Pod& pod, std::uint64_t lane = 0);
  bool has_active() const { return !active_.empty(); }
  /// These two need an active pod.
  const Key& peek() const { return active_.begin()->second; }
  Entry pop();
  /// Gives a pod the place that it had.
  void put_back(Entry entry) { active_.emplace(entry.position, std::move(entry.pod)); }

  /// With `pod`, a QueueingHint can spare it a try. Without, only a hint that helps no pod does.
  void add_unschedulable(Entry entry, const Decision& decision, Ptr<Pod> pod);
  void remove_unschedulable(const Pod& pod);
  bool has_unschedulable() const { return !slots_by_key_.empty(); }
  bool is_unschedulable(const Key& pod) const { return slots_by_key_.contains(pod); }
  /// Makes the pods active that wait for any of `events`, but for those that `hint` spares.
  void move_to_active(ClusterEvents events, const std::optional<QueueingHint>& hint);

  /// Whether any pod has a position in the queue, spared or not.
  bool has_turns_left() const { return has_active() || first_spared_; }
  /// The first such pod, or null. It may have to look at every unschedulable pod.
  const Key* next_in_turn() const;
  /// Passes over the spared pods that are ahead of every active one.
  void pass_over_spared();

 private:
  /// A place in `waiting_`.
  using Slot = int;

  struct Waiting {
    Position position;
    ClusterEvents retry_on;
    /// An event has given it a position, which the queue has yet to reach. Between calls, a hint spares it.
    bool has_turn;
    Ptr<Pod> pod;
    Key key;
    std::vector<std::uint64_t> anchors;
  };

  const Waiting* find_first_spared() const;
  void give_turns(ClusterEvents events);
  std::vector<Slot> apply_hint(ClusterEvents events, const std::optional<QueueingHint>& hint);
  void activate(const std::vector<Slot>& slots);
  void forget(Slot slot);
  std::vector<Slot>::const_iterator place_of(Position position) const;

  std::map<Position, Key> active_;
  std::int64_t arrivals_ = 0;

  /// The unschedulable pods, but for what is left in `free_slots_`. The next three index the same pods.
  std::vector<Waiting> waiting_;
  std::vector<Slot> free_slots_;
  std::map<Key, Slot> slots_by_key_;
  std::vector<Slot> slots_by_arrival_;
  /// By the anchors that they watch.
  std::map<std::uint64_t, std::set<Slot>> slots_by_anchor_;
  /// It holds every event that a pod with no turn waits for, and may hold more. So most changes to the
  /// cluster need no look at any pod.
  ClusterEvents awaited_ = 0;
  /// No spared pod is ahead of it. It is absent only if there is none.
  std::optional<Position> first_spared_;
};

}  // namespace berth
