#include "scheduler/rules/table.hpp"

namespace berth {
namespace {

class TaintFilter final : public Filter {
 public:
  using Filter::Filter;

  void check(NodeId id, Objections& objections) const override {
    const Node& node = cycle_.nodes[id];
    for (const Taint& taint : node.taints) {
      if (!repels(taint, cycle_.spec.tolerations)) continue;
      objections.add("node(s) had untolerated taint(s)", Remedy::None, [&] {
        return Evidence{
            taint.text() + " is not tolerated", near_miss(taint), {node.title()}, "spec.tolerations"};
      });
    }
  }

  void narrow(NodeSet& nodes) const override { nodes -= cycle_.nodes.repelling(cycle_.spec.tolerations); }

 private:
  /// What is wrong with a toleration that was surely meant for this taint.
  std::string near_miss(const Taint& taint) const {
    for (const Toleration& toleration : cycle_.spec.tolerations) {
      if (toleration.key != taint.key) continue;
      if (toleration.value && *toleration.value != taint.value) {
        return "the pod's toleration is for the value \"" + *toleration.value + "\"";
      }
      return "the pod's toleration is for the effect " + std::string(name_of(toleration.effect));
    }
    return "";
  }
};

class TaintToleration final : public Rule {
  std::unique_ptr<Filter> filter(const Cycle& cycle) const override {
    return std::make_unique<TaintFilter>(cycle);
  }

  /// The fewer PreferNoSchedule taints that the pod does not tolerate, the better.
  bool score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int> scores) const override {
    bool any = false;
    for (const auto& [taint, tainted] : cycle.nodes.taints()) {
      if (taint.effect != Effect::PreferNoSchedule || tolerates(cycle.spec.tolerations, taint)) continue;
      award(nodes, scores, tainted, 1);
      any = true;
    }
    if (any) scale_to_top(scores);
    for (int& score : scores) score = top_score - score;
    return true;
  }
};

}  // namespace

Ptr<Rule> taint_toleration(const Setting& /*args*/) { return std::make_shared<TaintToleration>(); }

}  // namespace berth
