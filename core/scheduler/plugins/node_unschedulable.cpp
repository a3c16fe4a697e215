#include "base/wording.hpp"
#include "scheduler/plugins/registry.hpp"

namespace berth {
namespace {

constexpr Cause node_is_cordoned{.message = "node(s) were unschedulable",
                                 .code = Code::UnschedulableAndUnresolvable,
                                 .propose_edits = uncordon};

class CordonFilter final : public Filter {
 public:
  using Filter::Filter;

  void check(NodeId node, Status& status) const override {
    if (!cycle_.nodes.cordoned().has(node)) return;
    status.add(node_is_cordoned,
               [&] { return Evidence{tr("the node is cordoned"), "", {cycle_.nodes[node].title()}}; });
  }

  void narrow(NodeSet& nodes) const override { nodes -= cycle_.nodes.cordoned(); }
  std::vector<NodeSet> alike_among(const NodeSet& rejected) const override { return {rejected}; }
  Heeds heeds_on(NodeId /*node*/) const override { return Heeds::Nothing; }
};

/// Keeps pods off cordoned nodes, even before the matching taint is there.
class NodeUnschedulable final : public Plugin {
  std::unique_ptr<Filter> filter(const CycleState& cycle) const override {
    if (cycle.nodes.cordoned().empty()) return nullptr;
    if (tolerates(cycle.spec.tolerations, {std::string(system_taint::unschedulable), ""})) return nullptr;
    return std::make_unique<CordonFilter>(cycle);
  }
};

}  // namespace

PluginInfo node_unschedulable() {
  return {.name = "NodeUnschedulable", .points = point::filter, .make = make_without_args<NodeUnschedulable>};
}

}  // namespace berth
