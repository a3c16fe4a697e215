#include "scheduler/rules/table.hpp"

namespace berth {
namespace {

class CordonFilter final : public Filter {
 public:
  using Filter::Filter;

  void check(NodeId node, Objections& objections) const override {
    if (!cycle_.nodes.cordoned().has(node)) return;
    objections.add("node(s) were unschedulable", Remedy::None,
                   [&] { return Evidence{"the node is cordoned", "", {cycle_.nodes[node].title()}}; });
  }

  void narrow(NodeSet& nodes) const override { nodes -= cycle_.nodes.cordoned(); }
};

/// Keeps pods off cordoned nodes, even before the matching taint is there.
class NodeUnschedulable final : public Rule {
  std::unique_ptr<Filter> filter(const Cycle& cycle) const override {
    if (cycle.nodes.cordoned().empty()) return nullptr;
    if (tolerates(cycle.spec.tolerations, {std::string(system_taint::unschedulable), ""})) return nullptr;
    return std::make_unique<CordonFilter>(cycle);
  }
};

}  // namespace

Ptr<Rule> node_unschedulable(const Setting& /*args*/) { return std::make_shared<NodeUnschedulable>(); }

}  // namespace berth
