#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "cluster/dumps/saved.hpp"
#include "controllers/controller.hpp"
#include "input/loader.hpp"
#include "scheduler/scheduler.hpp"

namespace berth {

class Kubelets;
class NodeAutoscaler;
class Scheduling;
struct NodeGroups;

struct ClusterOptions {
  Ptr<SchedulerConfig> scheduler = std::make_shared<SchedulerConfig>();
  std::uint64_t seed = 0;
  /// Where the clock starts. Absent means the newest time in the files, or else 2026-01-01.
  std::optional<Time> start = {};
  /// For `explain` and `schedule`, which are about one moment. No timer runs out, nothing fails, and no Event
  /// is recorded. Pods start and stop at once, so such a cluster has no `kubelets`.
  bool is_clock_stopped = false;
  /// A Node that is created through the API gets a simulated kubelet. Nodes from files always do.
  bool simulates_new_nodes = true;
  /// The store's log is left for the cluster's owner to read, and to cut with `forget_changes`.
  bool keeps_log = false;
};

/// The cluster is still churning after far more work than its size could call for. It is left where it
/// had got to, which is a state that it can go on from.
struct WorkLimitError : Error {
  explicit WorkLimitError(Problem problem) : Error(std::move(problem)) {}
};

/// A store with its controllers, scheduler and simulated kubelets, on a virtual clock. Nothing
/// happens between calls. A copy is a fork that goes its own way.
class Cluster {
 public:
  /// Takes the files as they are, gives hand-written objects a uid and a creation time, and makes
  /// the namespaces and priority classes that every cluster has. No controller has acted yet.
  /// No object may be both in the files and saved.
  explicit Cluster(const Loaded& files, ClusterOptions options = {}, const Saved& saved = {});
  Cluster(const Cluster& other);
  Cluster(Cluster&& other) noexcept;
  Cluster& operator=(Cluster other) noexcept;
  ~Cluster();

  /// For reads and writes. Controllers see the writes at the next `react`.
  Registry& api() { return world_.api; }
  World& world() { return world_; }
  const World& world() const { return world_; }
  const Store& store() const { return world_.api.store; }
  const ObjectSet& objects() const { return world_.objects(); }
  Time now() const { return world_.now(); }
  /// Where the clock stood at first.
  Time started() const { return *options_.start; }
  const ClusterOptions& options() const { return options_; }
  Features features() const { return world_.features(); }
  /// What had to be assumed about the files.
  const std::vector<std::string>& notes() const { return notes_; }
  /// The objects of the files, as they were given.
  const ObjectSet& input() const { return *input_; }
  /// As in Loaded.
  const std::map<Key, Value>& dumped_templates() const { return *dumped_templates_; }
  /// What the files, and the manifests that have been applied since, leave Berth in doubt about.
  const Gaps& gaps() const { return *gaps_; }
  void add_gaps(const Gaps& more);

  /// The simulated machines: stop one, cut it off, fill its memory.
  Kubelets& kubelets();
  const Kubelets& kubelets() const;
  /// What adds and removes machines.
  NodeAutoscaler& node_autoscaler();
  const NodeAutoscaler& node_autoscaler() const;
  /// As they are now, with the machines that are starting.
  NodeGroups node_groups() const;

  /// Does all that is due now. No time passes. This and the next six may throw WorkLimitError.
  void react();
  /// The same for the controllers whose duty is up to `last`. The others keep their work.
  void react_up_to(Duty last);
  /// Lets each controller with this duty clear its queue once. Returns whether any had work.
  bool give_turn_to(Duty duty);
  /// Gives each controller one turn, and returns whether any had work. `start_turn` makes the test for the
  /// end of that turn, as in Pace.
  bool work_a_round(const std::function<std::function<bool()>()>& start_turn);
  /// Jumps from timer to timer, and leaves the clock at `time`.
  void advance_to(Time time);
  /// Lets at most a few seconds pass, and none after the last thing that happens in them.
  void settle();
  /// Advances until `done` holds, and returns true. If it has not by `deadline`, the clock stops
  /// there. With no deadline, it stops once nothing more can happen.
  bool run_until(const std::function<bool()>& done, std::optional<Time> deadline = {});

  /// Simulated kubelets are heard without their Leases, so only whoever shows those to a person need call
  /// this.
  void renew_leases();

  /// Absent when the cluster is at rest.
  std::optional<Time> next_timer() const;
  /// Whether a key that passes `counts` falls due by `limit`.
  bool has_timer(Time limit, const std::function<bool(const Key&)>& counts) const;
  /// Soonest first.
  std::vector<Countdown> countdowns() const;

  /// What the scheduler makes of a pod now. One that has a node is assessed as if it had none.
  Assessment assess(const Pod& pod);
  /// The same without its grounds.
  Decision decide(const Pod& pod);
  /// As in Scheduler.
  std::optional<NodeFailure> last_rejection(const Pod& pod);
  /// To copy. It has yet to see what was written through `api` since the cluster last worked or was asked.
  const Scheduler& scheduler() const;
  /// Which devices each node has, and which claims hold them.
  const DeviceIndex& devices();
  /// As in Scheduling.
  void watch_decisions(std::function<void(const Ptr<Pod>&, const Decision&)> on_decision);
  /// From here on, CronJobs start no Jobs, and idle nodes stay.
  void stop_the_calendar();
  /// Changes how ties are broken from here on.
  void reseed(std::uint64_t seed);
  /// Drops the oldest `count` entries of the store's log, once the controllers have seen them.
  void forget_changes(std::size_t count);

  /// Sees each change as it happens, but for Events. A fork starts with none.
  std::function<void(const Change&)> witness;

 private:
  void start(const Loaded& files);
  void start_stopped(const Loaded& files);
  void resume(const Saved& saved);
  void announce_changes();
  /// Gives a call from outside its allowance of work.
  void begin_call(Duty last = Duty::Upkeep);
  /// Writes the Events that the call has recorded.
  void end_call();
  /// Does all that is due now.
  void work(Duty last = Duty::Upkeep);
  /// Returns whether it had any.
  bool clear_queue_of(Controller& controller);
  /// Moves the clock to the next timer and works, unless that is after `limit`.
  bool step(Time limit);
  /// All the work done so far, in steps.
  std::int64_t effort() const;
  Scheduling& scheduling();

  ClusterOptions options_;
  std::vector<std::string> notes_;
  Ptr<ObjectSet> input_;
  Ptr<std::map<Key, Value>> dumped_templates_;
  Ptr<Gaps> gaps_;
  World world_;
  /// Earlier ones work first. The last three are the node autoscaler, the scheduler and the kubelets.
  std::vector<std::unique_ptr<Controller>> controllers_;
  /// How many entries of the log the controllers have seen.
  std::size_t announced_ = 0;

  struct Meter {
    std::int64_t steps = 0;
    std::int64_t effort_before_call = 0;
    /// Nodes and unfinished pods: now, and at their most during this call.
    std::int64_t size = 0;
    std::int64_t greatest_size = 0;
  };
  Meter meter_;
};

}  // namespace berth
