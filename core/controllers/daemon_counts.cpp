#include "controllers/daemon_counts.hpp"

#include "base/lists.hpp"
#include "controllers/plans/pod_template.hpp"
#include "controllers/pod_keeper.hpp"

namespace berth {

Value DaemonCounts::written_into(Value status, const DaemonSet& set) const {
  status.set("desiredNumberScheduled", wanted);
  status.set("currentNumberScheduled", scheduled);
  status.set("numberMisscheduled", misplaced);
  status.set("numberReady", ready);
  set_count(status, "numberAvailable", available);
  set_count(status, "numberUnavailable", wanted - available);
  set_count(status, "updatedNumberScheduled", updated);
  set_count(status, "observedGeneration", set.generation());
  return status;
}

void SettledDaemonSet::note_change(const Pod& before) {
  Counted& counted = changed_nodes_[before.node_name];
  if (!counted.was_ready) counted.was_ready = before.ready;
}

void SettledDaemonSet::note_change(const std::string& node, bool was_wanted) {
  Counted& counted = changed_nodes_[node];
  if (!counted.was_wanted) counted.was_wanted = was_wanted;
}

std::optional<DaemonCounts> SettledDaemonSet::recount(const DaemonSet& set, const DaemonPlan& plan,
                                                      const Store& store) {
  if (set.uid != set_->uid || set.deleted || !set.has_same_spec(*set_) ||
      set.annotations != set_->annotations)
    return std::nullopt;
  for (const auto& [name, counted] : std::exchange(changed_nodes_, {})) {
    const auto node = store.objects().find<Node>("", name);
    if (!node) return std::nullopt;
    const bool is_wanted = plan.should_start_on(*node);
    const bool was_wanted = counted.was_wanted.value_or(is_wanted);
    counts_.wanted += static_cast<int>(is_wanted) - static_cast<int>(was_wanted);

    const auto pods = store.pods_on(name);
    const auto own = ranges::find_if(pods, [&](const Ptr<Pod>& pod) { return is_controlled_by(*pod, set); });
    if (own == pods.end() && is_wanted) return std::nullopt;
    if (own == pods.end()) continue;
    const Pod& pod = **own;
    if (!pod.active() || !plan.may_stay_on(*node)) return std::nullopt;
    count_pod(was_wanted, counted.was_ready.value_or(pod.ready), -1);
    count_pod(is_wanted, pod.ready, 1);
  }
  return counts_;
}

void SettledDaemonSet::count_pod(bool is_wanted, bool is_ready, int change) {
  if (!is_wanted) {
    counts_.misplaced += change;
    return;
  }
  counts_.scheduled += change;
  counts_.updated += change;
  if (!is_ready) return;
  counts_.ready += change;
  counts_.available += change;
}

}  // namespace berth
