#include "cluster/scheduling.hpp"

#include <fmt/core.h>

#include "api/conditions.hpp"
#include "api/lists.hpp"
#include "controllers/eviction.hpp"
#include "controllers/plans/claim_binding.hpp"

namespace berth {
namespace {

/// The queue is the scheduler's own, so its agenda has only these.
const Key next_pod{Kind::Pod, "", ""};
const Key retry_all{Kind::Node, "", ""};

/// How long Kubernetes leaves a pod untried when nothing happens that could help it.
constexpr Duration retry_period = 5min;

/// Whether all that the node did was to gain taints or a cordon.
bool only_closed(const Node& before, const Node& after) {
  return before.labels == after.labels && before.allocatable == after.allocatable &&
         (after.unschedulable || !before.unschedulable) &&
         ranges::all_of(before.taints, [&](const Taint& taint) { return contains(after.taints, taint); });
}

/// Whether the scheduler cannot tell the two apart.
bool are_twins(const Pod& pod, const Pod& other) {
  const auto is_plain = [](const Pod& each) {
    return each.owner && each.claims.empty() && each.nominated_node.empty();
  };
  return pod.spec == other.spec && is_plain(pod) && is_plain(other) && pod.owner->uid == other.owner->uid &&
         pod.labels == other.labels;
}

/// The node on which the pod takes up room, or has some set aside.
const std::string& room_held(const Ptr<Pod>& pod) {
  static const std::string none;
  if (!pod || pod->finished()) return none;
  return pod->node_name.empty() ? pod->nominated_node : pod->node_name;
}

}  // namespace

void Scheduling::observe(const World& world, const Change& change) {
  scheduler.observe(world.objects(), change.before, change.after);
  constexpr std::array storage_kinds{Kind::PersistentVolume, Kind::PersistentVolumeClaim, Kind::StorageClass,
                                     Kind::CSINode};
  if (change.kind() == Kind::Pod) observe_pod(world, as<Pod>(change.before), as<Pod>(change.after));
  if (changes_a_nodes_offer(change)) observe_node(world, as<Node>(change.before), as<Node>(change.after));
  if (change.kind() == Kind::Namespace) wake(company);
  if (contains(storage_kinds, change.kind())) wake(storage);
}

/// A node that closes or goes can only even out a spread. The others hear of it at the periodic retry.
void Scheduling::observe_node(const World& world, const Ptr<Node>& before, const Ptr<Node>& after) {
  if (after && !(before && only_closed(*before, *after))) return wake(nodes);
  wake(after ? company : company | departure);
  retry_later(world);
}

/// Kubernetes retries for ever. Here a retry follows only a change that could alter the answer, so that a
/// cluster with pending pods still comes to rest.
void Scheduling::retry_later(const World& world) {
  if (!parked_.empty() && !std::exchange(has_retry_timer_, true))
    agenda.add_at(world.now() + retry_period, retry_all);
}

void Scheduling::observe_pod(const World& world, const Ptr<Pod>& before, const Ptr<Pod>& after) {
  const bool changed = !before || !after || before->spec != after->spec || before->labels != after->labels;
  if (before && (changed || !after->awaits_node())) parked_.erase(after ? *after : *before);
  if (changed && after && after->awaits_node() && scheduler.takes(*after))
    enqueue(*after, {-std::int64_t{after->spec->priority}, ++arrivals_});

  const bool moved =
      room_held(before) != room_held(after) || (before && after && before->node_name != after->node_name);
  if (!room_held(before).empty() && (changed || room_held(before) != room_held(after))) wake(departure);
  const bool began_to_leave = before && after && after->deleted && !before->deleted;
  if ((moved || changed || began_to_leave) && !(after ? after : before)->node_name.empty()) wake(company);
  if (moved) retry_later(world);
}

void Scheduling::enqueue(const Key& pod, Rank rank) {
  queue_.emplace(rank, pod);
  agenda.add(next_pod);
}

void Scheduling::wake(Cue cue) {
  if ((awaited_ & cue) == 0) return;
  awaited_ = 0;
  std::map<Rank, Key> woken;
  for (auto each = parked_.begin(); each != parked_.end();) {
    if ((each->second.cues & cue) != 0) {
      woken.emplace(each->second.rank, each->first);
      each = parked_.erase(each);
    } else {
      awaited_ |= each++->second.cues;
    }
  }
  // They go behind their equals in the queue, so that a run of arrivals does not retry them after each one.
  for (const auto& [rank, pod] : woken) enqueue(pod, {rank.first, ++arrivals_});
}

void Scheduling::sync(World& world, const Key& key) {
  if (key == retry_all) {
    has_retry_timer_ = false;
    return wake(nodes);
  }
  if (queue_.empty()) return;
  const auto head = queue_.extract(queue_.begin());
  if (!queue_.empty()) agenda.add(next_pod);
  const auto pod = world.find<Pod>(head.mapped());
  if (!pod || !pod->awaits_node() || parked_.contains(*pod) || !scheduler.takes(*pod)) return;

  const Decision decision = scheduler.decide(world.objects(), *pod);
  if (decision.tied > 1)
    world.narrowest_tie = std::min(decision.fitting, world.narrowest_tie.value_or(decision.fitting));
  if (decision.outcome == Decision::Outcome::Placed) return bind(world, *pod, decision.node);
  turn_down(world, *pod, decision);

  const bool minds_others =
      !pod->spec->affinity.required.empty() || decision.message.find("topology spread") != std::string::npos;
  const unsigned cues = nodes | (decision.departures_may_help ? departure : 0U) |
                        (minds_others ? company : 0U) | (pod->volumes().empty() ? 0U : storage);
  park(*pod, head.key(), cues);

  // Nothing that counts has changed, so the pod's twins get the same answer.
  while (!decision.preemption && !queue_.empty()) {
    const auto next = world.find<Pod>(queue_.begin()->second);
    if (!next || !next->awaits_node() || parked_.contains(*next) || !are_twins(*pod, *next)) return;
    turn_down(world, *next, decision);
    park(*next, queue_.extract(queue_.begin()).key(), cues);
    ++world.twins_turned_down;
  }
}

void Scheduling::park(const Pod& pod, Rank rank, unsigned cues) {
  parked_.emplace(pod, Parked{rank, cues});
  awaited_ |= cues;
}

void Scheduling::bind(World& world, const Pod& pod, const std::string& node) {
  if (!pod.claims.empty()) serve_claims(world.api, pod, *world.api.get(Kind::Node, "", node));
  world.api.bind(pod, node);
  world.record(
      pod, {Notice::Type::Normal, "Scheduled", fmt::format("Successfully assigned {} to {}", pod.id(), node),
            pod.spec->scheduler_name});
}

void Scheduling::turn_down(World& world, const Pod& pod, const Decision& decision) {
  world.record(pod, {Notice::Type::Warning, "FailedScheduling", decision.message, pod.spec->scheduler_name});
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
}

void Scheduling::preempt(World& world, const Pod& pod, const Preemption& preemption) {
  const std::string& source = pod.spec->scheduler_name;
  for (const Victim& victim : preemption.victims) {
    if (victim.pod->deleted) continue;
    disrupt(world.api, *victim.pod, "PreemptionByScheduler",
            source + ": preempting to accommodate a higher priority pod");
    world.record(*victim.pod,
                 {Notice::Type::Normal, "Preempted",
                  fmt::format("Preempted by pod {} on node {}", pod.uid, preemption.node), source});
  }
}

}  // namespace berth
