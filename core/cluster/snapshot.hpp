#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/loader.hpp"
#include "api/workload.hpp"
#include "scheduler/scheduler.hpp"
#include "store/registry.hpp"

namespace berth {

/// A cluster at one moment. No time passes in it, and no controller runs: the pods that workloads
/// lack, the status of budgets and the bindings of claims are worked out once, from the files.
class Snapshot {
 public:
  struct Attempted {
    /// As it was before the decision.
    Ptr<Pod> pod;
    Decision decision;
  };

  Snapshot(const Loaded& files, Ptr<SchedulerConfig> config, std::uint64_t seed);

  const ObjectSet& objects() const { return api_.objects(); }
  const Store& store() const { return api_.store; }
  /// The pods that have no node, in the order in which the scheduler takes them.
  std::vector<Ptr<Pod>> pending() const;

  /// Moves no pod.
  Assessment assess(const Pod& pod);
  /// Places every pending pod that can be. A preemption takes effect at once, and its victims'
  /// replacements join the queue. Decisions come in the order made, those that found no node last.
  std::vector<Attempted> schedule();

  /// What was assumed about the files, or could not be modelled.
  std::vector<std::string> notes;
  /// One sentence for each workload whose pods the API server would refuse.
  std::vector<std::string> refusals;

 private:
  void settle_claims();
  void update_budget(const Budget& budget);
  void add_missing_pods();
  void place(const Pod& pod, const Decision& decision);
  Scheduler& scheduler();

  Registry api_;
  Ptr<SchedulerConfig> config_;
  /// Made at its first use.
  std::optional<Scheduler> scheduler_;
  /// The pods that were pending or have been made, in the order of their arrival.
  std::vector<Ptr<Pod>> arrivals_;
};

}  // namespace berth
