#include "controllers/plans/budget_status.hpp"

#include <fmt/core.h>

#include "api/conditions.hpp"
#include "api/lists.hpp"
#include "controllers/plans/pod_template.hpp"

namespace berth {
namespace {

/// The workload whose `replicas` says how many such pods there should be.
Ptr<Workload> scaled_owner(const Pod& pod, const ObjectSet& objects) {
  if (!pod.owner || !pod.owner->kind || !is_workload(*pod.owner->kind)) return nullptr;
  auto owner = objects.find<Workload>(*pod.owner->kind, pod.ns, pod.owner->name);
  if (!owner || !owner->owner || owner->owner->kind != Kind::Deployment) return owner;
  const auto deployment = objects.find<Workload>(Kind::Deployment, pod.ns, owner->owner->name);
  return deployment ? deployment : owner;
}

struct Scale {
  std::int64_t replicas = 0;
  /// Why it cannot be known, in which case the budget allows nothing.
  std::string failure;
};

Scale expected_scale(std::span<const Ptr<Pod>> pods, const ObjectSet& objects) {
  Scale scale;
  std::vector<std::string_view> counted;
  std::vector<Ptr<Workload>> workloads;
  const Pod* last_counted = nullptr;
  for (const auto& pod : pods) {
    if (!pod->owner || (last_counted && are_replicas(*pod, *last_counted)) ||
        contains(counted, pod->owner->uid))
      continue;
    if (pod->owner->kind == Kind::DaemonSet || pod->owner->kind == Kind::Job) {
      scale.failure = fmt::format("{} does not implement the scale subresource",
                                  info(*pod->owner->kind).qualified_plural());
    } else if (const auto workload = scaled_owner(*pod, objects)) {
      counted.emplace_back(pod->owner->uid);
      last_counted = pod.get();
      if (!contains(workloads, workload)) scale.replicas += workloads.emplace_back(workload)->replicas;
    } else if (pod->active()) {
      // Its controller is an operator's, or is not in the files. It is taken to want the pods it has.
      ++scale.replicas;
    }
  }
  return scale;
}

}  // namespace

Value budget_status(const Budget& budget, std::span<const Ptr<Pod>> pods, const ObjectSet& objects,
                    Time now) {
  const Value& least = budget.json["spec"]["minAvailable"];
  const Value& most_away = budget.json["spec"]["maxUnavailable"];
  Scale expected;
  if (least.is_integer()) {
    expected.replicas = std::ssize(pods);
  } else if (!least.is_null() || !most_away.is_null()) {
    expected = expected_scale(pods, objects);
  }

  Value status = budget.json["status"];
  // A granted eviction deletes its pod at once here, so none is ever outstanding.
  status.erase("disruptedPods");
  std::int64_t allowed = 0;
  Condition condition{"DisruptionAllowed", "False", "SyncFailed", expected.failure};
  if (expected.failure.empty()) {
    const std::int64_t healthy =
        ranges::count_if(pods, [](const Ptr<Pod>& pod) { return pod->ready && !pod->deleted; });
    const std::int64_t desired = std::max<std::int64_t>(
        0, most_away.is_null()
               ? number_or_percent(least, expected.replicas, Rounding::Up)
               : expected.replicas - number_or_percent(most_away, expected.replicas, Rounding::Up));
    if (expected.replicas > 0) allowed = std::max<std::int64_t>(healthy - desired, 0);
    condition = {"DisruptionAllowed", truth(allowed > 0),
                 allowed > 0 ? "SufficientPods" : "InsufficientPods"};
    status.set("currentHealthy", healthy);
    status.set("desiredHealthy", desired);
    status.set("expectedPods", expected.replicas);
    status.set("observedGeneration", budget.json["metadata"]["generation"].integer(1));
  }
  status.set("disruptionsAllowed", allowed);
  set_condition(status, condition, now)
      .set("observedGeneration", budget.json["metadata"]["generation"].integer(1));
  return status;
}

}  // namespace berth
