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
  void score(const Cycle& cycle, Scoreboard& board) const override {
    std::vector<const NodeSet*> deterring;
    for (const auto& [taint, tainted] : cycle.nodes.taints()) {
      if (taint.effect == Effect::PreferNoSchedule && !tolerates(cycle.spec.tolerations, taint))
        deterring.push_back(&tainted);
    }
    if (deterring.empty()) return board.give_all(top_score);
    Scores scores = board.blank();
    for (const NodeSet* tainted : deterring) scores.award(*tainted, 1);
    scores.scale_to_top();
    for (int& score : scores.all()) score = top_score - score;
    board.give(scores);
  }
};

}  // namespace

Ptr<Rule> taint_toleration(const Setting& /*args*/) { return std::make_shared<TaintToleration>(); }

}  // namespace berth
