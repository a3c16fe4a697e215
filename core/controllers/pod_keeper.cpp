#include "controllers/pod_keeper.hpp"

#include <fmt/core.h>

#include "api/generated_name.hpp"
#include "api/quota.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/lists.hpp"
#include "controllers/ownership.hpp"
#include "controllers/plans/pod_template.hpp"
#include "node/pod_plan.hpp"

namespace berth {
namespace {

/// The API server's sentence for a pod that it refuses.
std::string say_refusal(const Value& pod, const Error& error) {
  const std::string& own_name = pod["metadata"]["name"].text();
  const std::string& prefix = pod["metadata"]["generateName"].text();
  const std::string name = own_name.empty() ? generated_name(prefix, stable_hash(prefix)) : own_name;
  const Problem& problem = error.problems.front();
  if (error.reason == Error::Reason::Forbidden)
    return fmt::format("pods \"{}\" is forbidden: {}", name, problem.cause);
  if (error.reason == Error::Reason::Invalid)
    return fmt::format("Pod \"{}\" is invalid: {}: {}", name, problem.path, problem.cause);
  return problem.cause;
}

bool may_end_a_runaway(const Change& change) {
  if (change.kind() != Kind::Pod) return changes_a_nodes_offer(change);
  // Only a pod that once ran frees anything, and the pods of a runaway never do.
  return !change.after && as<Pod>(change.before)->has_had_an_address();
}

bool is_lost_before_running(const Change& change) {
  if (!change.before) return false;
  const auto& before = static_cast<const Pod&>(*change.before);
  if (!before.active() || (change.after && static_cast<const Pod&>(*change.after).active())) return false;
  return !before.has_had_an_address();
}

bool has_made_room(const Quota& before, const Quota& after) {
  return before.hard != after.hard || ranges::any_of(before.used, [&](const ResourceList::Entry& each) {
           return after.used[each.name] < each.amount;
         });
}

}  // namespace

bool may_end_a_refusal(const Change& change) {
  constexpr std::array admitting{Kind::LimitRange,
                                 Kind::PriorityClass,
                                 Kind::RuntimeClass,
                                 Kind::Namespace,
                                 Kind::Service,
                                 Kind::MutatingWebhookConfiguration,
                                 Kind::ValidatingWebhookConfiguration};
  if (change.kind() == Kind::ResourceQuota)
    return change.before && (!change.after || has_made_room(Quota(change.before), Quota(change.after)));
  if (change.kind() != Kind::Pod) return contains(admitting, change.kind());
  // It may serve a webhook.
  return change.before && change.after && as<Pod>(change.after)->ready && !as<Pod>(change.before)->ready;
}

void PodKeeper::observe(const World& world, const Change& change, WorkQueue& queue) {
  if (!stalled_.empty() && may_end_a_runaway(change)) {
    for (const auto& [key, cause] : std::exchange(stalled_, {})) queue.add(key);
  }
  if (!refused_.empty() && may_end_a_refusal(change)) {
    for (const Key& key : std::exchange(refused_, {})) {
      stalled_.erase(key);
      queue.add(key);
    }
  }
  if (change.kind() == kind_ && change.version != reported_) {
    if (!change.before || !change.after ||
        !as<Workload>(change.before)->has_same_spec(*as<Workload>(change.after))) {
      stalled_.erase(change.object());
      made_.erase(change.object());
      lost_.erase(change.object());
      outgrown_.erase(change.object());
    }
    queue.add(change.object());
  } else if (change.kind() == Kind::Pod) {
    wake_owners(world, change, kind_, queue);
    const auto& pod = static_cast<const Pod&>(change.object());
    if (!pod.owner || pod.owner->kind != kind_) return;
    // What the controller itself deletes comes before its report.
    if (change.version > reported_ && is_lost_before_running(change))
      ++lost_[{kind_, pod.ns, pod.owner->name}];
    const bool has_just_failed =
        pod.phase == Phase::Failed && change.before && !as<Pod>(change.before)->finished();
    if (has_just_failed && outgrows_its_disk_limit(pod)) ++outgrown_[{kind_, pod.ns, pod.owner->name}];
  }
}

Ptr<Pod> PodKeeper::create(World& world, const Workload& workload, Value pod, std::int64_t wanted,
                           const Pod* sibling) {
  if (stalled_.contains(workload) || world.pace.must_pause()) return nullptr;
  if (counted_at_ != world.now()) {
    if (!world.pace.is_behind) lost_.clear();
    made_ = lost_;
  }
  counted_at_ = world.now();
  // Kubernetes would go on for ever here, and pile up failed pods by the thousand.
  if (const std::int64_t made = made_[workload]++; made >= 2 * wanted + 3) {
    give_up(world, workload,
            fmt::format("{} pods were made in one instant, and their node rejected or evicted each at once. "
                        "Kubernetes would "
                        "keep making more; Berth waits for something to change",
                        made));
    return nullptr;
  }
  if (const auto lost = outgrown_.find(workload); lost != outgrown_.end() && lost->second >= 2 * wanted + 3) {
    give_up(world, workload,
            fmt::format("{} pods were evicted for using more ephemeral storage than their limit. Kubernetes "
                        "would keep making more; Berth waits for something to change",
                        lost->second));
    return nullptr;
  }
  if (world.follow_precedent) world.follow_precedent(pod, workload);
  try {
    latest_ = as<Pod>(world.api.create(Kind::Pod, pod, DryRun::No, sibling ? sibling : latest_.get()));
  } catch (const Error& error) {
    world.refusals[workload] = {error.problems.front().cause, pod};
    stall(world, workload, say_refusal(pod, error));
    return nullptr;
  }
  if (!world.refusals.empty()) world.refusals.erase(workload);
  record(world, workload, "SuccessfulCreate",
         kind_ == Kind::StatefulSet
             ? fmt::format("create Pod {} in StatefulSet {} successful", latest_->name, workload.name)
             : "Created pod: " + latest_->name);
  return latest_;
}

void PodKeeper::remove(World& world, const Workload& workload, const Pod& pod) const {
  world.api.remove(pod);
  record(world, workload, "SuccessfulDelete",
         kind_ == Kind::StatefulSet
             ? fmt::format("delete Pod {} in StatefulSet {} successful", pod.name, workload.name)
             : "Deleted pod: " + pod.name);
}

void PodKeeper::report(World& world, const Workload& workload, Value status) {
  if (!world.refusals.empty() && !stalled_.contains(workload)) world.refusals.erase(workload);
  world.api.write_status(workload, std::move(status));
  reported_ = world.api.store.version();
}

std::string PodKeeper::stall_of(const Workload& workload) const {
  const auto stall = stalled_.find(workload);
  return stall == stalled_.end() ? "" : stall->second;
}

void PodKeeper::stall(World& world, const Workload& workload, std::string cause) {
  refused_.insert(workload);
  give_up(world, workload, std::move(cause));
}

void PodKeeper::give_up(World& world, const Workload& workload, std::string cause) {
  world.record(workload, {Event::Type::Warning, "FailedCreate", "Error creating: " + cause, source_});
  stalled_.emplace(workload, std::move(cause));
}

ReadyTally::ReadyTally(const Workload& workload, Time now)
    : wait_(std::chrono::seconds(workload.min_ready_seconds)), now_(now) {}

void ReadyTally::count(const Pod& pod) {
  if (!pod.ready) return;
  ++ready;
  const Time at = available_at(pod);
  if (at <= now_) {
    ++available;
  } else {
    next_ = std::min(next_, at);
  }
}

void ReadyTally::set_timer(WorkQueue& queue, const Workload& workload) const {
  if (next_ == Time::max()) return queue.cancel(workload);
  queue.add_at(next_, workload);
}

Time ReadyTally::available_at(const Pod& pod) const { return wait_ == 0s ? now_ : ready_since(pod) + wait_; }

Time ready_since(const Pod& pod) { return pod.condition("Ready").last_transition().value_or(Time()); }

void set_count(Value& status, std::string_view key, std::int64_t count) {
  if (status[key].integer() == count) return;
  if (count == 0) return status.erase(key);
  status.set(key, count);
}

}  // namespace berth
