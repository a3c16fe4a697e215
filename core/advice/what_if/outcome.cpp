#include "advice/what_if/outcome.hpp"

#include "advice/find_pod.hpp"
#include "advice/stopped_cluster.hpp"
#include "advice/what_if/idle_templates.hpp"
#include "advice/what_if/losses.hpp"
#include "api/storage.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/node_groups/blueprint.hpp"
#include "controllers/plans/job_pods.hpp"

namespace berth::forecast {
namespace {

class Judge {
 public:
  Judge(Run& run, const Baseline& baseline)
      : run_(run),
        baseline_(baseline),
        alone_(baseline.left_alone()),
        ending_{run.cluster, run.availability.lost_machines} {}

  Outcome judge() && {
    outcome_ = {.began = run_.began,
                .drained = run_.drained,
                .headway = run_.headway,
                .hangs = run_.hangs,
                .refusals = run_.refusals};
    if (run_.log.most_nodes > 0)
      outcome_.most_nodes = std::max(run_.log.most_nodes, baseline_.start.objects().count(Kind::Node));
    write_timeline();
    for (const auto& [key, ready_count] : run_.availability.ready_counts) weigh(ready_count);
    for (const Key& target : run_.targets) {
      const ObjectPtr object = run_.cluster.world().find(target);
      if (object && is_workload(object->kind)) weigh_target(as<Workload>(object));
    }
    note_other_refusals();
    for (const Key& key : run_.log.waiting) {
      const auto pod = run_.cluster.world().find<Pod>(key);
      const auto otherwise = alone_.world().find<Pod>(key);
      const bool waits_anyway = otherwise && otherwise->awaits_node() && !run_.meant_to_help.contains(key);
      if (pod && pod->awaits_node() && !waits_anyway) outcome_.pending.push_back(pod);
    }
    for (const auto& pod : run_.log.departed) {
      if (!lost().contains(pod->node_name)) note_losses_with(pod);
      if (contains(run_.targets, Key(*pod)) && !alone_.world().find(*pod)) weigh_applied_pod(*pod);
    }
    for (const std::string& machine : lost()) {
      for (const auto& pod : baseline_.start.store().pods_on(machine)) note_losses_with(pod);
    }
    append(outcome_.losses, lost_volumes(lost(), baseline_));
    touch_what_is_left();
    return std::move(outcome_);
  }

 private:
  const Machines& lost() const { return run_.availability.lost_machines; }

  void touch_what_is_left() {
    using gaps::Touch;
    Touches& touches = *run_.touches;
    for (const auto& pod : outcome_.pending) {
      touches.touch(Touch::TurnedDown, *pod);
      touches.touch(Touch::LeftPending, *pod);
    }
    for (const auto& placed : run_.log.placed) {
      const auto pod = run_.cluster.world().find<Pod>(*placed);
      if (pod && pod->active() && !pod->ready && pod->condition_holds("ContainersReady"))
        touches.touch(Touch::LeftUnready, *pod);
    }
    // These have stopped, though nothing evicts them.
    for (const std::string& machine : lost()) {
      for (const auto& pod : run_.cluster.store().pods_on(machine)) {
        if (pod->active() && !belongs_to_its_node(*pod)) touches.touch(Touch::Removed, *pod);
      }
    }
  }

  void write_timeline() {
    std::multimap<std::string_view, const Moment*> anyway;
    for (const Moment& moment : baseline_.under_way()) anyway.emplace(moment.object, &moment);
    outcome_.timeline = std::exchange(run_.log.moments, {});
    std::erase_if(outcome_.timeline, [&](const Moment& moment) {
      const auto [first, last] = anyway.equal_range(moment.object);
      return std::any_of(first, last, [&](const auto& other) { return *other.second == moment; });
    });
    sort_by(outcome_.timeline, &Moment::at);
  }

  void weigh(ReadyCount ready_count) {
    const bool is_target = contains(run_.targets, Key(*ready_count.subject));
    if (ready_count.subject->kind == Kind::Job) weigh_job(*as<Job>(ready_count.subject));
    if (!is_target && ready_count.subject->kind != Kind::PodDisruptionBudget &&
        !is_gone(*ready_count.subject))
      note_shortfall(ready_count.subject, missing_anyway(ready_count.subject));
    if (!is_target && (ready_count.lowest == ready_count.at_first || baseline_.falls_as_low(ready_count)))
      return;
    if (ready_count.subject->kind != Kind::Job) outcome_.ready_counts.push_back(std::move(ready_count));
  }

  bool is_gone(const Object& workload) const {
    return workload.kind.is_built_in() && !run_.cluster.world().find(workload);
  }

  std::int64_t missing_anyway(const ObjectPtr& workload) const {
    const ObjectPtr otherwise = workload->kind.is_built_in() ? alone_.world().find(*workload) : workload;
    const Machines none;
    return otherwise ? Ending{alone_, none}.missing_from(*otherwise, baseline_.start) : 0;
  }

  /// Such as a ReplicaSet that a quota has no room for.
  void note_other_refusals() {
    const World& world = run_.cluster.world();
    for (const auto& [key, refusal] : world.refusals) {
      const auto is_about_it = [&, cause = &refusal](const Object& workload) {
        return refusal_to(workload, run_.cluster) == cause;
      };
      const bool is_told =
          ranges::any_of(outcome_.shortfalls,
                         [&](const Shortfall& each) { return is_about_it(*each.workload); }) ||
          ranges::any_of(outcome_.hangs, [&](const Hang& each) {
            return !each.objects.empty() && is_about_it(*each.objects.front());
          });
      const std::string title = title_of_refused(key, world);
      if (!is_told && !title.empty() && !alone_.world().refusals.contains(key))
        outcome_.refusals.push_back({title, say_refused_pods(title, refusal.cause)});
    }
  }

  void weigh_job(const Job& job) {
    const auto otherwise = alone_.world().find<Job>(job);
    if (otherwise && otherwise->condition_holds("Failed")) return;
    if (job.condition_holds("Failed")) {
      outcome_.losses.push_back(
          {job.title(), tr("it fails: {}", job.condition("Failed").message()), Loss::Of::Job, job});
    } else if (job.failed_indexes != (otherwise ? otherwise->failed_indexes : "")) {
      outcome_.losses.push_back({job.title(),
                                 tr("its indexes {} fail, and are not tried again", job.failed_indexes),
                                 Loss::Of::Job, job});
    }
  }

  void weigh_target(const Ptr<Workload>& workload) {
    note_shortfall(workload, 0);
    if (const std::int64_t outdated = outdated_in(*workload); outdated > 0) {
      const WhyShort why = ending_.why_short(*workload);
      outcome_.hangs.push_back({.text = tr("The rollout of {} stops with {} left: {}.", workload->title(),
                                           count_of(outdated, "old pod"), why.text),
                                .subjects = {workload->title()},
                                .objects = {workload},
                                .why = why});
    }
  }

  /// `stopped` is a pod that the action made, as it was before it stopped.
  void weigh_applied_pod(const Pod& stopped) {
    const auto pod = run_.cluster.world().find<Pod>(stopped);
    if (pod && pod->phase != Phase::Failed) return;
    // Berth cannot tell whether it would have finished by its deadline.
    if (pod && pod->json["status"]["reason"].text() == "DeadlineExceeded") return;
    std::string why = tr("no controller replaces it");
    if (pod) {
      why = tr("it fails: {}", pod->json["status"]["message"].text());
    } else if (!run_.cluster.objects().find<Node>("", stopped.node_name)) {
      why = tr("{} names the node {}, which is not in the cluster", stopped.id(), stopped.node_name);
    }
    outcome_.losses.push_back({stopped.title(), std::move(why), Loss::Of::Pod});
  }

  void note_shortfall(const ObjectPtr& workload, std::int64_t excused) {
    const std::int64_t missing = ending_.missing_from(*workload, baseline_.start);
    if (missing > std::max<std::int64_t>(excused, 0))
      outcome_.shortfalls.push_back({workload, missing, ending_.why_short(*workload)});
  }

  /// Notes what goes for good with a pod that would otherwise have stayed.
  void note_losses_with(const Ptr<Pod>& pod) {
    const auto otherwise = alone_.world().find<Pod>(*pod);
    if (!otherwise || otherwise->uid != pod->uid || otherwise->deleted || !pod->active() || pod->is_mirror())
      return;
    if (!pod->owner)
      outcome_.losses.push_back({pod->title(), tr("no controller replaces it"), Loss::Of::Pod});
    if (pod->owner &&
        ranges::any_of(pod->volumes(), [](const Value& volume) { return volume.has("emptyDir"); }))
      outcome_.losses.push_back(
          {pod->title(), tr("the data in its emptyDir goes with it"), Loss::Of::Scratch});
    if (pod->owner && pod->owner->kind != Kind::DaemonSet &&
        ranges::any_of(pod->volumes(), [](const Value& volume) { return volume.has("hostPath"); }))
      outcome_.losses.push_back(
          {pod->title(), tr("the data in its hostPath stays with the machine"), Loss::Of::Scratch});
  }

  Run& run_;
  const Baseline& baseline_;
  const Cluster& alone_;
  Ending ending_;
  Outcome outcome_;
};

/// An action that changes a custom resource has changed what stands in for it.
void aim_at_stand_ins(Run& run) {
  for (const Key& key : std::vector(run.targets)) {
    const ObjectPtr resource = key.kind.is_built_in() ? nullptr : run.cluster.world().find(key);
    if (!resource) continue;
    for (const ObjectPtr& part : run.cluster.store().dependents(resource->uid)) {
      if (part->is_inferred()) run.aim_at(*part);
    }
  }
}

/// The verdict from the harms whose subjects pass `is_certain`.
Verdict verdict_from(const Outcome& outcome,
                     const std::function<bool(const std::string& subject)>& is_certain) {
  if (ranges::any_of(outcome.hangs,
                     [&](const Hang& hang) { return ranges::all_of(hang.subjects, is_certain); }))
    return Verdict::Hangs;
  const auto is_short = [&](const Shortfall& shortfall) { return is_certain(shortfall.workload->title()); };
  const auto is_stranded = [&](const Ptr<Pod>& pod) { return !pod->owner && is_certain(pod->title()); };
  // Of what is lost, only a Job could be saved by something that Berth does not know.
  const auto is_lost = [&](const Loss& loss) {
    return loss.is_harm() && (loss.of != Loss::Of::Job || is_certain(loss.object));
  };
  const bool ends_badly = !outcome.refusals.empty() || ranges::any_of(outcome.shortfalls, is_short) ||
                          ranges::any_of(outcome.pending, is_stranded) ||
                          ranges::any_of(outcome.losses, is_lost);
  return ends_badly ? Verdict::Short : Verdict::Safe;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 4> names{"safe", "unknown", "short", "hangs"};
  return names[static_cast<int>(verdict)];
}

Answer::Status status_of(Verdict verdict) {
  if (verdict == Verdict::Unknown) return Answer::Status::Unknown;
  return verdict == Verdict::Safe ? Answer::Status::Yes : Answer::Status::No;
}

Outcome conclude(Run& run, const Baseline& baseline) {
  gaps::Finder& finder = run.touches->finder;
  // Without the control plane, nothing more happens.
  const std::vector<Loss> fatal = lost_control_plane(run.availability.lost_machines, baseline, finder);
  if (fatal.empty()) run.come_to_rest();
  aim_at_stand_ins(run);
  if (fatal.empty() && !run.is_unfinished) try_idle_templates(run, baseline);
  if (run.is_unfinished) {
    finder.count(unfinished_gap());
    run.hangs.push_back(
        {tr("The cluster never comes to rest: the end of the timeline shows what keeps happening."), {}});
  }
  Outcome outcome = Judge(run, baseline).judge();
  append(outcome.losses, fatal);
  outcome.reading = verdict_from(outcome, [](const std::string& /*subject*/) { return true; });
  outcome.verdict =
      verdict_from(outcome, [&](const std::string& subject) { return !finder.could_help(subject); });
  const bool is_in_doubt =
      outcome.verdict == Verdict::Safe && (outcome.reading != Verdict::Safe || finder.could_harm());
  if (is_in_doubt || finder.counted().has(unfinished_gap())) outcome.verdict = Verdict::Unknown;
  return outcome;
}

}  // namespace berth::forecast
