#include "advice/what_if/idle_templates.hpp"

#include "advice/find_pod.hpp"
#include "advice/stopped_cluster.hpp"
#include "advice/what_if/shortfalls.hpp"
#include "api/cron.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"
#include "controllers/plans/pod_template.hpp"

namespace berth::forecast {
namespace {

const Value& template_in(const Object& object) {
  const Value& spec = object.json["spec"];
  return (object.kind == Kind::CronJob ? spec["jobTemplate"]["spec"] : spec)["template"];
}

bool has_made_a_pod(const Object& workload, const Run& run, const Baseline& baseline) {
  return ranges::any_of(pods_under(run.cluster.store(), workload), [&](const Ptr<Pod>& pod) {
    const auto old = baseline.start.world().find<Pod>(*pod);
    return !old || old->uid != pod->uid;
  });
}

/// Does what will one day make it start pods. Returns the workload that then has them.
ObjectPtr set_going(const ObjectPtr& idle, Cluster& cluster) {
  Registry& api = cluster.api();
  if (idle->kind == Kind::CronJob) {
    Value job = as<CronJob>(idle)->job_at(cluster.now());
    job.edit("metadata").set("name", idle->name + "-next");
    job.edit("metadata").set("ownerReferences", controlled_by(*idle));
    return api.create(Kind::Job, std::move(job));
  }
  if (idle->kind == Kind::ReplicaSet || idle->kind == Kind::ReplicationController) {
    const auto pods = pods_under(cluster.store(), *idle);
    if (!pods.empty()) api.remove(*pods.front());
  }
  Value json = idle->json;
  Value& spec = json.edit("spec");
  spec.erase("paused");
  spec.erase("suspend");
  if (spec.has("updateStrategy")) spec.set("updateStrategy", {{"type", "RollingUpdate"}});
  if (spec["replicas"] == Value(0)) spec.set("replicas", 1);
  return api.update(idle->kind, std::move(json));
}

bool ends_well(const ObjectPtr& idle, Run& run) {
  Run trial(run.cluster, run.touches->finder);
  try {
    const Key key(*set_going(idle, trial.cluster));
    trial.come_to_rest();
    run.touches->finder = trial.touches->finder;
    // A Job that has failed may have been cleaned up since.
    const auto last_seen = trial.availability.ready_counts.find(key);
    if (last_seen != trial.availability.ready_counts.end() &&
        last_seen->second.subject->condition_holds("Failed"))
      return false;
    const auto workload = trial.cluster.world().find<Workload>(key);
    const Ending ending{trial.cluster, trial.availability.lost_machines};
    return !workload || (ending.missing_from(*workload, run.cluster) <= 0 && outdated_in(*workload) <= 0);
  } catch (const Error& error) {
    run.refusals.push_back({idle->title(), say_refused_pods(idle->title(), error.problems.front().cause)});
    return true;
  }
}

}  // namespace

void try_idle_templates(Run& run, const Baseline& baseline) {
  for (const Key& key : std::vector(run.targets)) {
    const ObjectPtr target = run.cluster.world().find(key);
    if (!target || (!is_workload(target->kind) && target->kind != Kind::CronJob)) continue;
    const ObjectPtr before = baseline.start.world().find(key);
    if ((before && template_in(*before) == template_in(*target)) || has_made_a_pod(*target, run, baseline))
      continue;
    // Its pods were asked for, and refused.
    if (refusal_to(*target, run.cluster) || ends_well(target, run)) continue;
    const std::string text =
        tr("{} starts no pod from its new template yet. This is what happens when it does", target->title());
    run.log.moments.push_back({run.cluster.now(), "tried", target->title(), "", text});
    const ObjectPtr going = set_going(target, run.cluster);
    if (going->kind != target->kind) run.aim_at(*going);
    run.come_to_rest();
  }
}

}  // namespace berth::forecast
