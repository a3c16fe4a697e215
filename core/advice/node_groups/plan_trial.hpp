// Tries a cluster with its groups at other sizes.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "advice/node_groups/plan.hpp"
#include "cluster/node_groups/sketch.hpp"

namespace berth::planning {

/// The nodes of each group, in the order of `NodeGroups::all`.
using Sizes = std::vector<std::int64_t>;
/// Groups that share pods, so that their sizes have to be found together. Indexes into `NodeGroups::all`.
using Family = std::vector<std::size_t>;

/// A pod that gets no node.
struct Stranded {
  Ptr<Pod> pod;
  std::string subject;
  /// "zone a" or "node n1", if it is stranded only once that is lost.
  std::string loss;
  /// Where that is a zone, its name.
  std::optional<std::string> lost_zone;
};

/// A plan replaces any other node.
inline bool is_usable(const Node& node) { return node.ready() && !node.unschedulable; }

class Trials {
 public:
  /// Is told of each such pod while `sketch` is as the pod finds it. Returns whether to go on.
  using Witness = std::function<bool(const Stranded& stranded, Sketch& sketch)>;

  /// The controllers of `start`, whose clock is stopped, have made their pods.
  Trials(Cluster start, const PlanQuestion& question);

  /// A fork whose groups have these sizes. The pods of the nodes that go are pending, and no scheduler has
  /// run.
  Cluster resized(const Sizes& sizes);
  /// Lets the scheduler of such a fork run, and then tries each loss that touches the family.
  void prove(Cluster& cluster, const Family& family, const Witness& witness);

  /// The nodes that a group of this size has. The second of each pair is null for one that is there today.
  std::span<const std::pair<std::string, const Blueprint*>> lineup(std::size_t group, std::int64_t size);
  /// Whether the pod could use a group of the family. One that could use none counts for the whole cluster.
  bool is_of(const Family& family, const Pod& pod) const;
  /// Whether a plan has to find it a node.
  bool counts(const Pod& pod) const;
  Sizes present_sizes() const;
  const Cluster& start() const { return start_; }

  const PlanQuestion& question;
  const NodeGroups groups;
  std::vector<Family> families;
  std::int64_t tried = 0;

 private:
  void find_families();
  std::map<std::string, std::int64_t> nodes_tied_to_zones(const NodeGroup& group) const;
  void extend_lineup(std::size_t group);
  std::map<std::string, std::vector<Ptr<Node>>> losses_in(const Sketch& sketch, const Family& family) const;

  Cluster start_;
  /// For each group, in the order in which it keeps its nodes as it shrinks. A longer one starts the same.
  std::vector<std::vector<std::pair<std::string, const Blueprint*>>> lineups_;
  /// For each group, its working nodes that are not in the lineup yet, the most needed first.
  std::vector<std::vector<Ptr<Node>>> spare_;
  /// For each group, by zone: the nodes in its lineup, and those that the pods that are tied there ask for.
  std::vector<std::map<std::string, std::int64_t>> in_zone_;
  std::vector<std::map<std::string, std::int64_t>> tied_to_zone_;
  /// By the name of each node that is in a lineup.
  std::map<std::string, std::size_t> group_of_node_;
  std::vector<std::int64_t> names_given_;
  /// A group that the pods of each controller, or a bare pod, can use. By uid.
  std::map<std::string, std::size_t> home_;
};

}  // namespace berth::planning
