#include "advice/what_if/shortfalls.hpp"

#include "advice/find_pod.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/machines/kubelets.hpp"
#include "controllers/plans/job_pods.hpp"

namespace berth::forecast {
namespace {

std::string say_disk_wait(const Pod& pod, const DiskWait& wait) {
  const std::string cause = wait.holder ? tr(" for as long as {} exists", wait.holder->name) : "";
  return tr("{} cannot start on {}: the volume {} stays attached to {}{}", pod.name, pod.node_name,
            wait.volume->name, wait.node, cause);
}

}  // namespace

std::string say_shortfall(const Shortfall& shortfall) {
  return tr("{} lacks {}: {}", shortfall.workload->title(), count_of(shortfall.missing, "pod"),
            shortfall.why.text);
}

std::int64_t Ending::missing_from(const Object& workload, const Cluster& start) const {
  const auto pods = pods_under(cluster.store(), workload);
  const auto is_at_work = [&](const Ptr<Pod>& pod) {
    return pod->active() && !pod->node_name.empty() && !lost_machines.contains(pod->node_name) &&
           !cluster.kubelets().disk_wait_of(cluster.world(), *pod);
  };
  const auto serves = [&](const Ptr<Pod>& pod) { return pod->ready && is_at_work(pod); };
  if (workload.kind == Kind::Job) {
    const auto& job = static_cast<const Job&>(workload);
    return job_width(job, JobProgress(job)) - ranges::count_if(pods, is_at_work);
  }
  // A DaemonSet wants no pod on a node that has gone.
  if (workload.kind == Kind::DaemonSet) {
    const Value& status = workload.json["status"];
    const std::int64_t unmade =
        status["desiredNumberScheduled"].integer() - status["currentNumberScheduled"].integer();
    const auto is_rejected = [](const Ptr<Pod>& pod) { return pod->phase == Phase::Failed && !pod->deleted; };
    return ranges::count_if(pods, &Pod::awaits_node) + ranges::count_if(pods, is_rejected) +
           (refusal_to(workload, cluster) ? std::max<std::int64_t>(unmade, 1) : 0);
  }
  const std::int64_t wanted =
      is_workload(workload.kind)
          ? static_cast<const Workload&>(workload).replicas
          : ranges::count_if(pods_under(start.store(), workload), [](const Ptr<Pod>& pod) {
              return pod->active() && pod->is_kept_by_an_operator();
            });
  return wanted - ranges::count_if(pods, serves);
}

WhyShort Ending::why_short(const Object& workload) const {
  using enum WhyShort::Is;
  const auto pods = pods_under(cluster.store(), workload);
  if (const auto waiting = ranges::count_if(pods, &Pod::awaits_node)) {
    return {Pending, tr_plural(waiting, "{} stays Pending", "{} stay Pending", count_of(waiting, "pod")),
            *ranges::find_if(pods, &Pod::awaits_node)};
  }
  if (const Refusal* refusal = refusal_to(workload, cluster))
    return {Refused, tr("its new pods are refused: {}", refusal->cause)};
  for (const auto& pod : pods) {
    if (const auto wait = cluster.kubelets().disk_wait_of(cluster.world(), *pod))
      return {DiskAttached, say_disk_wait(*pod, *wait)};
  }
  // A Deployment's pod that stays Terminating has been replaced, and is not to blame.
  const bool waits_for_departures =
      workload.kind != Kind::Deployment || !static_cast<const Deployment&>(workload).is_rolling;
  for (const auto& pod : pods) {
    if (pod->finished() || (pod->deleted && !waits_for_departures)) continue;
    if (pod->deleted)
      return {Terminating, tr("{} stays Terminating on {}, whose kubelet cannot confirm that it stopped",
                              pod->name, pod->node_name)};
    if (lost_machines.contains(pod->node_name))
      return {NeverEvicted, tr("{} is never evicted from {}", pod->name, pod->node_name)};
    if (!pod->ready && !cluster.objects().find<Node>("", pod->node_name))
      return {NotReady, tr("{} names the node {}, which is not in the cluster", pod->name, pod->node_name)};
    if (!pod->ready) return {NotReady, tr("{} is not ready on {}", pod->name, pod->node_name)};
  }
  for (const auto& pod : pods) {
    const Value& status = pod->json["status"];
    if (pod->phase == Phase::Failed && !status["reason"].empty())
      return {Failing, tr("its pods fail on {} with {}: {}", pod->node_name, status["reason"].text(),
                          trim(status["message"].text()))};
  }
  return {Failing, tr("its new pods do not last")};
}

std::int64_t outdated_in(const Workload& workload) {
  const Value& spec = workload.json["spec"];
  const Value& status = workload.json["status"];
  if (spec["paused"].boolean() || spec["updateStrategy"]["type"].text() == "OnDelete") return 0;
  if (workload.kind == Kind::DaemonSet)
    return status["currentNumberScheduled"].integer() - status["updatedNumberScheduled"].integer();
  if (workload.kind != Kind::Deployment && workload.kind != Kind::StatefulSet) return 0;
  return status["replicas"].integer() - status["updatedReplicas"].integer() -
         spec["updateStrategy"]["rollingUpdate"]["partition"].integer();
}

const Refusal* refusal_to(const Object& workload, const Cluster& cluster) {
  const auto& refusals = cluster.world().refusals;
  if (refusals.empty()) return nullptr;
  if (const auto own = refusals.find(workload); own != refusals.end()) return &own->second;
  for (const ObjectPtr& dependent : cluster.store().dependents(workload.uid)) {
    if (const auto found = refusals.find(*dependent); found != refusals.end()) return &found->second;
  }
  return nullptr;
}

}  // namespace berth::forecast
