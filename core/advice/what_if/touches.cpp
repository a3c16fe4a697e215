#include "advice/what_if/touches.hpp"

#include "advice/find_pod.hpp"
#include "advice/what_if/helm_hooks.hpp"
#include "base/wording.hpp"
#include "node/pod_plan.hpp"

namespace berth::forecast {

void Touches::observe(const Change& change) {
  using gaps::Touch;
  if (change.kind() != Kind::Pod) return;
  const Ptr<Pod> before = as<Pod>(change.before);
  const Ptr<Pod> after = as<Pod>(change.after);
  const Pod& pod = after ? *after : *before;
  const bool is_active = after && after->active();

  if (!before) touch(Touch::Made, pod);
  if (is_active && pod.node_name.empty()) {
    const Value& message = pod.condition("PodScheduled").json()["message"];
    if (!message.is_null()) refusals_[pod.uid] = message;
  }
  if (pod.node_name.empty()) return;

  if (!before || before->node_name.empty()) {
    touch(Touch::Placed, pod);
    check_room_from_job(pod);
  }
  if (is_active && pod.ready && !(before && before->ready)) touch(Touch::Ready, pod);
  if (is_active || !before || !before->active()) return;
  if (pod.phase != Phase::Succeeded) return touch(Touch::Removed, pod);
  // Helm waits for a hook, however long it takes.
  const auto job = workload_of(pod, cluster_.objects());
  if (is_length_assumed(pod) && !(job && job->annotations.has(helm_hook_annotation)))
    cut_short_[pod.node_name] = after;
}

void Touches::check_room_from_job(const Pod& pod) {
  const Value refusal = refusals_.contains(pod.uid) ? refusals_.extract(pod.uid).mapped() : Value();
  const auto ended = cut_short_.find(pod.node_name);
  const auto node = cluster_.objects().find<Node>("", pod.node_name);
  if (ended == cut_short_.end() || !node) return;
  const Pod& worker = *ended->second;
  // A Job's next pod is meant to take the room of its last.
  const bool succeeds_it = pod.owner && pod.owner->uid == worker.owner->uid;
  if (refusal.is_null() && (succeeds_it || !gaps::overfills(*node, cluster_.store(), worker.spec->requests)))
    return;
  finder.count(
      {Gap::Reason::JobLength,
       Gap::Could::Harm,
       tr("A pod gets its node only once a pod of {} has ended, which Berth takes to be after 10 s.{}",
          worker.owner_title(), refusal.is_null() ? "" : tr(" Until then: {}", refusal.text())),
       tr("If its pods need not run all at once, annotate their template {}=DURATION.",
          pod_annotation::run_for),
       {gaps::subject_of(pod, cluster_.objects())}});
}

}  // namespace berth::forecast
