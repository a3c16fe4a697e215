#include "base/wording.hpp"
#include "scheduler/plugins/registry.hpp"

namespace berth {
namespace {

constexpr Cause another_node_is_named{.message = "node(s) didn't match the requested node name",
                                      .code = Code::UnschedulableAndUnresolvable};

class NameFilter final : public Filter {
 public:
  using Filter::Filter;

  void check(NodeId node, Status& status) const override {
    if (cycle_.nodes[node].name == cycle_.pod.node_name) return;
    status.add(another_node_is_named, [&] {
      return Evidence{.wanted = tr("the pod names the node {}", cycle_.pod.node_name),
                      .field = "spec.nodeName"};
    });
  }
};

/// A pod that names a node never reaches the scheduler's queue, so this speaks only when such a pod
/// is assessed on purpose.
class NodeName final : public Plugin {
  std::unique_ptr<Filter> filter(const CycleState& cycle) const override {
    return cycle.pod.node_name.empty() ? nullptr : std::make_unique<NameFilter>(cycle);
  }
};

}  // namespace

PluginInfo node_name() {
  return {.name = "NodeName", .points = point::filter, .make = make_without_args<NodeName>};
}

}  // namespace berth
