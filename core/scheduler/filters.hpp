#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "scheduler/config/config.hpp"

namespace berth {

/// How many nodes gave each of Kubernetes' reasons, and what could change them.
class Diagnosis {
 public:
  void add(std::string_view reason, int nodes = 1);
  /// `node` is one of the `nodes` that have this status.
  void add(const Status& status, const Node& node, int nodes = 1);

  /// "0/3 nodes are available: 1 Insufficient cpu, 2 node(s) were unschedulable."
  std::string message(int nodes) const;
  /// Has the pod wait for the events that the causes name, apart from those that their codes imply.
  void add_retries_to(Decision& decision) const;

 private:
  std::vector<std::pair<std::string_view, int>> counts_;
  ClusterEvents retry_on_ = 0;
  std::vector<std::string> witnesses_;
};

/// A profile's filters, made ready for one pod.
class Filters {
 public:
  Filters(const CycleState& cycle, const Profile& profile);

  /// What keeps the pod off every node alike. Kubernetes reports the first.
  const std::vector<Failure>& refusals() const { return refusals_; }
  /// The one of them that keeps the pod out of the queue, if any does.
  const std::optional<Failure>& awaited() const { return awaited_; }
  NodeSet feasible_nodes() const;
  /// When none is feasible: counts what `passes` says of each. Returns those where an eviction may help.
  NodeSet count_reasons(Diagnosis& diagnosis) const;

  /// The nodes that pass all the filters before this plugin's.
  NodeSet passing_before(std::string_view plugin) const;
  /// Whether the node passes. If not, `status` holds what Kubernetes would report: the reasons
  /// of the first filter that rejects it.
  bool passes(NodeId node, Status& status) const;
  /// Whether the first filter that rejects the node would do so whichever pods were preempted. If so,
  /// `status` is as for `passes`.
  bool rejects_whatever_leaves(NodeId node, Status& status) const;
  /// Whether no filter minds which pods are preempted on the node, but only what they request together.
  bool heed_only_requests_on(NodeId node) const;
  /// Every cause of every filter, with its evidence.
  std::vector<Failure> failures(NodeId node) const;
  /// What turns away the last of the nodes that the pod selects. Absent if one fits, or there is none.
  std::optional<NodeFailure> last_rejection() const;

 private:
  struct Step {
    bool passes(NodeId node, Status& status) const;

    std::string_view name;
    std::unique_ptr<Filter> filter;
  };

  bool passes_as_it_is(NodeId node, Status& status) const;
  /// `step` rejects all of `nodes`.
  NodeFailure nearest_miss(const Step& step, const NodeSet& nodes) const;
  /// Calls `look` with the node's nominated pods on it, if any are entitled to keep this pod off.
  void with_nominated_pods(NodeId node, const std::function<void()>& look) const;

  const CycleState& cycle_;
  std::vector<Step> steps_;
  std::vector<Failure> refusals_;
  std::optional<Failure> awaited_;
  NodeSet candidates_;
  std::string not_a_candidate_;
};

}  // namespace berth
