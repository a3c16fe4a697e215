#include "scheduler/queue.hpp"

namespace berth {

SchedulingQueue::Entry SchedulingQueue::pop() {
  auto head = active_.extract(active_.begin());
  return {head.key(), std::move(head.mapped())};
}

void SchedulingQueue::add_unschedulable(Entry entry, ClusterEvents retry_on, Ptr<Pod> pod) {
  if (is_unschedulable(entry.pod)) return;
  for (const std::uint64_t anchor : anchors_counted_by(pod.get())) by_anchor_[anchor].insert(entry.pod);
  unschedulable_.emplace(std::move(entry.pod), Waiting{entry.position, retry_on, std::move(pod)});
  awaited_ |= retry_on;
}

void SchedulingQueue::remove_unschedulable(const Pod& pod) {
  if (has_unschedulable() && is_unschedulable(pod)) forget(pod);
}

bool SchedulingQueue::move_to_active(ClusterEvents events) {
  if ((awaited_ & events) == 0) return false;
  awaited_ = 0;
  std::map<Position, Key> woken;
  for (const auto& [pod, waiting] : unschedulable_) {
    if ((waiting.retry_on & events) != 0) {
      woken.emplace(waiting.position, pod);
    } else {
      awaited_ |= waiting.retry_on;
    }
  }
  return activate_in_order(std::move(woken));
}

bool SchedulingQueue::move_to_active(ClusterEvents events, const QueueingHint& hint) {
  if ((awaited_ & events) == 0) return false;
  std::map<Position, Key> woken;
  for (const std::uint64_t anchor : hint.anchors) {
    const auto counting = by_anchor_.find(anchor);
    if (counting == by_anchor_.end()) continue;
    for (const Key& pod : counting->second) {
      const Waiting& waiting = unschedulable_.at(pod);
      if ((waiting.retry_on & events) != 0) woken.emplace(waiting.position, pod);
    }
  }
  if (hint.may_help) {
    for (auto& [pod, waiting] : unschedulable_) {
      if ((waiting.retry_on & events) == 0) continue;
      if (!waiting.pod || hint.may_help(*waiting.pod)) {
        woken.emplace(waiting.position, pod);
        continue;
      }
      // A pod has to wait for every event that could place it. The try that it is spared might have found
      // that only the pods on this node are in its way now.
      waiting.retry_on |= cluster_event::pod_left;
      awaited_ |= cluster_event::pod_left;
    }
  }
  return activate_in_order(std::move(woken));
}

/// They go behind their equals, so that a run of arrivals does not retry them after each one.
bool SchedulingQueue::activate_in_order(std::map<Position, Key> woken) {
  for (auto& [position, pod] : woken) {
    forget(pod);
    activate(std::move(pod), position.priority, position.lane);
  }
  return !woken.empty();
}

void SchedulingQueue::forget(const Key& pod) {
  const Waiting waiting = std::move(unschedulable_.extract(pod).mapped());
  for (const std::uint64_t anchor : anchors_counted_by(waiting.pod.get())) {
    by_anchor_[anchor].erase(pod);
    if (by_anchor_[anchor].empty()) by_anchor_.erase(anchor);
  }
}

void SchedulingQueue::activate(Key pod, std::int32_t priority, std::uint64_t lane) {
  ++arrivals_;
  // Pods of one priority come in runs, so the end is the likely place.
  active_.emplace_hint(active_.end(), Position{priority, lane, arrivals_}, std::move(pod));
}

}  // namespace berth
