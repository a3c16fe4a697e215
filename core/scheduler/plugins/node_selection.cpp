#include "scheduler/plugins/node_selection.hpp"

#include "base/lists.hpp"
#include "base/wording.hpp"

namespace berth {

NodeSet selected_nodes(const CycleState& cycle) {
  NodeSet nodes = cycle.nodes.matching(cycle.spec.node_selector);
  if (const auto& required = cycle.spec.node_affinity.required) nodes &= cycle.nodes.matching(*required);
  return nodes;
}

std::string say_mismatch(const NodeSelector& selector, const Node& node) {
  std::vector<std::string> facts;
  const auto note = [&](std::string fact) {
    if (!contains(facts, fact)) facts.push_back(std::move(fact));
  };
  for (const NodeTerm& term : selector.terms) {
    for (const Requirement& requirement : term.labels) {
      if (!requirement.matches(node.labels)) note(say_label(node, requirement.key));
    }
    for (const Requirement& requirement : term.names) {
      if (!requirement.accepts(&node.name))
        note(requirement.lists_values() ? tr("has another name") : tr("has that name"));
    }
  }
  std::string text;
  for (const std::string& fact : facts)
    text = text.empty() ? tr("the node {}", fact) : tr("{0} and {1}", text, fact);
  return text;
}

}  // namespace berth
