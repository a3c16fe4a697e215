#include <fmt/core.h>

#include "api/conditions.hpp"
#include "api/error.hpp"
#include "api/lists.hpp"
#include "controllers/deployment/rollout.hpp"
#include "controllers/ownership.hpp"
#include "controllers/plans/rollout_limits.hpp"
#include "controllers/pod_keeper.hpp"

namespace berth {
namespace {

constexpr std::string_view finished_reason = "NewReplicaSetAvailable";
constexpr std::string_view timed_out_reason = "ProgressDeadlineExceeded";

/// A Deployment's conditions also carry when they last said something new.
void update(Value& status, const Condition& condition, Time now, bool is_news = false) {
  const Value& old = status["conditions"].item_with("type", condition.type);
  if (!is_news && old["status"].text() == condition.status && old["reason"].text() == condition.reason)
    return;
  // Kubernetes moves a condition to the end when it changes, which `describe` shows.
  Value entry = old;
  remove_condition(status, condition.type);
  if (!entry.is_null()) status.edit("conditions").push(std::move(entry));
  set_condition(status, condition, now).set("lastUpdateTime", format_time(now));
}

bool has_progressed(const Value& before, const Value& after) {
  const auto rise = [&](std::string_view count) { return after[count].integer() - before[count].integer(); };
  return rise("updatedReplicas") > 0 || rise("replicas") < rise("updatedReplicas") ||
         rise("readyReplicas") > 0 || rise("availableReplicas") > 0;
}

class DeploymentController final : public Clonable<DeploymentController> {
 public:
  void observe(const World& world, const Change& change) override {
    const Object& object = change.object();
    if (object.kind == Kind::Deployment) agenda.add(object);
    if (object.kind == Kind::ReplicaSet) wake_owners(world, change, Kind::Deployment, agenda);
    // Recreate waits for the last old pod to go, which no ReplicaSet's status shows.
    if (object.kind == Kind::Pod && !change.after && object.owner && object.owner->kind == Kind::ReplicaSet) {
      const auto set = world.objects().find<Workload>(Kind::ReplicaSet, object.ns, object.owner->name);
      if (set && set->replicas == 0)
        wake_owners(world, {change.version, set, nullptr}, Kind::Deployment, agenda);
    }
  }

  void sync(World& world, const Key& key) override {
    agenda.cancel(key);
    auto deployment = world.find<Workload>(key);
    if (!deployment) return;
    Rollout rollout(world, std::move(deployment));
    try {
      rollout.step();
    } catch (const Error& error) {
      world.record(*rollout.deployment, {Notice::Type::Warning, "ReplicaSetCreateError",
                                         "Failed to create new replica set: " + error.problems.front().cause,
                                         "deployment-controller"});
      return;
    }
    report(world, rollout);
  }

 private:
  void report(World& world, Rollout& rollout) {
    const Workload& deployment = *rollout.deployment;
    const Time now = world.now();
    Value status = deployment.json["status"];
    for (const std::string_view count : {"replicas", "readyReplicas", "availableReplicas"})
      set_count(status, count, rollout.total(count));
    const std::int64_t available = status["availableReplicas"].integer();
    set_count(status, "updatedReplicas",
              rollout.fresh ? rollout.fresh->json["status"]["replicas"].integer() : 0);
    set_count(status, "unavailableReplicas", std::max<std::int64_t>(rollout.total_size() - available, 0));
    set_count(status, "observedGeneration", deployment.json["metadata"]["generation"].integer());

    if (rollout.created) {
      update(status,
             {"Progressing", "True", "NewReplicaSetCreated",
              fmt::format("Created new replica set \"{}\"", rollout.fresh->name)},
             now);
    }
    const bool enough = available >= deployment.replicas - max_unavailable(deployment);
    update(
        status,
        {"Available", truth(enough), enough ? "MinimumReplicasAvailable" : "MinimumReplicasUnavailable",
         enough ? "Deployment has minimum availability." : "Deployment does not have minimum availability."},
        now);
    const auto is_full = [&](std::string_view count) {
      return status[count].integer() == deployment.replicas;
    };
    const bool complete = is_full("replicas") && is_full("updatedReplicas") && is_full("availableReplicas");
    report_progress(rollout, complete, status, now);
    report_failure(rollout, status, now);
    if (complete) rollout.prune_history();
    world.api.write_status(deployment, std::move(status));
  }

  void report_progress(const Rollout& rollout, bool complete, Value& status, Time now) {
    const Workload& deployment = *rollout.deployment;
    const auto progress = [&]() -> const Value& {
      return status["conditions"].item_with("type", "Progressing");
    };
    const auto reason = [&] { return progress()["reason"].text(); };
    if (deployment.json["spec"]["paused"].boolean()) {
      if (reason() != timed_out_reason)
        update(status, {"Progressing", "Unknown", "DeploymentPaused", "Deployment is paused"}, now);
      return;
    }
    if (reason() == "DeploymentPaused")
      update(status, {"Progressing", "Unknown", "DeploymentResumed", "Deployment is resumed"}, now);
    // Once a rollout is done, neither scaling nor lost pods start the deadline again.
    if (reason() == finished_reason && status["replicas"] == status["updatedReplicas"]) return;

    const std::string subject = rollout.fresh ? fmt::format("ReplicaSet \"{}\"", rollout.fresh->name)
                                              : fmt::format("Deployment \"{}\"", deployment.name);
    if (complete)
      return update(status,
                    {"Progressing", "True", finished_reason, subject + " has successfully progressed."}, now);
    if (has_progressed(deployment.json["status"], status)) {
      update(status, {"Progressing", "True", "ReplicaSetUpdated", subject + " is progressing."}, now, true);
    }
    const auto since = parse_time(progress()["lastUpdateTime"].text());
    if (!since || reason() == finished_reason || reason() == timed_out_reason) return;
    const Time deadline =
        *since + std::chrono::seconds(deployment.json["spec"]["progressDeadlineSeconds"].integer(600)) + 1s;
    if (now < deadline) return agenda.add_at(deadline, deployment, "progress deadline");
    update(status, {"Progressing", "False", timed_out_reason, subject + " has timed out progressing."}, now);
  }

  static void report_failure(const Rollout& rollout, Value& status, Time now) {
    auto sets = rollout.old;
    if (rollout.fresh) sets.insert(sets.begin(), rollout.fresh);
    const auto failing = ranges::find_if(
        sets, [](const Ptr<Workload>& set) { return set->condition_holds("ReplicaFailure"); });
    if (failing == sets.end()) return remove_condition(status, "ReplicaFailure");
    update(
        status,
        {"ReplicaFailure", "True", "FailedCreate", (*failing)->condition("ReplicaFailure")["message"].text()},
        now);
  }
};

}  // namespace

std::unique_ptr<Controller> deployment_controller() { return std::make_unique<DeploymentController>(); }

}  // namespace berth
