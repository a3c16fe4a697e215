#include "page/overview.hpp"

#include <tuple>

#include "base/lists.hpp"
#include "cluster/machines/kubelets.hpp"
#include "page/cards.hpp"

namespace berth::page {
namespace {

/// Millicores and bytes. A sum over many nodes may not fit an integer.
struct Amounts {
  static Amounts of(const ResourceList& list) {
    return {static_cast<double>(list["cpu"].millis()), static_cast<double>(list["memory"].units())};
  }
  void add(const Amounts& other) {
    cpu += other.cpu;
    memory += other.memory;
  }

  double cpu = 0;
  double memory = 0;
};

/// Of one node, or of several.
struct Load {
  void add(const Load& other) {
    requested.add(other.requested);
    allocatable.add(other.allocatable);
  }
  long cpu() const { return percent_of(requested.cpu, allocatable.cpu); }
  long memory() const { return percent_of(requested.memory, allocatable.memory); }

  Amounts requested;
  Amounts allocatable;
};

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
  long pods_of_workload = 0;
  load.allocatable = Amounts::of(node.allocatable);
  for (const Ptr<Pod>& pod : cluster.store().pods_on(node.name)) {
    if (pod->finished()) continue;
    load.requested.add(Amounts::of(pod->spec->requests));
    ++pods;
    if (pod->ns == workload["ns"].text() && workload_name(*pod) == workload["name"].text())
      ++pods_of_workload;
  }
  const auto level = [&] {
    if (colour == "workload") return pods_of_workload;
    if (colour == "pressure") return pressure_on(cluster, node);
    return std::max(colour == "memory" ? 0 : load.cpu(), colour == "cpu" ? 0 : load.memory());
  };
  return {{"name", node.name},
          {"state", state_of(&node)},
          {"troubles", unless_empty(Value::array_of(troubles_of(node)))},
          {"pods", pods},
          {"level", level()}};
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
