#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scheduler/scoreboard.hpp"
#include "scheduler/state/placement.hpp"
#include "scheduler/verdict.hpp"

// What a scheduling rule is. Each one in rules/ implements this, and has a row in rules/table.cpp.
namespace berth {

/// One attempt to place one pod.
struct Cycle {
  const Pod& pod;
  const PodSpec& spec;
  const ObjectSet& objects;
  const NodeIndex& nodes;
  Placement& placement;
};

/// Whether evicting pods from the node could lift an objection.
enum class Remedy : std::uint8_t { Eviction, None };

/// Collects what a filter holds against one node. Evidence is put into words only on request, so
/// that the scheduling loop pays nothing for explanations.
class Objections {
 public:
  struct Objection {
    /// Kubernetes' words. The filter keeps them alive.
    std::string_view reason;
    Remedy remedy;
  };

  explicit Objections(bool with_evidence = false) : with_evidence_(with_evidence) {}

  void add(std::string_view reason, Remedy remedy, const auto& describe) {
    list.push_back({reason, remedy});
    if (with_evidence_) evidence.push_back(describe());
  }

  bool eviction_may_help() const {
    return std::all_of(list.begin(), list.end(),
                       [](const Objection& each) { return each.remedy == Remedy::Eviction; });
  }

  std::vector<Objection> list;
  /// Parallel to `list`, if it was asked for.
  std::vector<Evidence> evidence;

 private:
  bool with_evidence_;
};

/// A rule, made ready for one pod.
class Filter {
 public:
  explicit Filter(const Cycle& cycle) : cycle_(cycle) {}
  Filter(const Filter&) = delete;
  Filter& operator=(const Filter&) = delete;
  virtual ~Filter() = default;

  /// Adds everything that speaks against the node. Pods may have come to or gone from this one node
  /// since the filter was made: that is how preemption tries out its victims.
  virtual void check(NodeId node, Objections& objections) const = 0;
  /// Removes the nodes that `check` would object to. A rule overrides it to be quick.
  virtual void narrow(NodeSet& nodes) const { narrow_among(nodes, nodes); }
  /// Kubernetes' message counts only the first objection of most rules.
  virtual bool reports_every_reason() const { return false; }

  /// Set when the pod can go nowhere, whatever the node, as when its claim does not exist.
  std::optional<Failure> refusal;
  /// Set when the pod names the only nodes that are worth a look.
  std::optional<NodeSet> candidates;

 protected:
  /// Checks only `suspects`, one by one.
  void narrow_among(NodeSet& nodes, const NodeSet& suspects) const;
  void narrow_among(NodeSet& nodes, const NodeCounts& suspects) const;
  /// The first few pods on `nodes` that `is_meant`.
  std::vector<Ptr<Pod>> culprits(std::span<const NodeId> nodes,
                                 const std::function<bool(const Pod&)>& is_meant) const;

  const Cycle& cycle_;
};

/// Ends a cycle with an error in place of a verdict, where Kubernetes' own plugin would.
struct CycleError {
  Failure failure;
};

/// A plugin of kube-scheduler, with its settings.
class Rule {
 public:
  virtual ~Rule() = default;

  /// Null when the rule has nothing to say about this pod.
  virtual std::unique_ptr<Filter> filter(const Cycle& /*cycle*/) const { return nullptr; }
  /// Gives the board a score for each of its nodes, unless the rule has nothing to say about this pod.
  virtual void score(const Cycle& /*cycle*/, Scoreboard& /*board*/) const {}
};

/// "default/a is here", or "default/a, default/b are in zone=a" with `place`.
std::string say_where(std::span<const Ptr<Pod>> pods, std::string_view place = "here");
/// The pods' titles, for `Evidence::blame`.
std::vector<std::string> titles(std::span<const Ptr<Pod>> pods);
/// "has disk=hdd", or "has no label disk".
std::string say_label(const Node& node, const std::string& key);

}  // namespace berth
