#include <fmt/core.h>

#include "api/conditions.hpp"
#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"
#include "controllers/deployment/rollout.hpp"
#include "controllers/ownership.hpp"
#include "controllers/pod_keeper.hpp"

namespace berth {
namespace {

constexpr std::string_view finished_reason = "NewReplicaSetAvailable";
constexpr std::string_view timed_out_reason = "ProgressDeadlineExceeded";

/// A Deployment's conditions also carry when they last said something new.
void update(Value& status, const Condition& condition, Time now, bool is_news = false) {
  const ReportedCondition old = condition_in(status, condition.type);
  if (!is_news && old.status() == condition.status && old.reason() == condition.reason) return;
  // Kubernetes moves a condition to the end when it changes, which `describe` shows.
  Value entry = old.json();
  remove_condition(status, condition.type);
  if (!entry.is_null()) status.edit("conditions").push(std::move(entry));
  set_condition(status, condition, now).set("lastUpdateTime", format_time(now));
}

bool has_progressed(const Workload::Counts& before, const Workload::Counts& after) {
  const bool has_fewer_old_pods = after.replicas - after.updated < before.replicas - before.updated;
  return after.updated > before.updated || has_fewer_old_pods || after.ready > before.ready ||
         after.available > before.available;
}

Workload::Counts counts_of(const Rollout& rollout) {
  return {.replicas = rollout.total(&Workload::Counts::replicas),
          .updated = rollout.fresh ? rollout.fresh->counts.replicas : 0,
          .ready = rollout.total(&Workload::Counts::ready),
          .available = rollout.total(&Workload::Counts::available)};
}

bool is_complete(const Deployment& deployment, const Workload::Counts& counts) {
  return counts.replicas == deployment.replicas && counts.updated == deployment.replicas &&
         counts.available == deployment.replicas;
}

class DeploymentController final : public Clonable<DeploymentController> {
 public:
  void observe(const World& world, const Change& change) override {
    const Object& object = change.object();
    if (object.kind == Kind::Deployment) queue.add(object);
    if (!refused_.empty() && may_end_a_refusal(change)) {
      for (const Key& key : std::exchange(refused_, {})) queue.add(key);
    }
    if (object.kind == Kind::ReplicaSet) wake_owners(world, change, Kind::Deployment, queue);
    // Recreate waits for the last old pod to go, which no ReplicaSet's status shows.
    if (object.kind == Kind::Pod && !change.after && object.owner && object.owner->kind == Kind::ReplicaSet) {
      const auto set = world.objects().find<Workload>(Kind::ReplicaSet, object.ns, object.owner->name);
      if (set && set->replicas == 0)
        wake_owners(world, {change.version, set, nullptr}, Kind::Deployment, queue);
    }
  }

  void sync(World& world, const Key& key) override {
    queue.cancel(key);
    auto deployment = world.find<Deployment>(key);
    if (!deployment) return;
    Rollout rollout(world, std::move(deployment));
    try {
      rollout.step();
    } catch (const Error& error) {
      world.record(*rollout.deployment, {Event::Type::Warning, "ReplicaSetCreateError",
                                         "Failed to create new replica set: " + error.problems.front().cause,
                                         "deployment-controller"});
      world.refusals[key] = {error.problems.front().cause};
      refused_.insert(key);
      return;
    }
    world.refusals.erase(key);
    report(world, rollout);
  }

 private:
  void report(World& world, Rollout& rollout) {
    const Deployment& deployment = *rollout.deployment;
    const Time now = world.now();
    Value status = deployment.json["status"];
    const Workload::Counts counts = counts_of(rollout);
    set_count(status, "replicas", counts.replicas);
    set_count(status, "updatedReplicas", counts.updated);
    set_count(status, "readyReplicas", counts.ready);
    set_count(status, "availableReplicas", counts.available);
    set_count(status, "unavailableReplicas",
              std::max<std::int64_t>(rollout.total_size() - counts.available, 0));
    set_count(status, "observedGeneration", deployment.generation());

    if (rollout.created) {
      update(status,
             {"Progressing", "True", "NewReplicaSetCreated",
              fmt::format("Created new replica set \"{}\"", rollout.fresh->name)},
             now);
    }
    const bool enough = counts.available >= deployment.replicas - deployment.max_unavailable;
    update(
        status,
        {"Available", truth(enough), enough ? "MinimumReplicasAvailable" : "MinimumReplicasUnavailable",
         enough ? "Deployment has minimum availability." : "Deployment does not have minimum availability."},
        now);
    report_progress(rollout, counts, status, now);
    report_failure(rollout, status, now);
    if (is_complete(deployment, counts)) rollout.prune_history();
    world.api.write_status(deployment, std::move(status));
  }

  void report_progress(const Rollout& rollout, const Workload::Counts& counts, Value& status, Time now) {
    const Deployment& deployment = *rollout.deployment;
    const auto reason = [&] { return condition_in(status, "Progressing").reason(); };
    if (deployment.paused) {
      if (reason() != timed_out_reason)
        update(status, {"Progressing", "Unknown", "DeploymentPaused", "Deployment is paused"}, now);
      return;
    }
    if (reason() == "DeploymentPaused")
      update(status, {"Progressing", "Unknown", "DeploymentResumed", "Deployment is resumed"}, now);
    // Once a rollout is done, neither scaling nor lost pods start the deadline again.
    if (reason() == finished_reason && counts.replicas == counts.updated) return;

    const std::string subject = rollout.fresh ? fmt::format("ReplicaSet \"{}\"", rollout.fresh->name)
                                              : fmt::format("Deployment \"{}\"", deployment.name);
    if (is_complete(deployment, counts))
      return update(status,
                    {"Progressing", "True", finished_reason, subject + " has successfully progressed."}, now);
    if (has_progressed(deployment.counts, counts)) {
      update(status, {"Progressing", "True", "ReplicaSetUpdated", subject + " is progressing."}, now, true);
    }
    const auto since = condition_in(status, "Progressing").last_update();
    if (!since || reason() == finished_reason || reason() == timed_out_reason) return;
    const Time deadline = *since + deployment.progress_deadline + 1s;
    if (now < deadline) return queue.add_at(deadline, deployment, marked("progress deadline"));
    update(status, {"Progressing", "False", timed_out_reason, subject + " has timed out progressing."}, now);
  }

  static void report_failure(const Rollout& rollout, Value& status, Time now) {
    auto sets = rollout.old;
    if (rollout.fresh) sets.insert(sets.begin(), rollout.fresh);
    const auto failing = ranges::find_if(
        sets, [](const Ptr<Workload>& set) { return set->condition_holds("ReplicaFailure"); });
    if (failing == sets.end()) return remove_condition(status, "ReplicaFailure");
    update(status,
           {"ReplicaFailure", "True", "FailedCreate", (*failing)->condition("ReplicaFailure").message()},
           now);
  }

  /// Those whose new ReplicaSet the API server has refused.
  std::set<Key> refused_;
};

}  // namespace

std::unique_ptr<Controller> deployment_controller() { return std::make_unique<DeploymentController>(); }

}  // namespace berth
