#include "advice/what_if/run.hpp"

#include "advice/find_pod.hpp"
#include "api/lists.hpp"
#include "cluster/kubelets.hpp"

namespace berth::forecast {
namespace {

constexpr Duration longest_preparation = 1h;
constexpr Duration horizon = 24h;

bool rests_until(const Cluster& cluster, Time time) {
  return cluster.next_timer().value_or(Time::max()) > time;
}

}  // namespace

Run::Run(const Cluster& start) : cluster(start), began(start.now()), availability(start) {
  cluster.witness = [this](const Change& change) {
    chronicle.observe(change, cluster);
    availability.observe(change, cluster);
  };
}

void Run::lose_machine(const std::string& node) {
  availability.lose_machine(node, cluster);
  cluster.kubelets().stop(cluster.world(), node);
}

void Run::come_to_rest() {
  try {
    const Time limit = cluster.now() + horizon;
    cluster.run_until([&] { return rests_until(cluster, limit); });
  } catch (const Restless&) {
    hangs.emplace_back(
        "The cluster never comes to rest: the end of the timeline shows what keeps happening.");
  }
}

Baseline::Baseline(Cluster cluster) : start(std::move(cluster)) {
  start.world().narrowest_tie.reset();
  start.witness = [this](const Change& change) { preparation.observe(change, start); };
  const Time limit = start.now() + longest_preparation;
  start.react();
  if (has_pods_starting()) start.run_until([&] { return !has_pods_starting() || rests_until(start, limit); });
  start.witness = nullptr;
  if (start.next_timer()) control_.emplace(start).come_to_rest();
}

bool Baseline::has_pods_starting() const {
  const auto is_starting = [&](const Ptr<Pod>& placed) {
    const auto pod = start.world().find<Pod>(*placed);
    if (!pod || !pod->active()) return false;
    // A StatefulSet makes its pods one after another, and may pause between them.
    const auto set = workload_of(*pod, start.objects());
    return !pod->ready || (set && set->kind == Kind::StatefulSet &&
                           set->json["status"]["availableReplicas"].integer() <
                               set->json["status"]["readyReplicas"].integer());
  };
  // The pod that preempted it starts once it has gone.
  const auto is_making_room = [&](const Ptr<Pod>& departed) {
    const auto pod = start.world().find<Pod>(*departed);
    return pod && pod->condition("DisruptionTarget")["reason"].text() == "PreemptionByScheduler";
  };
  return ranges::any_of(preparation.placed, is_starting) ||
         ranges::any_of(preparation.departed, is_making_room);
}

bool Baseline::falls_as_low(const Standing& standing) const {
  if (!control_) return false;
  const auto& standings = control_->availability.standings;
  const auto own = standings.find(*standing.subject);
  return own != standings.end() && own->second.lowest <= standing.lowest && own->second.now <= standing.now &&
         own->second.time_below >= standing.time_below;
}

std::span<const Moment> Baseline::under_way() const {
  return control_ ? std::span(control_->chronicle.moments) : std::span<const Moment>();
}

}  // namespace berth::forecast
