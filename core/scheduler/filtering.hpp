#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "scheduler/config/config.hpp"

namespace berth {

/// How many nodes gave each of Kubernetes' reasons.
class Tally {
 public:
  void add(std::string_view reason, int nodes = 1);
  void add(const Objections& objections);
  /// "0/3 nodes are available: 1 Insufficient cpu, 2 node(s) were unschedulable."
  std::string message(int nodes) const;

 private:
  std::vector<std::pair<std::string_view, int>> counts_;
};

/// A profile's filters, made ready for one pod.
class Filtering {
 public:
  Filtering(const Cycle& cycle, const Profile& profile);

  /// What keeps the pod off every node alike. Kubernetes reports the first.
  const std::vector<Failure>& refusals() const { return refusals_; }
  NodeSet feasible_nodes() const;
  /// When none is feasible: counts what `passes` says of each. Returns those where an eviction may help.
  NodeSet count_reasons(Tally& tally) const;

  /// Whether the node passes. If not, `objections` holds what Kubernetes would report: the reasons
  /// of the first filter that objects.
  bool passes(NodeId node, Objections& objections) const;
  /// Every objection of every filter, with its evidence.
  std::vector<Failure> failures(NodeId node) const;

 private:
  struct Step {
    bool passes(NodeId node, Objections& objections) const;

    std::string_view name;
    std::unique_ptr<Filter> filter;
  };

  bool passes_as_it_is(NodeId node, Objections& objections) const;
  /// Calls `look` with the node's nominated pods seated, if any are entitled to keep this pod off.
  void with_nominees(NodeId node, const std::function<void()>& look) const;

  const Cycle& cycle_;
  std::vector<Step> steps_;
  std::vector<Failure> refusals_;
  NodeSet candidates_;
  std::string not_a_candidate_;
};

}  // namespace berth
