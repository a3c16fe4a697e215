#include "advice/what_if/rest_detector.hpp"

#include "advice/find_pod.hpp"

namespace berth::forecast {
namespace {

constexpr std::int64_t rounds_until_steady = 3;
/// A short Job is cheap to follow to its end.
constexpr std::int64_t least_successes = 50;

}  // namespace

void RestDetector::observe(const Change& change, const Cluster& cluster) {
  if (changes_a_nodes_offer(change)) successes_.clear();
  if (change.kind() != Kind::Pod || !change.before || !as<Pod>(change.before)->active()) return;
  const auto pod = as<Pod>(change.after);
  if (pod && pod->active()) return;
  const auto job = pod && pod->phase == Phase::Succeeded ? workload_of(*pod, cluster.objects()) : nullptr;
  if (!job) return successes_.clear();
  ++successes_[job->uid];
  has_steady_job_ = has_steady_job_ || is_steady(*job);
}

bool RestDetector::is_steady(const Object& job) const {
  const auto successes = successes_.find(job.uid);
  const std::int64_t enough =
      std::max(least_successes, rounds_until_steady * job.json["spec"]["parallelism"].integer(1));
  return successes != successes_.end() && successes->second >= enough;
}

bool RestDetector::is_at_rest(const Cluster& cluster) const {
  const auto is_worth_waiting_for = [&](const Key& key) {
    if (!has_steady_job_) return true;
    // The scheduler's periodic retry has no object. Every pod that moves sets it again.
    if (key.name.empty()) return false;
    const auto pod = key.kind == Kind::Pod ? cluster.world().find<Pod>(key) : nullptr;
    const auto job = pod && pod->active() ? workload_of(*pod, cluster.objects()) : nullptr;
    return !job || !is_steady(*job);
  };
  return !cluster.has_timer(horizon_, is_worth_waiting_for);
}

}  // namespace berth::forecast
