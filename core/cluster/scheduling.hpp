#pragma once

#include <functional>
#include <optional>
#include <span>

#include "controllers/controller.hpp"
#include "scheduler/queue.hpp"
#include "scheduler/scheduler.hpp"

namespace berth {

/// kube-scheduler's loop around the Scheduler: it takes pods from the queue, binds them, preempts and
/// reports.
class Scheduling final : public Clonable<Scheduling> {
 public:
  Scheduling(Ptr<SchedulerConfig> config, Features features, std::uint64_t seed)
      : scheduler({}, std::move(config), features, seed) {
    duty = Duty::Placement;
  }

  void observe(const World& world, const Change& change) override;
  /// Tries the pod at the head of the queue.
  void sync(World& world, const Key& key) override;

  /// Starts again with just these pods, as if they had come in this order.
  void restart_queue(std::span<const Ptr<Pod>> pending);

  Scheduler scheduler;
  /// Is told each decision before it is carried out, and the pod as it then is.
  std::function<void(const Ptr<Pod>& pod, const Decision& decision)> on_decision;

 private:
  void observe_pod(const Ptr<Pod>& before, const Ptr<Pod>& after);
  void wake(ClusterEvents events, const std::optional<QueueingHint>& hint);
  std::optional<QueueingHint> hint_for(const World& world, const Change& change, ClusterEvents events) const;
  void retry_later(const World& world);
  /// Null unless the pod of that entry is still worth a try.
  Ptr<Pod> pod_to_try(const World& world, const Key& key) const;
  /// Whether the pod whose turn is next might have come before this one.
  bool has_a_rival(const World& world, const Pod& pod) const;
  void bind(World& world, const Pod& pod, const std::string& node);
  static void turn_down(World& world, const Pod& pod, const Decision& decision);
  void turn_down_twins(World& world, const Pod& pod, const Decision& decision);
  static void preempt(World& world, const Pod& pod, const Preemption& preemption);

  SchedulingQueue pods_;
  /// 0 while pods queue in the order in which they are made.
  std::uint64_t race_seed_ = 0;
  bool has_retry_timer_ = false;
};

}  // namespace berth
