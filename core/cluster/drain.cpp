#include "cluster/drain.hpp"

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "controllers/eviction.hpp"

namespace berth {
namespace {

using What = DrainResult::Step::What;

constexpr Duration eviction_retry = 5s;
constexpr int retries_shown = 12;
/// A cluster that is never at rest gives no proof that a drain is stuck, so this many retries stand for it.
constexpr int most_fruitless_retries = 500;

void remark(std::vector<DrainPlan::Remark>& remarks, std::string_view text, const Ptr<Pod>& pod) {
  auto known = ranges::find_if(remarks, [&](const DrainPlan::Remark& each) { return each.text == text; });
  if (known == remarks.end()) known = remarks.insert(known, {text, {}});
  known->pods.push_back(pod);
}

void plan_for(const Ptr<Pod>& pod, const DrainOptions& options, DrainPlan& plan) {
  if (pod->finished()) return plan.to_evict.push_back(pod);
  if (pod->owner && pod->owner->kind == Kind::DaemonSet) {
    if (options.ignore_daemon_sets) return remark(plan.warnings, "ignoring DaemonSet-managed Pods", pod);
    return remark(plan.refusals, "DaemonSet-managed Pods (use --ignore-daemonsets to ignore)", pod);
  }
  if (pod->is_mirror()) return;
  const bool has_local_data =
      ranges::any_of(pod->volumes(), [](const Value& volume) { return volume.has("emptyDir"); });
  if (has_local_data && !options.delete_emptydir_data) {
    return remark(plan.refusals, "Pods with local storage (use --delete-emptydir-data to override)", pod);
  }
  if (!pod->owner && !options.force) {
    // kubectl puts "cannot delete" before each of these, and so says it twice here.
    return remark(plan.refusals, "cannot delete Pods that declare no controller (use --force to override)",
                  pod);
  }
  if (!pod->owner) remark(plan.warnings, "deleting Pods that declare no controller", pod);
  plan.to_evict.push_back(pod);
}

std::string say_budget(const Budget& budget) {
  const ReportedCondition condition = budget.condition("DisruptionAllowed");
  if (condition.reason() == "SyncFailed") {
    return tr("the budget {} allows nothing, as {}", budget.id(),
              condition.message().empty() ? tr("its pods cannot be counted") : condition.message());
  }
  // Evictions that were granted a moment ago have used up the allowance, and the count has yet to follow.
  const std::int64_t healthy = std::min(budget.current_healthy, budget.desired_healthy);
  return tr_plural(healthy, "the budget {} needs {} of {} pods healthy, and {} is",
                   "the budget {} needs {} of {} pods healthy, and {} are", budget.id(),
                   budget.desired_healthy, budget.expected_pods, healthy);
}

class Drain {
 public:
  Drain(Cluster& cluster, const std::vector<Ptr<Pod>>& pods, const DrainOptions& options)
      : cluster_(cluster), options_(options) {
    for (const auto& pod : pods) {
      open_.push_back({pod});
      note(What::Asked, pod);
    }
  }

  DrainResult run() && {
    const Time deadline = options_.timeout ? cluster_.now() + *options_.timeout : Time::max();
    const auto all_gone = [&] { return sweep(); };
    for (int fruitless = 0; !sweep() && fruitless < most_fruitless_retries;) {
      const bool got_further = ask();
      fruitless = got_further ? 0 : fruitless + 1;
      // Until the cluster's next timer, every retry would get the same answer.
      const auto next = cluster_.next_timer();
      if (!got_further && !next && !options_.timeout) break;
      const bool skips_ahead = fruitless > (options_.timeout ? retries_shown : 0);
      const Duration idle = skips_ahead ? std::min(next.value_or(deadline), deadline) - cluster_.now() : 0s;
      const Time retry =
          cluster_.now() +
          eviction_retry * std::max<std::int64_t>((idle + eviction_retry - 1ms) / eviction_retry, 1);
      result_.timed_out = !cluster_.run_until(all_gone, std::min(retry, deadline)) && retry >= deadline;
      if (result_.timed_out) break;
    }
    for (const Task& task : open_) {
      // kubectl announces one more try before it looks at the clock.
      if (result_.timed_out && !task.granted) note_retry(task);
      result_.holdouts.push_back(holdout(task));
    }
    return std::move(result_);
  }

 private:
  struct Task {
    Ptr<Pod> pod;
    bool granted = false;
    int refusals = 0;
  };

  void note(What what, const Ptr<Pod>& pod, std::string refusal = {}, std::string why = {}) {
    result_.steps.push_back({cluster_.now(), what, pod, std::move(refusal), std::move(why)});
  }

  void note_retry(const Task& task) {
    if (task.refusals > 0 && task.refusals <= retries_shown) note(What::Asked, task.pod);
  }

  /// Null once it has gone, even if another pod has taken its name.
  Ptr<Pod> current(const Task& task) const {
    auto pod = cluster_.objects().find<Pod>(task.pod->ns, task.pod->name);
    return pod && pod->uid == task.pod->uid ? pod : nullptr;
  }

  /// Returns whether every pod has gone.
  bool sweep() {
    std::erase_if(open_, [&](const Task& task) {
      const auto pod = current(task);
      if (!pod) note(What::Gone, task.pod);
      return !pod || (options_.skip_wait_after && pod->deleted &&
                      cluster_.now() - *pod->deleted > *options_.skip_wait_after);
    });
    return open_.empty();
  }

  /// Returns whether any eviction was granted.
  bool ask() {
    bool any = false;
    for (Task& task : open_) {
      const auto pod = task.granted ? nullptr : current(task);
      if (!pod) continue;
      note_retry(task);
      try {
        const DeleteOptions deletion{.grace_seconds = options_.grace_seconds};
        if (options_.disable_eviction) {
          cluster_.api().remove(*pod, deletion);
        } else {
          evict(cluster_.api(), *pod, deletion);
        }
        task.granted = true;
        any = true;
      } catch (const Error& error) {
        if (task.refusals++ < retries_shown)
          note(What::Refused, pod, error.problems.front().cause, holdout(task).why);
      }
    }
    cluster_.react();
    return any;
  }

  DrainResult::Holdout holdout(const Task& task) const {
    const auto pod = current(task);
    if (task.granted) {
      const bool is_held = !pod->finalizers().empty();
      return {pod,
              {},
              is_held ? tr("it was evicted, but a finalizer holds it")
                      : tr("it was evicted, but its kubelet has not confirmed that it stopped")};
    }
    const auto budgets = budgets_of(*pod, cluster_.objects());
    if (budgets.size() == 1) return {pod, budgets, say_budget(*budgets.front())};
    return {pod, budgets,
            tr("the budgets {} select it, and Kubernetes evicts only a pod that has at most one",
               join(map_to(budgets, &Budget::id), tr(" and ")))};
  }

  Cluster& cluster_;
  const DrainOptions& options_;
  std::vector<Task> open_;
  DrainResult result_;
};

}  // namespace

DrainPlan plan_drain(const Cluster& cluster, const std::string& node, const DrainOptions& options) {
  DrainPlan plan;
  for (const auto& pod : cluster.store().pods_on(node)) {
    if (options.pod_selector.matches(pod->labels)) plan_for(pod, options, plan);
  }
  return plan;
}

DrainResult drain(Cluster& cluster, const std::vector<Ptr<Pod>>& pods, const DrainOptions& options) {
  cluster.react();
  return Drain(cluster, pods, options).run();
}

bool set_cordon(Cluster& cluster, const Object& node, bool cordoned) {
  if (node.json["spec"]["unschedulable"].boolean() == cordoned) return false;
  Value json = node.json;
  json.edit("spec").erase("unschedulable");
  if (cordoned) json.edit("spec").set("unschedulable", true);
  cluster.api().write(node, std::move(json));
  return true;
}

}  // namespace berth
