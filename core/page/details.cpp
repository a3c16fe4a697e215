#include "page/details.hpp"

#include <cmath>
#include <set>

#include "advice/explanation.hpp"
#include "advice/fixes/fixes.hpp"
#include "advice/pending.hpp"
#include "advice/questions.hpp"
#include "base/lists.hpp"
#include "cluster/machines/kubelets.hpp"
#include "page/cards.hpp"

namespace berth::page {
namespace {

constexpr std::size_t most_ranked = 6;
constexpr std::size_t most_groups = 10;
constexpr std::size_t most_names = 3;

Value first(std::size_t most, const Value& array) {
  const auto items = array.items().first(std::min(most, array.items().size()));
  return Value::array(std::vector<Value>(items.begin(), items.end()));
}

/// An explanation with only its best scores and its nearest misses, and with counts for the rest.
Value abridged(Value explanation) {
  Value fitting = Value::array();
  for (const Value& node : explanation["nodes"].items()) {
    if (node["feasible"].boolean()) fitting.push(node);
  }
  Value groups = first(most_groups, explanation["groups"]);
  for (Value& group : groups.edit_items()) {
    group.set("count", group["nodes"].items().size());
    group.set("nodes", first(most_names, group["nodes"]));
  }
  explanation.set("nodeCount", explanation["nodes"].items().size());
  explanation.set("fitCount", fitting.items().size());
  explanation.set("nodes", first(most_ranked, fitting));
  explanation.set("groups", groups);
  explanation.erase("tiedNodes");
  return explanation;
}

Value verdict_json(const NodeVerdict& verdict, std::span<const Failure> refusals) {
  std::vector<std::string> rules;
  for (const auto failures : {refusals, std::span<const Failure>(verdict.failures)}) {
    for (const Failure& failure : failures) {
      if (!contains(rules, failure.plugin)) rules.emplace_back(failure.plugin);
    }
  }
  return {{"node", verdict.node->name},
          {"rules", Value::array_of(rules)},
          {"score", verdict.feasible ? Value(verdict.total()) : Value()}};
}

Value verdicts_in(const Value& picture, const Assessment& assessment) {
  std::set<std::string_view> shown;
  for (const Value& group : picture["groups"].items()) {
    for (const Value& card : group["nodes"].items()) shown.insert(card["name"].text());
  }
  Value verdicts = Value::array();
  for (const NodeVerdict& verdict : assessment.nodes) {
    if (shown.contains(verdict.node->name)) verdicts.push(verdict_json(verdict, assessment.refusals));
  }
  return verdicts;
}

Value gauge_json(std::string_view name, MachineState::Level level) {
  const double fraction =
      static_cast<double>(level.used) / std::max(static_cast<double>(level.capacity), 1.0);
  return {{"name", name}, {"percent", static_cast<int>(std::lround(100 * std::min(fraction, 1.0)))}};
}

Value gauges_json(const std::optional<MachineState>& machine) {
  if (!machine) return Value::array();
  return Value::array({gauge_json("memory", machine->memory), gauge_json("disk", machine->disk),
                       gauge_json("inodes", machine->inodes), gauge_json("processes", machine->processes)});
}

}  // namespace

Value pod_details(Cluster& cluster, const Value& subject, const Value& picture) {
  const auto pod = cluster.objects().find<Pod>(subject["ns"].text(), subject["name"].text());
  if (!pod) return {};
  const Assessment assessment = cluster.assess(*pod);
  const bool names_missing_node =
      !pod->node_name.empty() && !cluster.objects().find<Node>("", pod->node_name);
  Value requests = Value::array();
  for (const auto& [name, amount] : pod->spec->requests) requests.push(name + " " + amount.text());

  Value details = pod_chip(cluster, *pod);
  if (!pod->node_name.empty()) details.set("node", pod->node_name);
  details.set("requests", requests);
  const auto fixes = smallest_fixes(*pod, assessment, cluster);
  Value explanation = abridged(explain(*pod, assessment, fixes, cluster).json);
  explanation.erase("fixes");
  // No scheduler will see such a pod again, so there is no choice to tell of.
  if (pod->finished() || names_missing_node) {
    details.set("beyondScheduling", true);
    explanation.set("node", Value());
    explanation.set("ties", 0);
    explanation.set("preemption", Value());
  }
  if (pod->awaits_node() && assessment.decision.outcome == Decision::Outcome::Unschedulable) {
    const PendingReason reason = pending_reason(*pod, cluster);
    details.set("reason", {{"cause", reason.cause}, {"why", reason.why}});
  }
  details.set("explanation", std::move(explanation));
  details.set("fixes", fixes_json(fixes));
  details.set("verdicts", verdicts_in(picture, assessment));
  return details;
}

Value node_details(Cluster& cluster, const Value& subject, const Search& search) {
  const std::string& name = subject["name"].text();
  const auto node = cluster.objects().find<Node>("", name);
  const auto machine = cluster.kubelets().state(cluster.world(), name);
  if (!node && !machine) return {};
  Value details = node_card(cluster, name, search);
  details.set("cordoned", node && node->unschedulable);
  details.set("allLabels", Value::array_of(label_texts(node ? node->labels : Value())));
  details.set("gauges", gauges_json(machine));
  return details;
}

}  // namespace berth::page
