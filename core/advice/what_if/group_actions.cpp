// The actions that change a node group's size or its machines.
#include <fmt/core.h>

#include "advice/find_pod.hpp"
#include "advice/what_if/actions.hpp"
#include "advice/what_if/rollover.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/node_groups/node_autoscaler.hpp"

namespace berth::forecast {
namespace {

std::int64_t node_count_from(const std::string& text, std::int64_t otherwise) {
  const auto count = text.empty() ? otherwise : parse_integer(text);
  if (!count || *count < 1 || *count > limits::nodes)
    throw Misworded(fmt::format("give a number of nodes from 1 to {}", limits::nodes));
  return *count;
}

/// So many machines, taking the zones in turn.
std::vector<Blueprint> spread_over_zones(const NodeGroup& group, std::int64_t count) {
  if (group.blueprints.empty())
    throw Error(Problem{.cause = fmt::format("the input shows no machine that {} could start", group.name),
                        .mend = "Give it a NodeGroup with a template."});
  const bool has_choice = group.scaler == NodeGroup::Scaler::Karpenter;
  const auto zones = group.by_need(has_choice ? machine_type_of(*group.blueprints.front().node) : "");
  std::vector<Blueprint> blueprints;
  for (std::int64_t at = 0; at < count; ++at) blueprints.push_back(*zones[at % std::ssize(zones)]);
  return blueprints;
}

/// From "cpu=8,memory=32Gi". What it leaves out stays as in `like`.
Node machine_with(const std::string& amounts, const Node& like) {
  ResourceList allocatable = like.allocatable;
  for (const std::string& part : split(amounts, ",")) {
    const auto sides = split(part, "=");
    const auto amount = sides.size() == 2 ? Quantity::parse(sides.back()) : std::nullopt;
    if (!amount || *amount < Quantity())
      throw Misworded(fmt::format("\"{}\" is not like cpu=8 or memory=32Gi", part));
    const bool is_known = allocatable.has(sides.front()) || is_extended_resource(sides.front());
    if (!is_known) throw Misworded(fmt::format("a node has no resource \"{}\"", sides.front()));
    allocatable.set(sides.front(), *amount);
  }
  return Node(Value{{"status", {{"allocatable", allocatable.json()}}}});
}

/// `word` is a machine type, a group or a node of the input, or else amounts.
Node machine_called(const std::string& word, const NodeGroups& groups, const NodeGroup& group) {
  if (word.find('=') != std::string::npos)
    return machine_with(word, *spread_over_zones(group, 1).front().node);
  std::vector<std::string> types;
  for (const NodeGroup& other : groups.all) {
    std::vector<Ptr<Node>> machines = map_to(other.blueprints, &Blueprint::node);
    append(machines, other.nodes);
    for (const auto& machine : machines) {
      const std::string type = machine_type_of(*machine);
      if (word == other.name || word == type || word == machine->name) return *machine;
      if (!contains(types, type)) types.push_back(type);
    }
  }
  throw Error(
      Problem{.cause = fmt::format("the input has no machine type, group or node \"{}\"", word),
              .mend = fmt::format("Give {}, or amounts such as cpu=8,memory=32Gi.", join_some(types, 5))});
}

/// The action is meant to help these, so it answers for them.
void aim_at_waiting_workloads(Run& run) {
  for (const auto& pod : run.cluster.objects().list<Pod>()) {
    if (!pod->awaits_node()) continue;
    run.log.waiting.insert(*pod);
    run.meant_to_help.insert(*pod);
    const auto workload = workload_of(*pod, run.cluster.objects());
    if (workload && !contains(run.targets, Key(*workload))) run.targets.emplace_back(*workload);
  }
}

}  // namespace

Action add_nodes(const WhatIf& question, const Cluster& cluster) {
  const auto& words = question.words;
  if (words.size() < 2 || words.size() > 3)
    throw Misworded("add takes a node group and a number, as in: add general 3");
  const std::int64_t count = node_count_from(words.size() == 3 ? words[2] : question.nodes, 1);
  const NodeGroup group = cluster.node_groups().named(words[1]);
  return {tr("Adding {} to {}", count_of(count, "node"), group.name),
          [group, blueprints = spread_over_zones(group, count)](Run& run) {
            aim_at_waiting_workloads(run);
            start_machines(run, group, blueprints);
          }};
}

Action replace_nodes(const WhatIf& question, const Cluster& cluster) {
  const auto& words = question.words;
  if (words.size() < 2 || words.size() > 3)
    throw Misworded(
        "replace takes a node group and a machine type, as in: replace general cpu=8,memory=32Gi");
  const NodeGroups groups = cluster.node_groups();
  const NodeGroup& group = groups.named(words[1]);
  const bool has_template = group.is_stated() && group.source->json["spec"].has("template");
  if (words.size() == 2 && !has_template)
    throw Misworded(fmt::format("give a machine type, since {} has no template", group.name));
  auto blueprints =
      spread_over_zones(group, node_count_from(question.nodes, std::max<std::int64_t>(group.size(), 1)));
  if (words.size() == 3) {
    const Node machine = machine_called(words[2], groups, group);
    for (Blueprint& blueprint : blueprints) blueprint.resize_like(machine);
  }
  const auto old = names_of(group.nodes);
  return {tr("Replacing {} with {} of {}", group.name, count_of(std::ssize(blueprints), "node"),
             machine_type_of(*blueprints.front().node)),
          [=, patience = Patience{drain_timeout_of(question)}](Run& run) {
            start_machines(run, group, blueprints);
            for (const std::string& node : old) cordon(run, node, true);
            for (const std::string& node : old) {
              if (!empty_nodes(run, {node}, patience)) return;
              retire(run, {node});
            }
          },
          notes_on_replacing(old, cluster)};
}

}  // namespace berth::forecast
