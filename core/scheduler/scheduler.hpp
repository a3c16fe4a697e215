#pragma once

#include <cstdint>

#include "scheduler/cache/cache.hpp"
#include "scheduler/config/config.hpp"
#include "scheduler/verdict.hpp"

namespace berth {

/// kube-scheduler's algorithm, over a cluster that its caller owns. It only decides: the caller
/// binds the pod, and reports that change like any other. It can be copied, to fork a cluster.
class Scheduler {
 public:
  Scheduler(const ObjectSet& objects, Ptr<SchedulerConfig> config, Features features, std::uint64_t seed);

  /// Takes note of one change, which `objects` already shows. Either version may be null.
  void observe(const ObjectSet& objects, const ObjectPtr& before, const ObjectPtr& after);

  /// Does now the recounting that the next decision would otherwise begin with.
  void rebuild_if_stale(const ObjectSet& objects);

  /// A pod that has a node is taken as if it had none.
  Decision decide(const ObjectSet& objects, const Pod& pod);
  /// Only the node of that decision, or "", for a pod that has none. It is quicker where the pod fits
  /// nowhere.
  std::string best_fit(const ObjectSet& objects, const Pod& pod);
  /// The same decision, with what every plugin makes of every node.
  Assessment assess(const ObjectSet& objects, const Pod& pod);
  /// The first of `nodes` that passes the filters, or "". The pod has no node.
  std::string first_fit(const ObjectSet& objects, const Pod& pod, std::span<const std::string> nodes);
  /// Only what speaks against one node, for a pod that has none.
  std::vector<Failure> failures_on(const ObjectSet& objects, const Pod& pod, const std::string& node);
  /// The root of why a pod that has no node fits on none, for far less than an assessment costs.
  std::optional<NodeFailure> last_rejection(const ObjectSet& objects, const Pod& pod);

  /// What has to be written before the pod is bound to the node that it has just been found.
  std::vector<Reservation> reserve(const ObjectSet& objects, const Pod& pod, const std::string& node);

  /// Whether the pod is this scheduler's to place, and no gate holds it back.
  bool takes(const Pod& pod) const { return !set_aside(pod); }
  const DeviceIndex& devices(const ObjectSet& objects);
  const SchedulerConfig& config() const { return *config_; }
  void reseed(std::uint64_t seed) { seed_ = seed; }
  /// For a caller that tells it of changes that `objects` does not have, and that a recount would lose.
  void never_recount() { sheds_leftovers_ = false; }

 private:
  CycleState cycle_for(const ObjectSet& objects, const Pod& pod);
  /// Calls `ask` with a copy of the pod that has no node, while that node is without it.
  auto as_if_unassigned(const ObjectSet& objects, const Pod& pod, const auto& ask);
  /// The decision for a pod that does not enter the queue.
  std::optional<Decision> set_aside(const Pod& pod) const;
  /// A pod that is set aside is still shown what would become of it otherwise.
  const Profile& profile_to_show(const Pod& pod) const;

  Ptr<SchedulerConfig> config_;
  Features features_;
  std::uint64_t seed_;
  Cache cache_;
  bool stale_ = false;
  bool sheds_leftovers_ = true;
};

/// PrioritySort: whether `pod` leaves the queue before `other`, if both are waiting.
bool goes_before(const Pod& pod, const Pod& other);

}  // namespace berth
