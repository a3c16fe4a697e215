#include "scheduler/queue.hpp"

#include <algorithm>

namespace berth {

void SchedulingQueue::add(const Pod& pod, std::uint64_t lane) {
  ++arrivals_;
  // Pods of one priority come in runs, so the end is the likely place.
  active_.emplace_hint(active_.end(), Position{pod.spec->priority, lane, arrivals_}, pod);
}

SchedulingQueue::Entry SchedulingQueue::pop() {
  pass_over_spared();
  auto head = active_.extract(active_.begin());
  return {head.key(), std::move(head.mapped())};
}

void SchedulingQueue::add_unschedulable(Entry entry, const Decision& decision, Ptr<Pod> pod) {
  if (is_unschedulable(entry.pod)) return;
  auto anchors = anchors_watched_by(pod.get(), decision.witnesses);
  const Waiting waiting{entry.position, decision.retry_on,    false,
                        std::move(pod), std::move(entry.pod), std::move(anchors)};
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<Slot>(waiting_.size()));
    waiting_.push_back(waiting);
  }
  const Slot slot = free_slots_.back();
  free_slots_.pop_back();
  waiting_[slot] = waiting;
  slots_by_key_.emplace(waiting.key, slot);
  slots_by_arrival_.insert(place_of(waiting.position), slot);
  for (const std::uint64_t anchor : waiting.anchors) slots_by_anchor_[anchor].insert(slot);
  awaited_ |= waiting.retry_on;
}

void SchedulingQueue::remove_unschedulable(const Pod& pod) {
  if (has_unschedulable() && is_unschedulable(pod)) forget(slots_by_key_.at(pod));
}

void SchedulingQueue::move_to_active(ClusterEvents events, const std::optional<QueueingHint>& hint) {
  if ((awaited_ & events) != 0) give_turns(events);
  if (!first_spared_) return;
  activate(apply_hint(events, hint));
  if (!hint && !find_first_spared()) first_spared_.reset();
}

const SchedulingQueue::Waiting* SchedulingQueue::find_first_spared() const {
  const Waiting* first = nullptr;
  for (const Slot slot : slots_by_arrival_) {
    const Waiting& waiting = waiting_[slot];
    if (waiting.has_turn && (!first || waiting.position < first->position)) first = &waiting;
  }
  return first;
}

const Key* SchedulingQueue::next_in_turn() const {
  const Waiting* first = first_spared_ ? find_first_spared() : nullptr;
  if (has_active() && (!first || active_.begin()->first < first->position)) return &peek();
  return first ? &first->key : nullptr;
}

void SchedulingQueue::pass_over_spared() {
  const auto has_had_its_turn = [&](Position position) {
    return !has_active() || position < active_.begin()->first;
  };
  if (!first_spared_ || !has_had_its_turn(*first_spared_)) return;
  first_spared_.reset();
  for (const Slot slot : slots_by_arrival_) {
    Waiting& waiting = waiting_[slot];
    if (!waiting.has_turn) continue;
    if (has_had_its_turn(waiting.position)) {
      waiting.has_turn = false;
      awaited_ |= waiting.retry_on;
    } else {
      first_spared_ = std::min(waiting.position, first_spared_.value_or(waiting.position));
    }
  }
}

/// They go behind their equals, so that a run of arrivals does not retry them after each one.
void SchedulingQueue::give_turns(ClusterEvents events) {
  const auto stays = [&](Slot slot) {
    return waiting_[slot].has_turn || (waiting_[slot].retry_on & events) == 0;
  };
  const auto first_woken = std::stable_partition(slots_by_arrival_.begin(), slots_by_arrival_.end(), stays);
  for (auto slot = first_woken; slot != slots_by_arrival_.end(); ++slot) {
    Waiting& waiting = waiting_[*slot];
    waiting.position.arrival = ++arrivals_;
    waiting.has_turn = true;
    first_spared_ = std::min(waiting.position, first_spared_.value_or(waiting.position));
  }
  awaited_ &= ~events;
}

/// Returns the pods that it does not spare, of those that wait for `events`. One may be listed twice.
std::vector<SchedulingQueue::Slot> SchedulingQueue::apply_hint(ClusterEvents events,
                                                               const std::optional<QueueingHint>& hint) {
  std::vector<Slot> helped;
  for (const std::uint64_t anchor : hint ? hint->anchors : std::vector<std::uint64_t>()) {
    const auto counting = slots_by_anchor_.find(anchor);
    if (counting == slots_by_anchor_.end()) continue;
    for (const Slot slot : counting->second) {
      if ((waiting_[slot].retry_on & events) != 0) helped.push_back(slot);
    }
  }
  if (hint && !hint->may_help) return helped;
  for (const Slot slot : slots_by_arrival_) {
    Waiting& waiting = waiting_[slot];
    if ((waiting.retry_on & events) == 0) continue;
    if (!hint || !waiting.pod || hint->may_help(*waiting.pod)) {
      helped.push_back(slot);
    } else {
      // A pod has to wait for every event that could place it. The try that it is spared might have found
      // that only the pods on this node are in its way now.
      waiting.retry_on |= cluster_event::pod_left;
    }
  }
  return helped;
}

void SchedulingQueue::activate(const std::vector<Slot>& slots) {
  // From the end, where `slots_by_arrival_` loses one at no cost.
  for (auto slot = slots.rbegin(); slot != slots.rend(); ++slot) {
    // One that is listed twice is active already.
    if (!waiting_[*slot].has_turn) continue;
    active_.emplace(waiting_[*slot].position, waiting_[*slot].key);
    forget(*slot);
  }
}

void SchedulingQueue::forget(Slot slot) {
  Waiting& waiting = waiting_[slot];
  slots_by_key_.erase(waiting.key);
  slots_by_arrival_.erase(place_of(waiting.position));
  for (const std::uint64_t anchor : waiting.anchors) {
    slots_by_anchor_[anchor].erase(slot);
    if (slots_by_anchor_[anchor].empty()) slots_by_anchor_.erase(anchor);
  }
  waiting.has_turn = false;
  waiting.pod.reset();
  free_slots_.push_back(slot);
}

std::vector<SchedulingQueue::Slot>::const_iterator SchedulingQueue::place_of(Position position) const {
  const auto came_earlier = [&](Slot slot) { return waiting_[slot].position.arrival < position.arrival; };
  return std::partition_point(slots_by_arrival_.begin(), slots_by_arrival_.end(), came_earlier);
}

}  // namespace berth
