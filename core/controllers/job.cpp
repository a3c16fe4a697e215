#include <fmt/core.h>

#include <map>
#include <set>

#include "api/conditions.hpp"
#include "api/lists.hpp"
#include "api/text.hpp"
#include "controllers/ownership.hpp"
#include "controllers/plans/job_pods.hpp"
#include "controllers/pod_keeper.hpp"

namespace berth {
namespace {

/// Whether the Job's `podFailurePolicy` does not hold a drain or a preemption against it.
bool forgives(const Workload& job, const Pod& pod) {
  return pod.condition_holds("DisruptionTarget") &&
         ranges::any_of(job.json["spec"]["podFailurePolicy"]["rules"].items(), [](const Value& rule) {
           return rule["action"].text() == "Ignore" &&
                  !rule["onPodConditions"].item_with("type", "DisruptionTarget").is_null();
         });
}

class JobController final : public Clonable<JobController> {
 public:
  /// An ending is noted as it happens, since the pod may be gone by the next sync.
  void observe(const World& world, const Change& change) override {
    keeper_.observe(world, change, agenda);
    if (change.kind() == Kind::Job && !change.after) records_.erase(change.object());
    if (change.kind() != Kind::Pod || (change.after && static_cast<const Pod&>(*change.after).active()))
      return;
    const auto pod = as<Pod>(change.after ? change.after : change.before);
    const bool is_tracked = has_finalizer(*pod, job_finalizer);
    if (is_tracked) agenda.add(*pod);
    const bool is_uncounted = change.before ? as<Pod>(change.before)->active() : is_tracked;
    if (!is_uncounted || !pod->owner || pod->owner->kind != Kind::Job) return;
    if (const Key job{Kind::Job, pod->ns, pod->owner->name}; world.find(job))
      records_[job].ended.push_back(pod);
  }

  void sync(World& world, const Key& key) override {
    if (key.kind == Kind::Pod) {
      if (const ObjectPtr pod = world.find(key)) let_go(world.api, *pod, job_finalizer);
      return;
    }
    agenda.cancel(key);
    const auto job = world.find<Workload>(key);
    if (!job) return;
    if (is_finished_job(*job)) return expire(world, *job);
    Value status = job->json["status"];
    tally(*job, status, world.now());
    const auto pods = claim_pods(world.api, *job);
    const bool ended = conclude(world, *job, status, ranges::any_of(pods, &Pod::active));
    // The pods that a failed Job cuts short count as failures too.
    if (ended) set_count(status, "failed", status["failed"].integer() + ranges::count_if(pods, &Pod::active));
    resize(world, *job, pods, ended ? 0 : job_width(*job, status["succeeded"].integer()), status);
    world.api.write_status(*job, std::move(status));
  }

 private:
  struct Record {
    std::vector<Ptr<Pod>> ended;
    /// Pods that this controller deleted, which are no failures.
    std::set<std::string> dismissed;
    int failures_in_a_row = 0;
    Time backoff_ends = {};
  };

  void tally(const Workload& job, Value& status, Time now) {
    Record& record = records_[job];
    for (const auto& pod : std::exchange(record.ended, {})) {
      if (pod->phase == Phase::Succeeded) {
        status.set("succeeded", status["succeeded"].integer() + 1);
        if (const auto index = completion_index(*pod))
          status.set("completedIndexes", with_index(status["completedIndexes"].text(), *index));
        record.failures_in_a_row = 0;
      } else if (record.dismissed.erase(pod->name) == 0 && !forgives(job, *pod)) {
        status.set("failed", status["failed"].integer() + 1);
        record.backoff_ends =
            now + std::min<Duration>(10s * (1 << std::min(record.failures_in_a_row++, 6)), 10min);
      }
    }
  }

  /// Returns whether the Job has ended.
  bool conclude(World& world, const Workload& job, Value& status, bool has_active_pods) {
    const Value& spec = job.json["spec"];
    const Time now = world.now();
    if (spec["suspend"].boolean() || job.condition_holds("Suspended")) {
      const bool suspended = spec["suspend"].boolean();
      set_condition(status,
                    {"Suspended", truth(suspended), suspended ? "JobSuspended" : "JobResumed",
                     suspended ? "Job suspended" : "Job resumed"},
                    now);
      if (suspended != job.condition_holds("Suspended"))
        keeper_.record(world, job, suspended ? "Suspended" : "Resumed",
                       suspended ? "Job suspended" : "Job resumed");
      status.erase("startTime");
      if (suspended) return false;
    }
    if (!status.has("startTime")) status.set("startTime", format_time(now));

    const auto end = [&](std::string_view herald, std::string_view type, std::string_view reason,
                         const std::string& message) {
      for (const std::string_view each : {herald, type}) {
        set_condition(status, {each, "True", reason, message}, now).set("lastProbeTime", format_time(now));
      }
      if (type == "Failed") world.record(job, {Notice::Type::Warning, reason, message, "job-controller"});
      return true;
    };
    if (status["failed"].integer() > spec["backoffLimit"].integer(6)) {
      return end("FailureTarget", "Failed", "BackoffLimitExceeded",
                 "Job has reached the specified backoff limit");
    }
    if (status["succeeded"].integer() >= spec["completions"].integer(1) && !has_active_pods) {
      status.set("completionTime", format_time(now));
      keeper_.record(world, job, "Completed", "Job completed");
      return end("SuccessCriteriaMet", "Complete", "CompletionsReached",
                 "Reached expected number of succeeded pods");
    }
    if (!spec.has("activeDeadlineSeconds")) return false;
    const Time deadline = parse_time(status["startTime"].text()).value_or(now) +
                          bounded_seconds(spec["activeDeadlineSeconds"].integer());
    if (now < deadline) agenda.add_at(deadline, job, "deadline");
    return now >= deadline && end("FailureTarget", "Failed", "DeadlineExceeded",
                                  "Job was active longer than specified deadline");
  }

  void resize(World& world, const Workload& job, const std::vector<Ptr<Pod>>& pods, std::int64_t width,
              Value& status) {
    Record& record = records_[job];
    // In a work queue, the other pods run to their end once one has succeeded.
    const bool winds_down = !job.json["spec"].has("completions") && status["succeeded"].integer() > 0 &&
                            !status.has("conditions");
    std::int64_t active = 0;
    std::int64_t ready = 0;
    for (const auto& pod : pods) {
      if (!pod->active()) continue;
      if (active >= width && !winds_down && !job.deleted) {
        record.dismissed.insert(pod->name);
        keeper_.remove(world, job, *pod);
      } else {
        ++active;
        ready += pod->ready ? 1 : 0;
      }
    }
    if (active < width && world.now() < record.backoff_ends) {
      agenda.add_at(record.backoff_ends, job, "retries");
    } else {
      for (Value& pod : job_pods(job, pods, width - active))
        active += keeper_.create(world, job, std::move(pod), width) ? 1 : 0;
    }
    set_count(status, "active", active);
    status.set("ready", ready);
    status.set("terminating",
               ranges::count_if(pods, [](const Ptr<Pod>& pod) { return pod->deleted && !pod->finished(); }));
    status.set("uncountedTerminatedPods", Value::map());
  }

  void expire(World& world, const Workload& job) {
    records_.erase(job);
    const Value& keep_for = job.json["spec"]["ttlSecondsAfterFinished"];
    const auto ended = parse_time(
        job.condition(job.condition_holds("Failed") ? "Failed" : "Complete")["lastTransitionTime"].text());
    if (keep_for.is_null() || !ended) return;
    const Time at = *ended + bounded_seconds(keep_for.integer());
    world.now() < at ? agenda.add_at(at, job, "deleted after finishing") : void(world.api.remove(job));
  }

  PodKeeper keeper_{Kind::Job, "job-controller"};
  std::map<Key, Record> records_;
};

}  // namespace

std::unique_ptr<Controller> job_controller() { return std::make_unique<JobController>(); }

}  // namespace berth
