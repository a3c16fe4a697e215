#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "api/config/setting.hpp"
#include "scheduler/cache/cache.hpp"
#include "scheduler/scoreboard.hpp"
#include "scheduler/status.hpp"
#include "scheduler/verdict.hpp"

// What a scheduler plugin is. Each has a file in plugins/, and a line in plugins/list.inc.
namespace berth {

class Filters;

/// What the plugins read in one attempt to place one pod.
struct CycleState {
  const Pod& pod;
  const PodSpec& spec;
  const ObjectSet& objects;
  const NodeIndex& nodes;
  Cache& cache;
  Features features;
};

/// From the least to the most. `Requests` is only their sums in `Cache::resources`.
enum class Heeds : std::uint8_t { Nothing, Requests, Pods };

/// A plugin, made ready for one pod.
class Filter {
 public:
  explicit Filter(const CycleState& cycle) : cycle_(cycle) {}
  Filter(const Filter&) = delete;
  Filter& operator=(const Filter&) = delete;
  virtual ~Filter() = default;

  /// Adds everything that speaks against the node. Pods may have come to or gone from this one node
  /// since the filter was made: that is how preemption tries out its victims.
  virtual void check(NodeId node, Status& status) const = 0;
  /// Removes the nodes that `check` would reject. A plugin overrides it to be quick. It may throw CycleError.
  virtual void narrow(NodeSet& nodes) const { narrow_among(nodes, nodes); }
  /// Sets of the `rejected` nodes, within each of which `check` gives the same messages, codes and events, so
  /// that one node can stand for the rest. The nodes that are in none are checked one by one.
  virtual std::vector<NodeSet> alike_among(const NodeSet& /*rejected*/) const { return {}; }
  /// What it minds about those of this node's pods that the pod could preempt. The less, the less preemption
  /// has to try.
  virtual Heeds heeds_on(NodeId /*node*/) const { return Heeds::Pods; }
  /// Those of the `rejected` nodes that may come nearest to passing.
  virtual NodeSet nearest_among(const NodeSet& rejected) const { return rejected; }
  /// Kubernetes' message counts only the first cause of most plugins.
  virtual bool reports_every_reason() const { return false; }

  /// Set when the pod can go nowhere, whatever the node, as when its claim does not exist.
  std::optional<Failure> refusal;
  /// Kubernetes finds that refusal before the pod enters its queue, and so reports nothing.
  bool keeps_out_of_queue = false;
  /// Set when the pod names the only nodes that are worth a look.
  std::optional<NodeSet> candidates;

 protected:
  /// Checks only `suspects`, one by one.
  void narrow_among(NodeSet& nodes, const NodeSet& suspects) const;
  void narrow_among(NodeSet& nodes, const NodeCounts& suspects) const;
  /// The first few pods on `nodes` that `is_meant`.
  std::vector<Ptr<Pod>> pods_to_blame(std::span<const NodeId> nodes,
                                      const std::function<bool(const Pod&)>& is_meant) const;

  const CycleState& cycle_;
};

/// Ends a cycle with an error in place of a verdict, where Kubernetes' own plugin would.
struct CycleError {
  Failure failure;
};

/// A cycle that has found the pod no node, as the plugins at postFilter see it.
struct FailedCycle {
  const CycleState& cycle;
  const Filters& filters;
  /// The nodes on which an eviction may help.
  const NodeSet& preemptible;
  /// The same for this pod and seed, whatever else has happened.
  std::uint64_t tie_break;
  /// By node. Empty unless this is an assessment.
  std::span<NodeVerdict> verdicts;
  Decision& decision;
};

struct PostFilterResult {
  /// What it adds to Kubernetes' message.
  std::string message = {};
  /// An error ends the cycle, and its message is the only one that is added.
  bool is_error = false;
};

/// A plugin of kube-scheduler, with its settings. It overrides the extension points that it has. It holds no
/// state, since all the forks of a cluster share it.
class Plugin {
 public:
  virtual ~Plugin() = default;

  /// Why the pod may not enter the queue yet, or "".
  virtual std::string pre_enqueue(const Pod& /*pod*/) const { return ""; }

  /// preFilter and filter. Null when the plugin has nothing to say about this pod.
  virtual std::unique_ptr<Filter> filter(const CycleState& /*cycle*/) const { return nullptr; }

  virtual PostFilterResult post_filter(const FailedCycle& /*failed*/) const { return {}; }

  /// preScore and score. It gives the board a score for each of its nodes, unless it has nothing to say about
  /// this pod.
  virtual void score(const CycleState& /*cycle*/, Scoreboard& /*board*/) const {}

  /// What has to be written before the pod is bound to `node`.
  virtual std::vector<Reservation> reserve(const CycleState& /*cycle*/, const Node& /*node*/) const {
    return {};
  }
};

/// The extension points of kube-scheduler that bear on a decision. A plugin has any set of them.
namespace point {
inline constexpr unsigned pre_enqueue = 1U;
inline constexpr unsigned pre_filter = 2U;
inline constexpr unsigned filter = 4U;
inline constexpr unsigned post_filter = 8U;
inline constexpr unsigned pre_score = 16U;
inline constexpr unsigned score = 32U;
inline constexpr unsigned reserve = 64U;

inline constexpr unsigned filters = pre_filter | filter;
inline constexpr unsigned scores = pre_score | score;
}  // namespace point

/// How a configuration knows a plugin.
struct PluginInfo {
  bool extends(unsigned extension_point) const { return (points & extension_point) != 0; }

  std::string_view name;
  unsigned points;
  /// Reads the plugin's `args`, and throws Error if they are wrong.
  Ptr<Plugin> (*make)(const Setting& args);
  int weight = 1;
  /// If not, a configuration has to enable it, as for those that are gone from Kubernetes.
  bool is_default = true;
};

/// For `PluginInfo::make`.
template <class Made>
Ptr<Plugin> make_without_args(const Setting& /*args*/) {
  return std::make_shared<Made>();
}

template <class Made>
Ptr<Plugin> make_from_args(const Setting& args) {
  return std::make_shared<Made>(args);
}

/// "default/a is here", or "default/a, default/b are in zone=a" with `place`.
std::string say_where(std::span<const Ptr<Pod>> pods, std::string_view place = "here");
/// The pods' titles, for `Evidence::blame`.
std::vector<std::string> titles(std::span<const Ptr<Pod>> pods);
/// "has disk=hdd", or "has no label disk".
std::string say_label(const Node& node, const std::string& key);

}  // namespace berth
