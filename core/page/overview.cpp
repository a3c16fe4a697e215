#include "page/overview.hpp"

#include <tuple>

#include "base/lists.hpp"
#include "cluster/machines/kubelets.hpp"
#include "page/cards.hpp"

namespace berth::page {
namespace {

/// The cpu and the memory of one node, or of several.
struct Load {
  void add(const Load& other) {
    for (std::size_t at = 0; at < requested.size(); ++at) {
      requested.at(at) += other.requested.at(at);
      allocatable.at(at) += other.allocatable.at(at);
    }
  }
  long cpu() const { return percent_of(requested[0], allocatable[0]); }
  long memory() const { return percent_of(requested[1], allocatable[1]); }

  std::array<double, 2> requested{};
  std::array<double, 2> allocatable{};
};

std::array<double, 2> cpu_and_memory(const ResourceList& amounts) {
  return {static_cast<double>(amounts["cpu"].millis()), static_cast<double>(amounts["memory"].units())};
}

/// How full the fullest part of the machine is.
long pressure_on(const Cluster& cluster, const Node& node) {
  const auto machine = cluster.kubelets().state(cluster.world(), node.name);
  if (!machine) return 0;
  long fullest = 0;
  for (const auto& [used, capacity] : {machine->memory, machine->disk, machine->inodes, machine->processes})
    fullest = std::max(fullest, percent_of(static_cast<double>(used), static_cast<double>(capacity)));
  return fullest;
}

/// `load` gets the node's own.
Value tile_json(const Cluster& cluster, const Node& node, const Value& viewpoint, Load& load) {
  const Value& workload = viewpoint["workload"];
  const std::string& colour = viewpoint["colourBy"].text();
  long pods = 0;
  long level = 0;
  load.allocatable = cpu_and_memory(node.allocatable);
  for (const Ptr<Pod>& pod : cluster.store().pods_on(node.name)) {
    if (pod->finished()) continue;
    load.add({cpu_and_memory(pod->spec->requests)});
    ++pods;
    if (pod->ns == workload["ns"].text() && workload_name(*pod) == workload["name"].text()) ++level;
  }
  if (colour == "pressure") {
    level = pressure_on(cluster, node);
  } else if (colour != "workload") {
    level = std::max(colour == "memory" ? 0 : load.cpu(), colour == "cpu" ? 0 : load.memory());
  }
  return {{"name", node.name},
          {"state", state_of(&node)},
          {"troubles", unless_empty(Value::array_of(troubles_of(node)))},
          {"pods", pods},
          {"level", level}};
}

}  // namespace

Value overview(const Cluster& cluster, const Value& viewpoint, std::string_view group_by,
               const Search& search) {
  auto nodes = cluster.objects().list<Node>();
  // Shorter names first puts node-2 before node-10.
  sort_by(nodes, [&](const Ptr<Node>& node) {
    const Value& value = node->labels[group_by];
    return std::tuple(value.is_null(), std::string_view(value.text()), node->name.size());
  });
  std::vector<Value> groups;
  Load total;
  for (const Ptr<Node>& node : nodes) {
    const Value& value = node->labels[group_by];
    if (groups.empty() || groups.back()["value"] != value) {
      groups.push_back({{"value", value}});
      total = {};
    }
    Load load;
    Value tile = tile_json(cluster, *node, viewpoint, load);
    if (search.leads_to(node->name)) tile.set("found", true);
    total.add(load);
    groups.back().edit("tiles").push(std::move(tile));
    groups.back().set("cpu", total.cpu());
    groups.back().set("memory", total.memory());
  }
  return Value::array(std::move(groups));
}

}  // namespace berth::page
