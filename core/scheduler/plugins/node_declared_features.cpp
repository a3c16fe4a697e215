#include "base/wording.hpp"
#include "scheduler/plugins/registry.hpp"

namespace berth {
namespace {

constexpr Cause feature_is_undeclared{.message = "node(s) didn't match Pod's required features",
                                      .code = Code::UnschedulableAndUnresolvable};

class DeclaredFeaturesFilter final : public Filter {
 public:
  using Filter::Filter;

  void check(NodeId id, Status& status) const override {
    const Node& node = cycle_.nodes[id];
    for (const std::string& feature : cycle_.spec.node_features) {
      if (node.declares(feature)) continue;
      status.add(feature_is_undeclared, [&] {
        return Evidence{tr("needs a kubelet with {}", feature),
                        tr("it is not among the node's declaredFeatures"),
                        {node.title()},
                        "spec.containers[*].restartPolicyRules"};
      });
    }
  }
};

/// Keeps a pod off the nodes whose kubelets are too old for it.
class NodeDeclaredFeatures final : public Plugin {
  std::unique_ptr<Filter> filter(const CycleState& cycle) const override {
    if (cycle.spec.node_features.empty() || !cycle.features.has(Feature::NodeDeclaredFeatures))
      return nullptr;
    return std::make_unique<DeclaredFeaturesFilter>(cycle);
  }
};

}  // namespace

PluginInfo node_declared_features() {
  return {.name = "NodeDeclaredFeatures",
          .points = point::filters,
          .make = make_without_args<NodeDeclaredFeatures>};
}

}  // namespace berth
