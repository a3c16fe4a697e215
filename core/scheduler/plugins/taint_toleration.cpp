#include <fmt/core.h>

#include <set>

#include "base/command_text.hpp"
#include "base/wording.hpp"
#include "scheduler/plugins/registry.hpp"

namespace berth {
namespace {

Edits get_past_taint(const UnfitNode& unfit) {
  const std::string& name = unfit.node.name;
  for (const Taint& taint : unfit.node.taints) {
    if (taint.effect == Effect::PreferNoSchedule || tolerates(unfit.pod.spec->tolerations, taint)) continue;
    if (taint.key == system_taint::unschedulable) return uncordon(unfit);
    // A pod would be placed on a node in trouble, but would not run there. And the taint would come back.
    if (taint.key.starts_with("node.kubernetes.io/")) return {};
    const Value toleration{{"key", taint.key},
                           {"operator", taint.value.empty() ? "Exists" : "Equal"},
                           {"value", unless_empty(taint.value)},
                           {"effect", name_of(taint.effect)}};
    const auto is_it = [=](const Value& other) { return Taint::from(other) == taint; };
    return {
        {tr("tolerate {}", taint.text()), [=](Value& spec) { spec.edit("tolerations").push(toleration); }},
        {.description = tr("take the taint {} off {}", taint.text(), name),
         .on_node = [=](Value& node) { erase_items(node.edit("spec"), "taints", is_it); },
         .command = command_text(
             {"kubectl", "taint", "node", name, fmt::format("{}:{}-", taint.key, name_of(taint.effect))}),
         .gist = "untaint " + taint.key}};
  }
  return {};
}

class TaintFilter final : public Filter {
 public:
  using Filter::Filter;

  void check(NodeId id, Status& status) const override {
    const Node& node = cycle_.nodes[id];
    for (const Taint& taint : node.taints) {
      if (!repels(taint, cycle_.spec.tolerations)) continue;
      status.add({message_for(taint), Code::UnschedulableAndUnresolvable, get_past_taint}, [&] {
        return Evidence{
            tr("{} is not tolerated", taint.text()), near_miss(taint), {node.title()}, "spec.tolerations"};
      });
    }
  }

  void narrow(NodeSet& nodes) const override { nodes -= cycle_.nodes.repelling(cycle_.spec.tolerations); }

  std::vector<NodeSet> alike_among(const NodeSet& rejected) const override {
    if (!cycle_.features.has(Feature::UnnamedTaintsInMessage)) return {};
    return {rejected};
  }

  Heeds heeds_on(NodeId /*node*/) const override { return Heeds::Nothing; }

 private:
  std::string_view message_for(const Taint& taint) const {
    if (cycle_.features.has(Feature::UnnamedTaintsInMessage)) return "node(s) had untolerated taint(s)";
    return *messages_.insert(fmt::format("node(s) had untolerated taint {{{}: {}}}", taint.key, taint.value))
                .first;
  }

  /// What is wrong with a toleration that was surely meant for this taint.
  std::string near_miss(const Taint& taint) const {
    for (const Toleration& toleration : cycle_.spec.tolerations) {
      if (toleration.key != taint.key) continue;
      if (toleration.value && *toleration.value != taint.value) {
        return tr("the pod's toleration is for the value \"{}\"", *toleration.value);
      }
      return tr("the pod's toleration is for the effect {}", name_of(toleration.effect));
    }
    return "";
  }

  mutable std::set<std::string> messages_;
};

class TaintToleration final : public Plugin {
  std::unique_ptr<Filter> filter(const CycleState& cycle) const override {
    return std::make_unique<TaintFilter>(cycle);
  }

  /// The fewer PreferNoSchedule taints that the pod does not tolerate, the better.
  void score(const CycleState& cycle, Scoreboard& board) const override {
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

PluginInfo taint_toleration() {
  return {.name = "TaintToleration",
          .points = point::filter | point::scores,
          .make = make_without_args<TaintToleration>,
          .weight = 3};
}

}  // namespace berth
