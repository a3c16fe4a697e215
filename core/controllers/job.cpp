#include <map>
#include <set>

#include "api/conditions.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "controllers/ownership.hpp"
#include "controllers/plans/job_pods.hpp"
#include "controllers/plans/job_policy.hpp"
#include "controllers/pod_keeper.hpp"
#include "node/pod_plan.hpp"

namespace berth {
namespace {

void set_progress(Value& status, const Job& job, const JobProgress& progress) {
  set_count(status, "succeeded", progress.succeeded);
  set_count(status, "failed", progress.failed);
  if (progress.completed_indexes.size() > 0)
    status.set("completedIndexes", progress.completed_indexes.text());
  if (job.backoff_limit_per_index) status.set("failedIndexes", progress.failed_indexes.text());
}

class JobController final : public Clonable<JobController> {
 public:
  /// An ending is noted as it happens, since the pod may be gone by the next sync.
  void observe(const World& world, const Change& change) override {
    keeper_.observe(world, change, queue);
    if (change.kind() == Kind::Job && !change.after) records_.erase(change.object());
    if (change.kind() != Kind::Pod || (change.after && static_cast<const Pod&>(*change.after).active()))
      return;
    const auto pod = as<Pod>(change.after ? change.after : change.before);
    const bool is_tracked = pod->has_finalizer(job_finalizer);
    if (is_tracked) queue.add(*pod);
    if (!pod->owner || pod->owner->kind != Kind::Job) return;
    const auto job = world.find<Job>({Kind::Job, pod->ns, pod->owner->name});
    if (!job || (change.after && holds_a_place(*pod, *job))) return;
    const bool is_uncounted = change.before ? holds_a_place(*as<Pod>(change.before), *job) : is_tracked;
    if (is_uncounted) records_[*job].ended.push_back(pod);
  }

  void sync(World& world, const Key& key) override {
    if (key.kind == Kind::Pod) {
      if (const ObjectPtr pod = world.find(key)) let_go(world.api, *pod, job_finalizer);
      return;
    }
    queue.cancel(key);
    const auto job = world.find<Job>(key);
    if (!job) return;
    if (job->is_finished()) return expire(world, *job);

    if (world.pace.is_turn_over) let_go_of_ended_pods(world, *job);
    JobProgress progress(*job);
    Value status = job->json["status"];
    std::optional<JobEnding> ending = count_ended_pods(*job, progress, world.now());
    const auto pods = claim_pods(world.api, *job);
    const Time started = note_start(world, *job, status);
    if (!ending && !job->suspend) ending = ending_by_counts(*job, progress, pods);
    if (!ending && !job->suspend) ending = ending_by_deadline(world, *job, started);
    if (ending) end(world, *job, *ending, status);
    // The pods that a failed Job cuts short count as failures too.
    if (ending && !ending->is_success) progress.failed += ranges::count_if(pods, &Pod::active);
    resize(world, *job, pods, progress, ending.has_value(), status);
    set_progress(status, *job, progress);
    world.api.write_status(*job, std::move(status));
  }

 private:
  struct Record {
    std::vector<Ptr<Pod>> ended;
    /// Pods that this controller deleted, which are no failures.
    std::set<std::string> dismissed;
    FailuresByIndex failures;
    int failures_in_a_row = 0;
    Time backoff_ends = {};
  };

  /// A server saves between turns. If a pod were counted in one and let go in the next, a restart could count
  /// it twice.
  void let_go_of_ended_pods(World& world, const Job& job) {
    for (const auto& ended : records_[job].ended) {
      if (const ObjectPtr pod = world.find(*ended)) let_go(world.api, *pod, job_finalizer);
    }
  }

  /// Returns the ending that its failure policy asks for, if any.
  std::optional<JobEnding> count_ended_pods(const Job& job, JobProgress& progress, Time now) {
    using enum Job::FailureRule::Action;
    Record& record = records_[job];
    std::optional<JobEnding> ending;
    for (const auto& pod : std::exchange(record.ended, {})) {
      const auto index = completion_index(*pod);
      if (pod->phase == Phase::Succeeded) {
        ++progress.succeeded;
        if (index) progress.completed_indexes.add(*index);
        record.failures_in_a_row = 0;
        continue;
      }
      if (record.dismissed.erase(pod->name) > 0) continue;
      const FailureRuling ruling = rule_on_failure(job, *pod, exit_by_sigterm);
      if (index && job.backoff_limit_per_index) {
        const std::int64_t failures = earlier_failures_of(*pod) + (ruling.action == Ignore ? 0 : 1);
        record.failures[*index] = failures;
        if (ruling.action == FailIndex || failures > *job.backoff_limit_per_index)
          progress.failed_indexes.add(*index);
      }
      if (ruling.action == Ignore) continue;
      if (ruling.action == FailJob && !ending) ending = JobEnding{false, "PodFailurePolicy", ruling.message};
      ++progress.failed;
      const int doublings = std::min(record.failures_in_a_row, 6);
      record.backoff_ends = now + std::min<Duration>(10s * (1 << doublings), 10min);
      ++record.failures_in_a_row;
    }
    return ending;
  }

  /// Reports a suspension, a resumption or a first start. Returns the time from which a deadline counts.
  Time note_start(World& world, const Job& job, Value& status) const {
    std::optional<Time> started = job.start_time;
    const bool was_suspended = job.condition_holds("Suspended");
    if (job.suspend || was_suspended) {
      const std::string message = job.suspend ? "Job suspended" : "Job resumed";
      set_condition(status,
                    {"Suspended", truth(job.suspend), job.suspend ? "JobSuspended" : "JobResumed", message},
                    world.now());
      if (job.suspend != was_suspended)
        keeper_.record(world, job, job.suspend ? "Suspended" : "Resumed", message);
      status.erase("startTime");
      started.reset();
    }
    if (!started && !job.suspend) status.set("startTime", format_time(world.now()));
    return started.value_or(std::chrono::floor<std::chrono::seconds>(world.now()));
  }

  /// It sets the timer for a deadline that is still to come.
  std::optional<JobEnding> ending_by_deadline(const World& world, const Job& job, Time started) {
    if (!job.active_deadline) return std::nullopt;
    const Time deadline = started + *job.active_deadline;
    if (world.now() >= deadline)
      return JobEnding{false, "DeadlineExceeded", "Job was active longer than specified deadline"};
    queue.add_at(deadline, job, marked("deadline"));
    return std::nullopt;
  }

  /// Kubernetes first says that a Job is bound to end so, and then that it has. Here no time lies between.
  void end(World& world, const Job& job, const JobEnding& ending, Value& status) const {
    const auto types = ending.is_success ? std::array{"SuccessCriteriaMet", "Complete"}
                                         : std::array{"FailureTarget", "Failed"};
    for (const std::string_view type : types) {
      Value& condition = set_condition(status, {type, "True", ending.reason, ending.message}, world.now());
      condition.set("lastProbeTime", format_time(world.now()));
    }
    if (!ending.is_success)
      return world.record(job, {Event::Type::Warning, ending.reason, ending.message, "job-controller"});
    status.set("completionTime", format_time(world.now()));
    keeper_.record(world, job, "Completed", "Job completed");
  }

  void resize(World& world, const Job& job, const std::vector<Ptr<Pod>>& pods, const JobProgress& progress,
              bool is_ending, Value& status) {
    Record& record = records_[job];
    const std::int64_t width = is_ending ? 0 : job_width(job, progress);
    // In a work queue, the other pods run to their end once one has succeeded.
    const bool winds_down = !job.completions && progress.succeeded > 0 && !job.suspend && !is_ending;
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
    const std::int64_t terminating =
        ranges::count_if(pods, [](const Ptr<Pod>& pod) { return pod->deleted && !pod->finished(); });
    if (active < width && world.now() < record.backoff_ends) {
      queue.add_at(record.backoff_ends, job, marked("retries"));
    } else {
      const std::int64_t free_places = width - active - (job.waits_for_failure ? terminating : 0);
      for (Value& pod : job_pods(job, pods, progress, record.failures, free_places)) {
        if (keeper_.create(world, job, std::move(pod), width)) ++active;
      }
    }
    set_count(status, "active", active);
    status.set("ready", ready);
    status.set("terminating", terminating);
    status.set("uncountedTerminatedPods", Value::map());
  }

  void expire(World& world, const Job& job) {
    records_.erase(job);
    const auto ended = job.condition(job.condition_holds("Failed") ? "Failed" : "Complete").last_transition();
    if (!job.ttl_after_finished || !ended) return;
    // A server's clients have to see the Job finish before it goes. Helm fails a hook otherwise.
    const Duration shortest = world.pace.is_turn_over ? 2s : 0s;
    const Time at = *ended + std::max<Duration>(*job.ttl_after_finished, shortest);
    if (world.now() < at) return queue.add_at(at, job, marked("deleted after finishing"));
    world.api.remove(job);
  }

  PodKeeper keeper_{Kind::Job, "job-controller"};
  std::map<Key, Record> records_;
};

}  // namespace

std::unique_ptr<Controller> job_controller() { return std::make_unique<JobController>(); }

}  // namespace berth
