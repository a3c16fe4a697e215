#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "api/affinity.hpp"
#include "api/node.hpp"
#include "scheduler/cache/node_set.hpp"

namespace berth {

/// The nodes, divided into domains by the value of one label.
struct Topology {
  /// The domain of the nodes that lack the label. Giving them one spares the loops a branch.
  static constexpr int unlabelled = 0;

  int domains() const { return static_cast<int>(values.size()); }
  std::span<const NodeId> members(int domain) const {
    return std::span(nodes_by_domain).subspan(starts[domain], starts[domain + 1] - starts[domain]);
  }
  /// "zone=a".
  std::string label_of(NodeId node) const { return key + "=" + values[domain_of[node]]; }

  std::string key;
  NodeSet labelled;
  std::vector<int> domain_of;
  std::vector<std::string> values;
  std::vector<NodeId> nodes_by_domain;
  std::vector<int> starts;
};

/// What each node has for one label, as a number. Unlike a Topology, it is cheap to change for one node.
struct LabelColumn {
  static constexpr int absent = -1;

  /// Null takes the node away.
  void set(NodeId id, const Node* node, const std::string& key);

  std::vector<int> value_of;
  std::vector<std::string> values;
  std::unordered_map<std::string, int> numbers;
};

/// The nodes, and sets of them by label, taint and image. Each set is built when first asked for,
/// and dropped when what it rests on changes.
class NodeIndex {
 public:
  struct Tainted {
    Taint taint;
    NodeSet nodes;
  };
  struct Image {
    /// As in Kubernetes, the first node to report an image sets its size for all.
    std::int64_t bytes;
    NodeId first;
    NodeSet nodes;
  };

  /// Null takes the node away.
  void set(NodeId id, Ptr<Node> node);

  const Node& operator[](NodeId id) const { return *nodes_[id]; }
  const Ptr<Node>& shared(NodeId id) const { return nodes_[id]; }
  const NodeSet& all() const { return all_; }
  const NodeSet& cordoned() const { return cordoned_; }

  const Topology& topology(const std::string& key) const;
  NodeSet matching(const NodeTerm& term) const;
  NodeSet matching(const NodeSelector& selector) const;
  NodeSet matching(const Selector& selector) const;
  /// One entry for each distinct taint.
  const std::vector<Tainted>& taints() const;
  /// The nodes with a NoSchedule or NoExecute taint that `tolerations` do not cover.
  NodeSet repelling(std::span<const Toleration> tolerations) const;
  /// Null if no node has it.
  const Image* image(const std::string& name) const;

 private:
  using Images = std::unordered_map<std::string, Image>;
  struct ByLabel {
    std::map<std::string, Ptr<Topology>> topologies;
    std::unordered_map<std::string, NodeSet> by_requirement;
  };

  const NodeSet& matching(const Requirement& requirement) const;
  void retaint(NodeId id);
  void add_images(NodeId id) const;
  void remove_images(NodeId id, const Node& old);

  std::vector<Ptr<Node>> nodes_;
  NodeSet all_;
  NodeSet cordoned_;

  /// Forks share `by_label_` and `images_` for as long as their nodes agree, so what one builds serves all.
  std::shared_ptr<ByLabel> by_label_ = std::make_shared<ByLabel>();
  mutable std::shared_ptr<std::vector<Tainted>> taints_;
  /// These two are kept up to date, and not dropped, while no fork shares them.
  mutable std::map<std::string, std::shared_ptr<LabelColumn>> columns_;
  std::shared_ptr<std::optional<Images>> images_ = std::make_shared<std::optional<Images>>();
};

}  // namespace berth
