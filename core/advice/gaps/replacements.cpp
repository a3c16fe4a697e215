#include "advice/find_pod.hpp"
#include "advice/gaps/rules.hpp"
#include "api/custom_resources.hpp"
#include "api/custom_workloads.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "controllers/eviction.hpp"
#include "controllers/plans/job_pods.hpp"
#include "controllers/plans/job_policy.hpp"
#include "node/pod_plan.hpp"

namespace berth::gaps {
namespace {

bool is_daemon(const Pod& pod) { return pod.owner && pod.owner->kind == Kind::DaemonSet; }

}  // namespace

std::optional<Gap> controller_is_unknown(const Scene& scene) {
  const Pod& pod = scene.pod;
  if (!pod.owner || pod.is_mirror() || is_daemon(pod) || keeper_of(pod, scene.objects())) return {};
  const std::optional<Kind> kind = pod.owner->kind;
  // Its controller has been deleted in this run.
  const ObjectSet& input = scene.background.input;
  if (kind && (input.find(*kind, pod.ns, pod.owner->name) || !input.find<Pod>(pod.ns, pod.name))) return {};
  const auto budgets = map_to(budgets_of(pod, scene.objects()), &Budget::title);
  return Gap{Gap::Reason::Operator,
             Gap::Could::Either,
             tr("Whether a pod of {} is replaced, and by what, is up to a controller that {}.",
                pod.owner_title(), kind ? tr("is not in the files") : tr("Berth does not model")),
             kind ? tr("Add {} to the dump.", info(*kind).qualified_plural())
                  : tr("Check that its operator replaces the pod, and that `berth explain` finds another "
                       "node for it."),
             {budgets.begin(), budgets.end()}};
}

std::optional<Gap> owner_may_lack_scale(const Scene& scene) {
  if (!scene.is_evicted() || !scene.pod.is_kept_by_an_operator()) return {};
  const ObjectPtr owner = outline_of_owner(scene.pod);
  if (has_scale_subresource(owner->kind, scene.objects())) return {};
  for (const auto& budget : budgets_of(scene.pod, scene.objects())) {
    const auto given = scene.background.input.find<Budget>(budget->ns, budget->name);
    const bool has_been_counted = given && given->has_been_observed && given->needs_scale();
    if (!budget->needs_scale() || has_been_counted) continue;
    return Gap{Gap::Reason::Operator, Gap::Could::Harm,
               tr("The budget {} allows nothing unless {} has a scale subresource, and the files do not say.",
                  budget->id(), owner->title()),
               tr("Add its CustomResourceDefinition, or the budget as the cluster reports it.")};
  }
  return {};
}

std::optional<Gap> operator_holds_budget(const Scene& scene) {
  for (const auto& budget : budgets_of(scene.pod, scene.objects())) {
    if (!budget->owner || budget->owner->kind ||
        budget->condition("DisruptionAllowed").reason() == "SyncFailed")
      continue;
    return Gap{Gap::Reason::Operator, Gap::Could::Help,
               tr("The budget {} belongs to {}, whose operator may lift it once the node is cordoned.",
                  budget->id(), budget->owner_title()),
               tr("Look up what that operator does in a drain.")};
  }
  return {};
}

std::optional<Gap> gate_may_open(const Scene& scene) {
  const bool waits_for_node = scene.touch == Touch::LeftPending;
  const Value& gates = scene.pod.json["spec"][waits_for_node ? "schedulingGates" : "readinessGates"];
  if (gates.empty()) return {};
  const Value& gate = gates.items().front();
  return Gap{Gap::Reason::Gate, Gap::Could::Help,
             waits_for_node
                 ? tr("Nothing in Berth opens the scheduling gate {}.", gate["name"].text())
                 : tr("Nothing in Berth opens the readiness gate {}.", gate["conditionType"].text()),
             tr("Ask again with the gate taken out of the template.")};
}

std::optional<Gap> finalizer_may_go(const Scene& scene) {
  if (!scene.pod.deleted) return {};
  for (const std::string& finalizer : scene.pod.json["metadata"]["finalizers"].texts()) {
    if (finalizer == job_finalizer) continue;
    return Gap{Gap::Reason::Finalizer, Gap::Could::Help,
               tr("Nothing in Berth removes the finalizer {}.", finalizer),
               tr("Check that its controller is running, and ask again with the finalizer taken out.")};
  }
  return {};
}

std::optional<Gap> job_policy_is_in_doubt(const Scene& scene) {
  const auto workload = workload_of(scene.pod, scene.objects());
  if (!workload || workload->kind != Kind::Job) return {};
  const Job& job = *as<Job>(workload);
  if (const std::string& manager = job.json["spec"]["managedBy"].text();
      !manager.empty() && manager != "kubernetes.io/job-controller") {
    return Gap{Gap::Reason::JobPolicy, Gap::Could::Either,
               tr("{} loses a pod, and {} decides what follows.", job.title(), manager),
               tr("Let the Job finish first, or suspend it.")};
  }
  // A container that is told to stop ends by that signal, is killed later, or reports an error of its own.
  const auto action_at = [&](std::int64_t exit_code) {
    return rule_on_failure(job, scene.pod, exit_code).action;
  };
  if (action_at(exit_by_sigkill) == action_at(exit_by_sigterm) && action_at(1) == action_at(exit_by_sigterm))
    return {};
  return Gap{
      Gap::Reason::JobPolicy, Gap::Could::Either,
      tr("{} loses a pod, and its podFailurePolicy turns on the exit code, which Berth takes to be 143.",
         job.title()),
      tr("Put a rule first that ignores the condition DisruptionTarget, or suspend the Job.")};
}

}  // namespace berth::gaps
