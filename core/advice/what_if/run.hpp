#pragma once

#include <string>
#include <vector>

#include "advice/what_if/availability.hpp"
#include "advice/what_if/rest_detector.hpp"
#include "advice/what_if/run_log.hpp"
#include "advice/what_if/shortfalls.hpp"
#include "advice/what_if/touches.hpp"

namespace berth::forecast {

/// One thing that keeps an action from ending.
struct Hang {
  std::string text;
  /// The workloads and budgets that it is about. A gap that could help one of them puts it in doubt.
  std::vector<std::string> subjects;
  /// The pods that a drain waits for, or the workload whose rollout has stopped.
  std::vector<ObjectPtr> objects = {};
  /// Those that refuse a drain's evictions.
  std::vector<Ptr<Budget>> budgets = {};
  /// Why a rollout has stopped.
  std::optional<WhyShort> why = {};
};

/// Something that the API server turns down.
struct Refused {
  /// "Deployment default/web".
  std::string object;
  std::string text;
};

/// How far an action that goes node by node has got.
struct Headway {
  std::size_t done = 0;
  std::size_t total = 0;
};

/// A fork of a cluster, and the record of what happens to it.
class Run {
 public:
  /// `start` has to outlive it. Without a `finder`, it looks for no gaps. `most_moments` is for its
  /// RunLog.
  explicit Run(const Cluster& start, std::optional<gaps::Finder> finder = {}, std::int64_t most_moments = 0);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  /// The action itself has made or changed this object.
  void aim_at(const Object& target);
  /// The machine stops, without a word to the control plane.
  void lose_machine(const std::string& node);
  /// Lets time pass until nothing more will happen within a day.
  void come_to_rest();
  /// Does `work`, which lets time pass, and takes note if that is more than the cluster may do in one go.
  void within_allowance(const std::function<void()>& work);

  Cluster cluster;
  Time began;
  RunLog log;
  Availability availability;
  std::optional<Touches> touches;
  std::vector<Hang> hangs;
  std::vector<Refused> refusals;
  Headway headway;
  /// It used up its allowance of work, and was stopped.
  bool is_unfinished = false;
  /// When the last drain returned.
  std::optional<Time> drained;
  /// The objects that the action itself changed.
  std::vector<Key> targets;
  /// The pods that were pending before the action, and that it answers for all the same.
  std::set<Key> meant_to_help;

 private:
  /// That of the latest `come_to_rest`.
  std::optional<RestDetector> rest_;
};

/// For a run that was stopped before it ended.
Gap unfinished_gap();

/// A cluster that is ready for an action, and what becomes of it with none.
class Baseline {
 public:
  /// Places the pending and missing pods, and lets them start. In a cluster at rest, no time passes.
  Baseline(Cluster cluster, std::vector<Gap::Reason> accepted);
  Baseline(const Baseline&) = delete;
  Baseline& operator=(const Baseline&) = delete;

  /// Where it comes to rest if it is left alone.
  const Cluster& left_alone() const { return control_ ? control_->cluster : start; }
  /// What happens on the way there.
  std::span<const Moment> under_way() const;
  /// Whether its subject fares no better if it is left alone.
  bool falls_as_low(const ReadyCount& ready_count) const;

  const std::vector<Gap::Reason>& accepted() const { return accepted_; }
  /// For one run. It has counted the gaps that any action runs into.
  gaps::Finder new_finder() const;
  /// The claimed volumes that no other node can mount, because they are on this one's disks.
  std::vector<Ptr<Volume>> local_volumes_on(const std::string& node) const;

  Cluster start;
  /// What happened before the start.
  RunLog preparation;

 private:
  bool has_pods_starting() const;

  /// Absent where nothing is under way.
  std::optional<Run> control_;
  std::shared_ptr<gaps::Background> background_;
  std::vector<Gap::Reason> accepted_;
  bool is_unfinished_ = false;
  /// By node. It is made at its first use.
  mutable std::optional<std::multimap<std::string, Ptr<Volume>>> local_volumes_;
};

}  // namespace berth::forecast
