#include "advice/what_if/availability.hpp"

#include "advice/find_pod.hpp"
#include "base/lists.hpp"
#include "controllers/eviction.hpp"

namespace berth::forecast {
namespace {

std::int64_t serving_in(const Cluster& cluster, const Object& subject) {
  // An operator's resource need not be in the files.
  const ObjectPtr stored = cluster.world().find(subject);
  const Object* known = subject.kind.is_built_in() ? stored.get() : &subject;
  if (!known) return 0;
  if (subject.kind == Kind::PodDisruptionBudget) return known->json["status"]["currentHealthy"].integer();
  return ranges::count_if(pods_under(cluster.store(), *known),
                          [](const Ptr<Pod>& pod) { return pod->ready && pod->active(); });
}

std::int64_t floor_of(const ObjectPtr& subject) {
  if (subject->kind == Kind::PodDisruptionBudget) return as<Budget>(subject)->desired_healthy;
  return is_workload(subject->kind) ? std::min<std::int64_t>(as<Workload>(subject)->replicas, 1) : 1;
}

}  // namespace

void Availability::observe(const Change& change, const Cluster& cluster) {
  if (change.kind() != Kind::Pod) {
    if (!change.after) return;
    // An autoscaler may ask for pods that are never made.
    const bool is_resized = change.before && is_workload(change.kind()) &&
                            !workload_of(*change.after, cluster.objects()) &&
                            as<Workload>(change.before)->replicas != as<Workload>(change.after)->replicas;
    if (is_resized || ready_counts.contains(*change.after)) update(change.after, 0, cluster.now());
    return;
  }
  const auto weight = [&](const ObjectPtr& pod) { return pod && serves(*as<Pod>(pod)) ? 1 : 0; };
  count(static_cast<const Pod&>(change.object()), weight(change.after) - weight(change.before), cluster);
}

void Availability::lose_machine(const std::string& node, const Cluster& cluster) {
  for (const auto& pod : cluster.store().pods_on(node)) count(*pod, serves(*pod) ? -1 : 0, cluster);
  lost_machines.insert(node);
}

void Availability::count(const Pod& pod, int gain, const Cluster& cluster) {
  const auto keeper = keeper_of(pod, cluster.objects());
  ReadyCount* own = keeper ? &update(keeper, gain, cluster.now()) : nullptr;
  if (gain == 0) return;
  for (const auto& budget : budgets_of(pod, cluster.objects())) {
    update(budget, gain, cluster.now());
    if (own && !own->budget) own->budget = budget;
  }
}

ReadyCount& Availability::update(const ObjectPtr& subject, int gain, Time now) {
  const auto [entry, is_new] = ready_counts.try_emplace(*subject);
  ReadyCount& ready_count = entry->second;
  if (is_new) ready_count.at_first = ready_count.now = ready_count.lowest = serving_in(start_, *subject);
  if (ready_count.is_below()) ready_count.time_below += now - ready_count.since;
  ready_count.subject = subject;
  ready_count.since = now;
  ready_count.now += gain;
  ready_count.lowest = std::min(ready_count.lowest, ready_count.now);
  ready_count.floor = std::min(floor_of(subject), ready_count.at_first);
  if (gain != 0) ready_count.steps.emplace_back(now, ready_count.now);
  return ready_count;
}

}  // namespace berth::forecast
