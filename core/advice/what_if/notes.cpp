#include "advice/what_if/notes.hpp"

#include "advice/caveats.hpp"
#include "api/autoscaler.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth::forecast {
namespace {

void note_pods(std::vector<std::string>& notes, std::string_view text, const std::vector<Ptr<Pod>>& pods,
               const std::function<bool(const Pod&)>& is_meant) {
  std::vector<std::string> names;
  for (const auto& pod : pods) {
    if (is_meant(*pod)) names.push_back(pod->id());
  }
  if (!names.empty()) notes.push_back(tr("{}: {}.", text, join_some(names, 3)));
}

}  // namespace

std::vector<std::string> notes_on(const Baseline& baseline) {
  const Cluster& start = baseline.start;
  std::vector<std::string> notes = start.notes();
  if (const auto placed = std::ssize(baseline.preparation.placed); placed > 0)
    notes.push_back(tr_plural(placed, "{} was placed first.", "{} were placed first.",
                              count_of(placed, "pending or missing pod")));
  for (const Kind kind : {Kind::Deployment, Kind::ReplicaSet, Kind::ReplicationController}) {
    for (const ObjectPtr& workload : start.objects().list(kind)) {
      if (workload->owner || !workload->condition_holds("ReplicaFailure")) continue;
      notes.push_back(tr("The pods of {} are refused: {}", workload->title(),
                         workload->condition("ReplicaFailure").message()));
    }
  }
  for (const ObjectPtr& each : start.objects().list(Kind::HorizontalPodAutoscaler)) {
    const Autoscaler autoscaler(each);
    if (autoscaler.target_in(start.objects())) continue;
    notes.push_back(tr("{} scales nothing, since the input has no {} {}.", each->title(),
                       autoscaler.target_kind, autoscaler.target_name));
    break;
  }
  return notes;
}

std::vector<std::string> notes_on_pending(const Baseline& baseline) {
  std::vector<std::string> notes;
  note_pods(notes, tr("These pods are Pending to begin with, and `explain` says why"),
            baseline.left_alone().objects().list<Pod>(), &Pod::awaits_node);
  return notes;
}

std::vector<std::string> notes_on(const Run& run, const Outcome& outcome) {
  const ObjectSet& objects = run.cluster.objects();
  std::vector<Ptr<Pod>> moved = run.log.placed;
  append(moved, outcome.pending);
  std::vector<std::string> notes = caveats_about(moved, objects);
  note_pods(notes, tr("The drain ends, but these pods come to a cordoned node, by nodeName or a toleration"),
            run.log.placed, [&](const Pod& pod) {
              const auto node = objects.find<Node>("", pod.node_name);
              const bool is_daemon = pod.owner && pod.owner->kind == Kind::DaemonSet;
              return run.drained && node && node->unschedulable && !is_daemon;
            });
  for (const Key& key : run.targets) {
    const ObjectPtr target = run.cluster.world().find(key);
    if (target && target->json["spec"]["paused"].boolean())
      notes.push_back(tr("{} is paused, so nothing rolls out.", target->title()));
    const auto autoscaler = target ? autoscaler_of(*target, objects) : std::nullopt;
    if (autoscaler) {
      notes.push_back(tr("{} keeps {} between {} and {} replicas, and it ends with {}.",
                         autoscaler->object->title(), target->title(), autoscaler->least, autoscaler->most,
                         replicas_of(*target)));
    }
  }
  return notes;
}

}  // namespace berth::forecast
