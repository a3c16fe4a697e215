#include "scheduler/rules/table.hpp"

namespace berth {
namespace {

class NameFilter final : public Filter {
 public:
  using Filter::Filter;

  void check(NodeId node, Objections& objections) const override {
    if (cycle_.nodes[node].name == cycle_.pod.node_name) return;
    objections.add("node(s) didn't match the requested node name", Remedy::None, [&] {
      return Evidence{.wanted = "the pod names the node " + cycle_.pod.node_name, .field = "spec.nodeName"};
    });
  }
};

/// A pod that names a node never reaches the scheduler's queue, so this speaks only when such a pod
/// is assessed on purpose.
class NodeName final : public Rule {
  std::unique_ptr<Filter> filter(const Cycle& cycle) const override {
    return cycle.pod.node_name.empty() ? nullptr : std::make_unique<NameFilter>(cycle);
  }
};

}  // namespace

Ptr<Rule> node_name(const Setting& /*args*/) { return std::make_shared<NodeName>(); }

}  // namespace berth
