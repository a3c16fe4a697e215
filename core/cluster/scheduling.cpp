#include "cluster/scheduling.hpp"

#include <fmt/core.h>

#include "api/conditions.hpp"
#include "base/hash.hpp"
#include "controllers/binding.hpp"
#include "controllers/eviction.hpp"

namespace berth {
namespace {

/// The pods have a queue of their own, so the work queue has only these.
const Key next_pod{Kind::Pod, "", ""};
const Key retry_all{Kind::Node, "", ""};

/// How long Kubernetes leaves a pod untried when nothing happens that could help it.
constexpr Duration retry_period = 5min;

/// Whether the scheduler cannot tell the two apart.
bool are_twins(const Pod& pod, const Pod& other) {
  const auto is_plain = [](const Pod& each) {
    return each.owner && each.claims.empty() && !each.claims_devices && each.nominated_node.empty();
  };
  return pod.spec == other.spec && is_plain(pod) && is_plain(other) && pod.owner->uid == other.owner->uid &&
         pod.labels == other.labels;
}

/// A controller makes its own pods in order, and races with the others.
const std::string& racer_of(const Pod& pod) { return pod.owner ? pod.owner->name : pod.name; }

}  // namespace

void Scheduling::observe(const World& world, const Change& change) {
  scheduler.observe(world.objects(), change.before, change.after);
  race_seed_ = world.has_races ? world.api.seed : 0;
  if (change.kind() == Kind::Pod) observe_pod(as<Pod>(change.before), as<Pod>(change.after));
  if (!pods_.has_unschedulable()) return;
  const ClusterEvents events = events_in(change.before, change.after);
  if (events != 0) wake(events, hint_for(world, change, events));
  if ((events & cluster_event::message_outdated) != 0) retry_later(world);
}

void Scheduling::observe_pod(const Ptr<Pod>& before, const Ptr<Pod>& after) {
  const bool asks_otherwise =
      !before || !after || before->spec != after->spec || before->labels != after->labels;
  if (before && (asks_otherwise || !after->awaits_node())) pods_.remove_unschedulable(*before);
  if (!asks_otherwise || !after || !after->awaits_node() || !scheduler.takes(*after)) return;
  pods_.add(*after, race_seed_ == 0 ? 0 : stable_hash(racer_of(*after), race_seed_));
  queue.add(next_pod);
}

void Scheduling::restart_queue(std::span<const Ptr<Pod>> pending) {
  pods_ = {};
  for (const auto& pod : pending) observe_pod(nullptr, pod);
}

void Scheduling::wake(ClusterEvents events, const std::optional<QueueingHint>& hint) {
  pods_.move_to_active(events, hint);
  if (pods_.has_turns_left()) queue.add(next_pod);
}

std::optional<QueueingHint> Scheduling::hint_for(const World& world, const Change& change,
                                                 ClusterEvents events) const {
  if (!world.is_forecast || !scheduler.config().is_default) return std::nullopt;
  const auto pods_on = [&world](const Node& node) { return world.api.store.pods_on(node.name); };
  return QueueingHint::for_change(change.before, change.after, events, world.objects(), pods_on);
}

/// Kubernetes retries for ever. Here a retry follows only a change that could alter the message, so that a
/// cluster with pending pods still comes to rest.
void Scheduling::retry_later(const World& world) {
  if (!pods_.has_unschedulable() || has_retry_timer_) return;
  has_retry_timer_ = true;
  queue.add_at(world.is_clock_stopped ? world.now() : world.now() + retry_period, retry_all);
}

Ptr<Pod> Scheduling::pod_to_try(const World& world, const Key& key) const {
  Ptr<Pod> pod = world.find<Pod>(key);
  if (!pod || !pod->awaits_node() || pods_.is_unschedulable(key) || !scheduler.takes(*pod)) return nullptr;
  return pod;
}

bool Scheduling::has_a_rival(const World& world, const Pod& pod) const {
  const Key* next = world.has_races ? pods_.next_in_turn() : nullptr;
  const Ptr<Pod> rival = next ? world.find<Pod>(*next) : nullptr;
  return rival && rival->awaits_node() && racer_of(*rival) != racer_of(pod);
}

void Scheduling::sync(World& world, const Key& key) {
  if (key == retry_all) {
    has_retry_timer_ = false;
    // It would only bring messages up to date, and a forecast works out its own.
    const QueueingHint helps_none;
    return wake(cluster_event::node_opened, world.is_forecast ? std::optional(helps_none) : std::nullopt);
  }
  if (!pods_.has_active()) return pods_.pass_over_spared();
  SchedulingQueue::Entry entry = pods_.pop();
  if (pods_.has_turns_left()) queue.add(next_pod);
  const Ptr<Pod> pod = pod_to_try(world, entry.pod);
  if (!pod) return;

  const Decision decision = scheduler.decide(world.objects(), *pod);
  if (on_decision) on_decision(pod, decision);
  const bool is_narrower = !world.narrowest_tie || decision.fitting < *world.narrowest_tie;
  if (is_narrower && (decision.tied > 1 || (!decision.node.empty() && has_a_rival(world, *pod))))
    world.narrowest_tie = decision.fitting;
  if (decision.outcome == Decision::Outcome::Placed) return bind(world, *pod, decision.node);

  if (decision.preemption && world.is_clock_stopped) {
    turn_down(world, *pod, decision);
    // Its victims go at once: the other controllers have their turn, and then it is tried again.
    pods_.put_back(std::move(entry));
    queue.drop([](const Key& each) { return each == next_pod; });
    return queue.add_at(world.now(), next_pod);
  }
  // A nomination may have to be taken back, and a failure has causes that no hint knows of.
  const bool can_be_hinted = decision.outcome == Decision::Outcome::Unschedulable && !decision.preemption &&
                             !decision.awaits_victims;
  pods_.add_unschedulable(std::move(entry), decision, can_be_hinted ? pod : nullptr);
  if (decision.outcome == Decision::Outcome::Gated) return;
  turn_down(world, *pod, decision);
  if (!decision.preemption) turn_down_twins(world, *pod, decision);
}

/// Nothing that counts has changed, so the pods like it at the head of the queue get the same answer.
void Scheduling::turn_down_twins(World& world, const Pod& pod, const Decision& decision) {
  while (pods_.has_active() && !world.pace.must_pause()) {
    const Ptr<Pod> next = pod_to_try(world, pods_.peek());
    if (!next || !are_twins(pod, *next)) return;
    if (on_decision) on_decision(next, decision);
    turn_down(world, *next, decision);
    pods_.add_unschedulable(pods_.pop(), decision,
                            decision.outcome == Decision::Outcome::Failed ? nullptr : next);
    ++world.twins_turned_down;
  }
}

void Scheduling::bind(World& world, const Pod& pod, const std::string& node) {
  bind_pod(world.api, scheduler, pod, node);
  if (world.is_clock_stopped || world.is_forecast) return;
  world.record(
      pod, {Event::Type::Normal, "Scheduled", fmt::format("Successfully assigned {} to {}", pod.id(), node),
            pod.spec->scheduler_name});
}

void Scheduling::turn_down(World& world, const Pod& pod, const Decision& decision) {
  world.record(pod, {Event::Type::Warning, "FailedScheduling", decision.message, pod.spec->scheduler_name});
  Value status = pod.json["status"];
  const bool failed = decision.outcome == Decision::Outcome::Failed;
  set_condition(status,
                {"PodScheduled", "False", failed ? "SchedulerError" : "Unschedulable", decision.message},
                world.now());
  if (decision.preemption) {
    status.set("nominatedNodeName", decision.preemption->node);
    preempt(world, pod, *decision.preemption);
  } else if (!decision.awaits_victims) {
    status.erase("nominatedNodeName");
  }
  world.api.write_status(pod, std::move(status));
  write_reservations(world.api, decision.releases);
}

void Scheduling::preempt(World& world, const Pod& pod, const Preemption& preemption) {
  const std::string& source = pod.spec->scheduler_name;
  for (const Victim& victim : preemption.victims) {
    if (victim.pod->deleted) continue;
    disrupt(world.api, *victim.pod, "PreemptionByScheduler",
            source + ": preempting to accommodate a higher priority pod");
    world.record(*victim.pod,
                 {Event::Type::Normal, "Preempted",
                  fmt::format("Preempted by pod {} on node {}", pod.uid, preemption.node), source});
  }
}

}  // namespace berth
