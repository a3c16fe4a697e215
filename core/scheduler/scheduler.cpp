#include "scheduler/scheduler.hpp"

#include <fmt/core.h>

#include "api/text.hpp"
#include "scheduler/attempt.hpp"

namespace berth {

Scheduler::Scheduler(const ObjectSet& objects, Ptr<SchedulerConfig> config, std::uint64_t seed)
    : config_(std::move(config)), seed_(seed), placement_(objects) {}

void Scheduler::observe(const ObjectSet& objects, const ObjectPtr& before, const ObjectPtr& after) {
  if (stale_) return;
  switch ((after ? after : before)->kind) {
    case Kind::Node: placement_.update(as<Node>(before), as<Node>(after)); break;
    case Kind::Pod: placement_.update(as<Pod>(before), as<Pod>(after)); break;
    // Any selector over namespaces may now match other pods. That is rare, so all is counted anew.
    case Kind::Namespace: stale_ = after && (!before || before->labels != after->labels); return;
    default: return;
  }
  // What is left over from pods and nodes that have gone is shed in the same way.
  constexpr std::int64_t slack = 10'000;
  stale_ = placement_.size() > slack + 4 * (objects.count(Kind::Pod) + objects.count(Kind::Node));
}

Decision Scheduler::decide(const ObjectSet& objects, const Pod& pod) {
  if (auto aside = set_aside(pod)) return std::move(*aside);
  rebuild_if_stale(objects);
  const Cycle cycle{pod, *pod.spec, objects, placement_.nodes, placement_};
  return Attempt(cycle, *config_->profile(pod.spec->scheduler_name), seed_).decide();
}

Assessment Scheduler::assess(const ObjectSet& objects, const Pod& pod) {
  rebuild_if_stale(objects);
  if (!pod.node_name.empty()) {
    Value json = pod.json;
    json.edit("spec").erase("nodeName");
    const auto seated = objects.find<Pod>(pod.ns, pod.name);
    placement_.update(seated, nullptr);
    Assessment assessment = assess(objects, Pod(std::move(json), &pod));
    placement_.update(nullptr, seated);
    return assessment;
  }
  const Cycle cycle{pod, *pod.spec, objects, placement_.nodes, placement_};
  Assessment assessment = Attempt(cycle, profile_to_show(pod), seed_).assess();
  if (auto aside = set_aside(pod)) assessment.decision = std::move(*aside);
  return assessment;
}

std::vector<Failure> Scheduler::failures_on(const ObjectSet& objects, const Pod& pod,
                                            const std::string& node) {
  rebuild_if_stale(objects);
  const Cycle cycle{pod, *pod.spec, objects, placement_.nodes, placement_};
  return Filtering(cycle, profile_to_show(pod)).failures(placement_.find(node).value());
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
  if (profile->honours_gates && !pod.spec->gates.empty()) {
    return Decision{.outcome = Decision::Outcome::Gated,
                    .message = fmt::format("waiting for scheduling gates: [{}]", join(pod.spec->gates, " "))};
  }
  return std::nullopt;
}

void Scheduler::rebuild_if_stale(const ObjectSet& objects) {
  if (std::exchange(stale_, false)) placement_ = Placement(objects);
}

bool goes_before(const Pod& pod, const Pod& other) {
  if (pod.spec->priority != other.spec->priority) return pod.spec->priority > other.spec->priority;
  return pod.created.value_or(Time::max()) < other.created.value_or(Time::max());
}

}  // namespace berth
