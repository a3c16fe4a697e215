#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "cluster/node_groups/groups.hpp"
#include "scheduler/scheduler.hpp"

namespace berth {

/// A private copy of a cluster, with a scheduler and no controller, in which an autoscaler tries things.
class Sketch {
 public:
  /// It starts with the machines that are on their way, and without the pods that are expendable.
  Sketch(Registry api, const Ptr<SchedulerConfig>& config, const NodeGroups& groups, const Cloud& cloud);

  const Store& store() const { return api_.store; }
  const ObjectSet& objects() const { return api_.objects(); }
  Time now() const { return api_.now; }

  /// Takes back all that `attempt` does.
  void for_a_moment(const std::function<void()>& attempt);

  /// The node comes with its DaemonSet pods. Returns its name.
  std::string add(const Blueprint& blueprint, const std::string& group);
  /// Returns those of its pods that now need another. Only for a moment, and not after a `place` in that
  /// moment: of a pod that has no claims, only the scheduler learns that it has moved.
  std::vector<Ptr<Pod>> remove(const Node& node);
  /// The same for a machine that dies. Its Node stays, and still counts in a spread.
  std::vector<Ptr<Pod>> fail(const Node& node);
  /// Both return whether the pod has found a node. The second takes the first of `nodes` that will do.
  bool place(const Pod& pod);
  bool place_among(const Pod& pod, std::span<const std::string> nodes);
  Assessment assess(const Pod& pod);
  std::vector<Failure> failures_on(const Pod& pod, const std::string& node);

 private:
  void start(const Blueprint& blueprint, const std::string& name);
  bool bind(const Pod& pod, const std::string& node);
  bool has_claims(const Pod& pod) const;
  void tell_scheduler(const ObjectPtr& before, const ObjectPtr& after);
  /// Once it has seen every change.
  Scheduler& scheduler();

  Registry api_;
  const Cloud& cloud_;
  Scheduler scheduler_;
  std::int64_t names_given_ = 0;
  /// The changes that the scheduler has seen. `for_a_moment` undoes and drops its own.
  std::vector<Change> seen_;
};

/// Takes a pod off its node, and leaves it as it was when it was made. Its own devices are given back.
Ptr<Pod> unbind(Registry& api, const Pod& pod);

}  // namespace berth
