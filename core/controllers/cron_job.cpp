#include "api/cron.hpp"
#include "api/job.hpp"
#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"
#include "controllers/controller.hpp"
#include "controllers/plans/pod_template.hpp"

namespace berth {
namespace {

constexpr std::string_view cron_source = "cronjob-controller";

/// Of the times that have passed with no Job, only the last counts.
std::optional<Time> last_missed_time(const CronJob& cron_job, const Schedule& schedule, Time now) {
  Time since = cron_job.last_scheduled.value_or(cron_job.created.value_or(now));
  if (cron_job.starting_deadline) since = std::max(since, now - *cron_job.starting_deadline - 1ms);
  // Looking back a little at first spares counting through years of minutes.
  for (Duration reach = 1h; reach < 24h * 366 * 30; reach *= 24) {
    std::optional<Time> missed;
    for (auto next = schedule.first_after(std::max(since, now - reach)); next && *next <= now;
         next = schedule.first_after(*next))
      missed = next;
    if (missed || now - reach <= since) return missed;
  }
  return std::nullopt;
}

class CronJobController final : public Clonable<CronJobController> {
 public:
  void observe(const World& /*world*/, const Change& change) override {
    const Object& object = change.object();
    if (object.kind == Kind::CronJob) queue.add(object);
    if (object.kind == Kind::Job && object.owner && object.owner->kind == Kind::CronJob)
      queue.add({Kind::CronJob, object.ns, object.owner->name});
  }

  void sync(World& world, const Key& key) override {
    queue.cancel(key);
    const auto cron_job = world.find<CronJob>(key);
    if (!cron_job || cron_job->deleted) return;
    Value status = cron_job->json["status"];
    if (cron_job->schedule && !cron_job->suspend) {
      if (const auto due = last_missed_time(*cron_job, *cron_job->schedule, world.now());
          due && start(world, *cron_job, *due))
        status.set("lastScheduleTime", format_time(*due));
      if (const auto next = cron_job->schedule->first_after(world.now()))
        queue.add_at(*next, key, marked("starts a Job"));
    }
    forget_old_jobs(world, *cron_job, "Complete", cron_job->successes_kept);
    forget_old_jobs(world, *cron_job, "Failed", cron_job->failures_kept);
    status.erase("active");
    for (const auto& job : jobs_of(world, *cron_job)) {
      if (job->is_finished()) continue;
      status.edit("active").push({{"apiVersion", "batch/v1"},
                                  {"kind", "Job"},
                                  {"name", job->name},
                                  {"namespace", job->ns},
                                  {"uid", job->uid}});
    }
    world.api.write_status(*cron_job, std::move(status));
  }

 private:
  /// The oldest first.
  static std::vector<Ptr<Job>> jobs_of(const World& world, const CronJob& cron_job) {
    auto dependents = world.api.store.dependents(cron_job.uid);
    std::erase_if(dependents, [](const ObjectPtr& each) { return each->kind != Kind::Job || each->deleted; });
    sort_by(dependents, &Object::created);
    return map_to(dependents, as<Job>);
  }

  /// Returns whether that time is dealt with.
  static bool start(World& world, const CronJob& cron_job, Time due) {
    for (const auto& job : jobs_of(world, cron_job)) {
      if (job->is_finished() || cron_job.concurrency == CronJob::Concurrency::Allow) continue;
      if (cron_job.concurrency == CronJob::Concurrency::Forbid) return false;
      remove(world, cron_job, *job);
    }
    Value job = cron_job.job_at(due);
    job.edit("metadata").set("ownerReferences", controlled_by(cron_job));
    try {
      const ObjectPtr made = world.api.create(Kind::Job, std::move(job));
      world.record(cron_job,
                   {Event::Type::Normal, "SuccessfulCreate", "Created job " + made->name, cron_source});
    } catch (const Error& error) {
      if (error.reason == Error::Reason::AlreadyExists) return true;
      world.record(cron_job, {Event::Type::Warning, "FailedCreate",
                              "Error creating job: " + error.problems.front().cause, cron_source});
      return false;
    }
    return true;
  }

  static void forget_old_jobs(World& world, const CronJob& cron_job, std::string_view ending,
                              std::int64_t kept) {
    auto jobs = jobs_of(world, cron_job);
    std::erase_if(jobs, [&](const Ptr<Job>& job) { return !job->condition_holds(ending); });
    for (std::size_t at = 0;
         std::ssize(jobs) - static_cast<std::int64_t>(at) > std::max<std::int64_t>(kept, 0); ++at)
      remove(world, cron_job, *jobs[at]);
  }

  static void remove(World& world, const CronJob& cron_job, const Job& job) {
    world.api.remove(job);
    world.record(cron_job, {Event::Type::Normal, "SuccessfulDelete", "Deleted job " + job.name, cron_source});
  }
};

}  // namespace

std::unique_ptr<Controller> cron_job_controller() { return std::make_unique<CronJobController>(); }

}  // namespace berth
