#include "scheduler/scheduler.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "scheduler/scheduling_cycle.hpp"

namespace berth {

Scheduler::Scheduler(const ObjectSet& objects, Ptr<SchedulerConfig> config, Features features,
                     std::uint64_t seed)
    : config_(std::move(config)), features_(features), seed_(seed), cache_(objects, features) {}

void Scheduler::observe(const ObjectSet& objects, const ObjectPtr& before, const ObjectPtr& after) {
  if (stale_) return;
  const Kind kind = (after ? after : before)->kind;
  if (kind == Kind::Namespace) {
    // Any selector over namespaces may now match other pods. That is rare, so all is counted anew.
    stale_ = after && (!before || before->labels != after->labels);
    return;
  }
  if (kind == Kind::Node) {
    cache_.update(as<Node>(before), as<Node>(after));
  } else if (kind == Kind::Pod) {
    cache_.update(as<Pod>(before), as<Pod>(after));
  } else {
    return cache_.update_other(before, after);
  }
  // What is left over from pods and nodes that have gone is shed in the same way.
  constexpr std::int64_t slack = 10'000;
  stale_ =
      sheds_leftovers_ && cache_.size() > slack + 4 * (objects.count(Kind::Pod) + objects.count(Kind::Node));
}

CycleState Scheduler::cycle_for(const ObjectSet& objects, const Pod& pod) {
  rebuild_if_stale(objects);
  return {pod, *pod.spec, objects, cache_.nodes, cache_, features_};
}

auto Scheduler::as_if_unassigned(const ObjectSet& objects, const Pod& pod, const auto& ask) {
  rebuild_if_stale(objects);
  Value json = pod.json;
  json.edit("spec").erase("nodeName");
  const auto assigned = objects.find<Pod>(pod.ns, pod.name);
  cache_.update(assigned, nullptr);
  auto answer = ask(Pod(std::move(json), &pod));
  cache_.update(nullptr, assigned);
  return answer;
}

Decision Scheduler::decide(const ObjectSet& objects, const Pod& pod) {
  if (!pod.node_name.empty())
    return as_if_unassigned(objects, pod, [&](const Pod& copy) { return decide(objects, copy); });
  if (auto aside = set_aside(pod)) return std::move(*aside);
  const CycleState cycle = cycle_for(objects, pod);
  return SchedulingCycle(cycle, *config_->profile(pod.spec->scheduler_name), seed_).decide();
}

std::string Scheduler::best_fit(const ObjectSet& objects, const Pod& pod) {
  if (set_aside(pod)) return "";
  const CycleState cycle = cycle_for(objects, pod);
  return SchedulingCycle(cycle, *config_->profile(pod.spec->scheduler_name), seed_).best_fit();
}

Assessment Scheduler::assess(const ObjectSet& objects, const Pod& pod) {
  if (!pod.node_name.empty())
    return as_if_unassigned(objects, pod, [&](const Pod& copy) { return assess(objects, copy); });
  const CycleState cycle = cycle_for(objects, pod);
  Assessment assessment = SchedulingCycle(cycle, profile_to_show(pod), seed_).assess();
  if (auto aside = set_aside(pod)) assessment.decision = std::move(*aside);
  return assessment;
}

std::string Scheduler::first_fit(const ObjectSet& objects, const Pod& pod,
                                 std::span<const std::string> nodes) {
  const CycleState cycle = cycle_for(objects, pod);
  try {
    const NodeSet feasible = Filters(cycle, profile_to_show(pod)).feasible_nodes();
    for (const std::string& node : nodes) {
      if (feasible.has(cache_.find(node).value())) return node;
    }
  } catch (const CycleError&) {
    return "";
  }
  return "";
}

std::vector<Failure> Scheduler::failures_on(const ObjectSet& objects, const Pod& pod,
                                            const std::string& node) {
  const CycleState cycle = cycle_for(objects, pod);
  return Filters(cycle, profile_to_show(pod)).failures(cache_.find(node).value());
}

std::optional<NodeFailure> Scheduler::last_rejection(const ObjectSet& objects, const Pod& pod) {
  if (set_aside(pod)) return std::nullopt;
  const CycleState cycle = cycle_for(objects, pod);
  try {
    return Filters(cycle, profile_to_show(pod)).last_rejection();
  } catch (const CycleError& error) {
    return NodeFailure{nullptr, error.failure};
  }
}

std::vector<Reservation> Scheduler::reserve(const ObjectSet& objects, const Pod& pod,
                                            const std::string& node) {
  const CycleState cycle = cycle_for(objects, pod);
  const Node& chosen = cache_.nodes[cache_.find(node).value()];
  std::vector<Reservation> reservations;
  for (const Profile::Step& step : profile_to_show(pod).reservers)
    append(reservations, step.plugin->reserve(cycle, chosen));
  return reservations;
}

const DeviceIndex& Scheduler::devices(const ObjectSet& objects) {
  rebuild_if_stale(objects);
  return cache_.devices;
}

const Profile& Scheduler::profile_to_show(const Pod& pod) const {
  const Profile* profile = config_->profile(pod.spec->scheduler_name);
  return profile ? *profile : config_->profiles.front();
}

std::optional<Decision> Scheduler::set_aside(const Pod& pod) const {
  const Profile* profile = config_->profile(pod.spec->scheduler_name);
  if (!profile) {
    return Decision{.outcome = Decision::Outcome::Foreign,
                    .message = fmt::format("waiting for the scheduler \"{}\", which Berth does not model",
                                           pod.spec->scheduler_name)};
  }
  for (const Profile::Step& step : profile->pre_enqueue) {
    std::string message = step.plugin->pre_enqueue(pod);
    if (!message.empty()) return Decision{.outcome = Decision::Outcome::Gated, .message = std::move(message)};
  }
  return std::nullopt;
}

void Scheduler::rebuild_if_stale(const ObjectSet& objects) {
  if (std::exchange(stale_, false)) cache_ = Cache(objects, features_);
}

bool goes_before(const Pod& pod, const Pod& other) {
  if (pod.spec->priority != other.spec->priority) return pod.spec->priority > other.spec->priority;
  return pod.created.value_or(Time::max()) < other.created.value_or(Time::max());
}

}  // namespace berth
