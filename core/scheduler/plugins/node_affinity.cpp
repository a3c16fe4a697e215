#include <fmt/core.h>

#include "api/config/selector_settings.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "scheduler/plugins/node_affinity_edits.hpp"
#include "scheduler/plugins/node_selection.hpp"
#include "scheduler/plugins/registry.hpp"

namespace berth {
namespace {

constexpr std::string_view mismatch = "node(s) didn't match Pod's node affinity/selector";

constexpr Cause profile_mismatch{.message = "node(s) didn't match scheduler-enforced node affinity",
                                 .code = Code::UnschedulableAndUnresolvable};
constexpr Cause selector_mismatch{
    .message = mismatch, .code = Code::UnschedulableAndUnresolvable, .propose_edits = meet_node_selector};
constexpr Cause affinity_mismatch{
    .message = mismatch, .code = Code::UnschedulableAndUnresolvable, .propose_edits = meet_node_affinity};

/// The names that a term confines the pod to, if it does. DaemonSet pods are pinned like this.
std::optional<std::vector<std::string>> names_in(const NodeTerm& term) {
  std::optional<std::vector<std::string>> names;
  for (const Requirement& requirement : term.names) {
    if (!requirement.lists_values()) continue;
    if (!names) names = requirement.values;
    std::erase_if(*names, [&](const std::string& name) { return !requirement.accepts(&name); });
  }
  return names;
}

class AffinityFilter final : public Filter {
 public:
  AffinityFilter(const CycleState& cycle, const std::optional<NodeSelector>& enforced)
      : Filter(cycle), enforced_(enforced) {
    if (const auto& required = cycle.spec.node_affinity.required) confine_to_names(*required);
  }

  void check(NodeId id, Status& status) const override {
    const Node& node = cycle_.nodes[id];
    if (enforced_ && !enforced_->matches(node.name, node.labels)) {
      status.add(profile_mismatch, [&] {
        return Evidence{tr("the scheduler's profile needs {}", enforced_->text()),
                        say_mismatch(*enforced_, node),
                        {node.title()}};
      });
    }
    for (const Requirement& requirement : cycle_.spec.node_selector.requirements()) {
      if (requirement.matches(node.labels)) continue;
      status.add(selector_mismatch, [&] {
        return Evidence{tr("nodeSelector needs {}", requirement.text()),
                        tr("the node {}", say_label(node, requirement.key)),
                        {node.title()},
                        "spec.nodeSelector"};
      });
    }
    const auto& required = cycle_.spec.node_affinity.required;
    if (required && !required->matches(node.name, node.labels)) {
      status.add(affinity_mismatch, [&] {
        return Evidence{tr("node affinity needs {}", required->text()),
                        say_mismatch(*required, node),
                        {node.title()},
                        "spec.affinity.nodeAffinity"};
      });
    }
  }

  void narrow(NodeSet& nodes) const override {
    if (candidates) return narrow_among(nodes, nodes);
    nodes &= selected_nodes(cycle_);
    if (enforced_) nodes &= cycle_.nodes.matching(*enforced_);
  }

  std::vector<NodeSet> alike_among(const NodeSet& rejected) const override {
    if (enforced_) return {};
    return {rejected};
  }

  Heeds heeds_on(NodeId /*node*/) const override { return Heeds::Nothing; }

 private:
  void confine_to_names(const NodeSelector& required) {
    std::vector<std::string> names;
    for (const NodeTerm& term : required.terms) {
      const auto more = names_in(term);
      if (!more) return;
      append(names, *more);
    }
    if (names.empty() && !required.terms.empty()) {
      refusal = Failure{{},
                        "pod affinity terms conflict",
                        {.wanted = tr("node affinity needs {}", required.text()),
                         .found = tr("no name can meet that"),
                         .field = "spec.affinity.nodeAffinity"}};
    }
    candidates.emplace();
    for (const std::string& name : names) {
      if (const auto node = cycle_.cache.find(name)) candidates->add(*node);
    }
  }

  const std::optional<NodeSelector>& enforced_;
};

/// The API server lets a bound that is no number through. In a required term it matches nothing,
/// but in a preferred one it fails the whole cycle.
void fail_on_bad_bound(const NodeTerm& term, std::ptrdiff_t place) {
  for (const Requirement& requirement : term.labels) {
    const bool compares =
        requirement.op == Requirement::Operator::Gt || requirement.op == Requirement::Operator::Lt;
    if (!compares || requirement.values.empty() || parse_integer(requirement.values.front())) continue;
    throw CycleError{
        {"NodeAffinity",
         fmt::format("running PreScore plugin \"NodeAffinity\": [{}].matchExpressions[{}].values[0]: Invalid "
                     "value: \"{}\": for 'Gt', 'Lt' operators, the value must be an integer",
                     place, &requirement - term.labels.data(), requirement.values.front()),
         {.wanted = tr("node affinity prefers {}", requirement.text()),
          .found = tr("the bound is not a whole number"),
          .field = "spec.affinity.nodeAffinity"}}};
  }
}

class NodeAffinityPlugin final : public Plugin {
 public:
  explicit NodeAffinityPlugin(const Setting& args)
      : added_(read_node_affinity(args.only({"addedAffinity"})["addedAffinity"])) {}

 private:
  std::unique_ptr<Filter> filter(const CycleState& cycle) const override {
    if (!added_.required && !cycle.spec.node_affinity.required &&
        cycle.spec.node_selector.matches_everything()) {
      return nullptr;
    }
    return std::make_unique<AffinityFilter>(cycle, added_.required);
  }

  void score(const CycleState& cycle, Scoreboard& board) const override {
    if (added_.preferred.empty() && cycle.spec.node_affinity.preferred.empty()) return;
    Scores scores = board.blank();
    for (const auto* preferences : {&added_.preferred, &cycle.spec.node_affinity.preferred}) {
      for (const NodeAffinity::Preference& preference : *preferences) {
        fail_on_bad_bound(preference.term, &preference - preferences->data());
        scores.award(cycle.nodes.matching(preference.term), preference.weight);
      }
    }
    scores.scale_to_top();
    board.give(scores);
  }

  /// What the profile adds to every pod.
  NodeAffinity added_;
};

}  // namespace

PluginInfo node_affinity() {
  return {.name = "NodeAffinity",
          .points = point::filters | point::scores,
          .make = make_from_args<NodeAffinityPlugin>,
          .weight = 2};
}

}  // namespace berth
