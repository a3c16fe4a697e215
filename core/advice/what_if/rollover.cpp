#include "advice/what_if/rollover.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/node_groups/node_autoscaler.hpp"

namespace berth::forecast {
namespace {

/// The defaults in each cloud's documentation.
Rollover preset_named(const std::string& name) {
  if (name == "gke") return {1, 0, {1h, true}};
  if (name == "eks") return {0, 1, {15min}, true};
  if (name == "aks") return {"10%", 0, {30min}};
  throw Misworded("--preset takes gke, eks or aks");
}

Value nodes_or_percent(std::string_view flag, const std::string& text) {
  const bool is_percent = text.ends_with('%');
  const auto number = parse_integer(text.substr(0, text.size() - (is_percent ? 1 : 0)));
  if (!number || *number < 0 || *number > limits::nodes)
    throw Misworded(fmt::format("{} takes a number of nodes or a percentage, and not \"{}\"", flag, text));
  return is_percent ? Value(text) : Value(*number);
}

const Blueprint& successor_of(const Node& node, const NodeGroup& group) {
  const auto is_in_its_zone = [&](const Blueprint& each) { return each.zone() == zone_of(node); };
  const auto is_its_like = [&](const Blueprint& each) {
    return is_in_its_zone(each) && machine_type_of(*each.node) == machine_type_of(node);
  };
  auto found = ranges::find_if(group.blueprints, is_its_like);
  if (found == group.blueprints.end()) found = ranges::find_if(group.blueprints, is_in_its_zone);
  if (found != group.blueprints.end()) return *found;
  if (group.blueprints.empty())
    throw Error(fmt::format("the input shows no machine that {} could start", group.name));
  return group.blueprints.front();
}

/// Returns whether it finished.
bool roll_group(Run& run, const NodeGroup& group, const std::vector<Ptr<Node>>& old, const Rollover& rollover,
                const std::function<void()>& count_one) {
  const std::int64_t unavailable = number_or_percent(rollover.max_unavailable, group.size(), Rounding::Up);
  std::int64_t surge = number_or_percent(rollover.surge, group.size(), Rounding::Up);
  const std::int64_t at_once =
      std::max<std::int64_t>(rollover.surges_by_zone ? unavailable : surge + unavailable, 1);
  if (rollover.surges_by_zone)
    surge = std::max(2 * std::ssize(group.blueprints), std::ptrdiff_t(unavailable));

  std::int64_t started = 0;
  const auto start_up_to = [&](std::int64_t count) {
    std::vector<Blueprint> blueprints;
    for (; started < std::min<std::int64_t>(count, std::ssize(old)); ++started)
      blueprints.push_back(successor_of(*old[started], group));
    start_machines(run, group, blueprints);
  };
  for (std::int64_t gone = 0; gone < std::ssize(old); gone += at_once) {
    start_up_to(gone + surge);
    const auto rest = std::span(old).subspan(gone);
    const auto batch = names_of(rest.first(std::min<std::size_t>(at_once, rest.size())));
    const bool cordons_all = rollover.surges_by_zone && gone == 0;
    for (const std::string& node : cordons_all ? names_of(old) : batch) cordon(run, node, true);
    if (!empty_nodes(run, batch, rollover.patience)) return false;
    retire(run, batch);
    for (std::size_t count = 0; count < batch.size(); ++count) count_one();
  }
  start_up_to(std::ssize(old));
  run.drained = run.cluster.now();
  return true;
}

}  // namespace

std::optional<Rollover> rollover_of(const WhatIf& question) {
  const WhatIf::Upgrade& flags = question.upgrade;
  if (flags.preset.empty() && flags.surge.empty() && flags.max_unavailable.empty()) return std::nullopt;
  Rollover rollover = flags.preset.empty() ? Rollover() : preset_named(flags.preset);
  if (!flags.surge.empty()) {
    rollover.surge = nodes_or_percent("--surge", flags.surge);
    rollover.surges_by_zone = false;
  }
  if (!flags.max_unavailable.empty())
    rollover.max_unavailable = nodes_or_percent("--max-unavailable", flags.max_unavailable);
  if (number_or_percent(rollover.surge, 100, Rounding::Up) +
          number_or_percent(rollover.max_unavailable, 100, Rounding::Up) ==
      0)
    throw Misworded("--surge and --max-unavailable may not both be 0");
  if (const auto timeout = drain_timeout_of(question)) rollover.patience.timeout = timeout;
  return rollover;
}

void replace_machines(Run& run, const std::vector<std::string>& nodes, const Rollover& rollover,
                      const std::function<void()>& count_one) {
  const NodeGroups groups = run.cluster.node_groups();
  const std::set chosen(nodes.begin(), nodes.end());
  for (const NodeGroup& group : groups.all) {
    std::vector<Ptr<Node>> old = group.nodes;
    std::erase_if(old, [&](const Ptr<Node>& node) { return !chosen.contains(node->name); });
    if (!old.empty() && !roll_group(run, group, old, rollover, count_one)) return;
  }
}

std::vector<std::string> notes_on_replacing(const std::vector<std::string>& nodes, const Cluster& cluster) {
  if (nodes.empty()) return {};
  const NodeGroups groups = cluster.node_groups();
  std::set<std::string> lost;
  for (const std::string& name : nodes) {
    const Node& node = *cluster.objects().find<Node>("", name);
    const Node& successor = *successor_of(node, *groups.group_of(name)).node;
    for (const Member& label : node.labels.members()) {
      if (!successor.labels.has(label.key)) lost.insert(label.key + "=" + label.value.text());
    }
  }
  if (lost.empty()) return {};
  return {tr("New machines lack the labels {}, which only some nodes of their group have.",
             join_some(std::vector(lost.begin(), lost.end()), 5))};
}

void start_machines(Run& run, NodeGroup group, const std::vector<Blueprint>& blueprints) {
  // No autoscaler has a say in these.
  group.has_known_bounds = true;
  Time joined = run.cluster.now();
  for (const Blueprint& blueprint : blueprints)
    joined = run.cluster.node_autoscaler().order(run.cluster.world(), group, blueprint);
  run.cluster.advance_to(joined);
}

void retire(Run& run, const std::vector<std::string>& nodes) {
  Registry& api = run.cluster.api();
  for (const std::string& name : nodes) {
    const auto node = run.cluster.objects().find<Node>("", name);
    if (!node) continue;
    run.lose_machine(name);
    api.remove(*node);
  }
  run.cluster.react();
}

}  // namespace berth::forecast
