#pragma once

#include <map>

#include "controllers/controller.hpp"
#include "scheduler/scheduler.hpp"

namespace berth {

/// kube-scheduler's loop around the Scheduler: its queue, binding, preempting and reporting.
class Scheduling final : public Clonable<Scheduling> {
 public:
  Scheduling(Ptr<SchedulerConfig> config, std::uint64_t seed) : scheduler({}, std::move(config), seed) {}

  void observe(const World& world, const Change& change) override;
  /// Tries the pod at the head of the queue.
  void sync(World& world, const Key& key) override;

  Scheduler scheduler;

 private:
  /// What can make a pod worth another try. A pod waits for any set of these.
  using Cue = unsigned;
  static constexpr Cue nodes = 1U, departure = 2U, company = 4U, storage = 8U;

  /// Negated priority, then order of arrival.
  using Rank = std::pair<std::int64_t, std::int64_t>;
  struct Parked {
    Rank rank;
    unsigned cues;
  };

  void observe_node(const World& world, const Ptr<Node>& before, const Ptr<Node>& after);
  void observe_pod(const World& world, const Ptr<Pod>& before, const Ptr<Pod>& after);
  void retry_later(const World& world);
  void enqueue(const Key& pod, Rank rank);
  void wake(Cue cue);
  void park(const Pod& pod, Rank rank, unsigned cues);
  void bind(World& world, const Pod& pod, const std::string& node);
  void turn_down(World& world, const Pod& pod, const Decision& decision);
  static void preempt(World& world, const Pod& pod, const Preemption& preemption);

  std::map<Rank, Key> queue_;
  std::map<Key, Parked> parked_;
  /// The cues of all parked pods, so that most changes need not look at any.
  unsigned awaited_ = 0;
  std::int64_t arrivals_ = 0;
  bool has_retry_timer_ = false;
};

}  // namespace berth
