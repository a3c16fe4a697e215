#include "scheduler/plugins/node_affinity_edits.hpp"

#include "api/validation/names.hpp"
#include "base/command_text.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"

namespace berth {
namespace {

/// Kubernetes' own labels state facts about a machine, which a new label would not change.
Edits relabel(const Node& node, const Requirement& requirement) {
  const std::string& key = requirement.key;
  // kubectl would take such a key for a flag.
  if (key.starts_with('-')) return {};
  if (key.find("kubernetes.io/") != std::string::npos && !key.starts_with("node-role.")) return {};
  if (requirement.op == Requirement::Operator::Gt || requirement.op == Requirement::Operator::Lt) return {};
  if (requirement.accepts(nullptr)) {
    return {{.description = tr("take the label {} off {}", key, node.name),
             .on_node = [=](Value& json) { json.edit("metadata").edit("labels").erase(key); },
             .command = command_text({"kubectl", "label", "node", node.name, key + "-"}),
             .gist = "label " + key}};
  }
  const std::string value = requirement.values.empty() ? "true" : requirement.values.front();
  if (!validation::label_value_faults(value).empty()) return {};
  return {{.description = tr("label {} {}={}", node.name, key, value),
           .on_node = [=](Value& json) { json.edit("metadata").edit("labels").set(key, value); },
           .command = command_text({"kubectl", "label", "node", node.name, key + "=" + value}) +
                      (node.labels.has(key) ? " --overwrite" : ""),
           .gist = "label " + key}};
}

const Requirement* first_unmet(std::span<const Requirement> requirements, const Node& node) {
  const auto unmet =
      ranges::find_if(requirements, [&](const Requirement& each) { return !each.matches(node.labels); });
  return unmet == requirements.end() ? nullptr : &*unmet;
}

}  // namespace

Edits meet_node_selector(const UnfitNode& unfit) {
  const Requirement* unmet = first_unmet(unfit.pod.spec->node_selector.requirements(), unfit.node);
  if (!unmet) return {};
  Edits edits = relabel(unfit.node, *unmet);
  edits.push_back({tr("drop {} from nodeSelector", unmet->text()), [key = unmet->key](Value& spec) {
                     spec.edit("nodeSelector").erase(key);
                     if (spec["nodeSelector"].empty()) spec.erase("nodeSelector");
                   }});
  return edits;
}

Edits meet_node_affinity(const UnfitNode& unfit) {
  Edits edits;
  for (const NodeTerm& term : unfit.pod.spec->node_affinity.required->terms) {
    if (const Requirement* unmet = first_unmet(term.labels, unfit.node))
      append(edits, relabel(unfit.node, *unmet));
  }
  // A DaemonSet pins its pods with this rule.
  if (unfit.pod.owner && unfit.pod.owner->kind == Kind::DaemonSet) return edits;
  edits.push_back({tr("make the node affinity preferred"), [](Value& spec) {
                     Value& affinity = spec.edit("affinity").edit("nodeAffinity");
                     const Value terms = affinity[required_terms]["nodeSelectorTerms"];
                     for (const Value& term : terms.items())
                       affinity.edit(preferred_terms).push({{"weight", top_weight}, {"preference", term}});
                     affinity.erase(required_terms);
                   }});
  return edits;
}

}  // namespace berth
