#include "page/cards.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/lists.hpp"
#include "cluster/machines/kubelets.hpp"

namespace berth::page {
namespace {

/// A kubelet's default limit, so that a node shows all its pods.
constexpr std::size_t most_chips = 110;

std::string_view pod_state(const Pod& pod) {
  if (pod.deleted) return "leaving";
  if (pod.finished()) return pod.phase == Phase::Failed ? "failed" : "done";
  return pod.ready ? "running" : "waiting";
}

Value chip(const Pod& pod, const tables::Columns& columns, Time now) {
  return {{"uid", pod.uid},          {"ns", pod.ns},
          {"name", pod.name},        {"workload", workload_name(pod)},
          {"state", pod_state(pod)}, {"status", status_of(columns, pod, now)}};
}

/// Short enough for a card: "1.25" cores, "15.3Gi".
std::string rounded(std::string_view resource, Quantity amount) {
  if (resource == "cpu") return fmt::format("{:.4g}", static_cast<double>(amount.millis()) / 1000);
  const bool is_bytes = resource == "memory" || resource == "ephemeral-storage";
  if (!is_bytes || amount.units() < 1024) return amount.text();
  constexpr std::array units{"Ki", "Mi", "Gi", "Ti", "Pi", "Ei"};
  double count = static_cast<double>(amount.units()) / 1024;
  std::size_t unit = 0;
  for (; count >= 1024; ++unit) count /= 1024;
  return fmt::format("{:g}{}", std::round(count * 10) / 10, units.at(unit));
}

Value share(const std::string& resource, Quantity requested, Quantity allocatable) {
  const long percent =
      percent_of(static_cast<double>(requested.millis()), static_cast<double>(allocatable.millis()));
  return {{"name", resource},
          {"requested", rounded(resource, requested)},
          {"allocatable", rounded(resource, allocatable)},
          {"percent", percent}};
}

/// CPU and memory, and whatever else is asked for or scarce.
Value shares(const Node& node, std::span<const Ptr<Pod>> pods) {
  ResourceList requested;
  std::int64_t count = 0;
  for (const Ptr<Pod>& pod : pods) {
    if (pod->finished()) continue;
    requested += pod->spec->requests;
    ++count;
  }
  if (2 * count >= node.allocatable["pods"].units()) requested.set("pods", Quantity::of_units(count));

  Value all = Value::array();
  for (const auto& [name, amount] : node.allocatable) {
    const bool is_device = is_extended_resource(name) && !amount.is_zero();
    if (name == "cpu" || name == "memory" || is_device || !requested[name].is_zero()) {
      all.push(share(name, requested[name], amount));
    }
  }
  return all;
}

/// A device's attributes and capacities, as "model=large".
std::vector<std::string> facts_of(const Device& device) {
  std::vector<std::string> facts;
  for (const char* part : {"attributes", "capacity"}) {
    for (const auto& [domain, named] : device.facts.as<cel::Map>()->find(part)->as<cel::Map>()->members) {
      for (const auto& [name, value] : named.as<cel::Map>()->members)
        facts.push_back(name + "=" + value.text());
    }
  }
  return facts;
}

Value devices_json(const Node& node, const DeviceIndex& index) {
  return Value::array(map_to(index.offers_on(node), [&](const DeviceIndex::Offer& offer) {
    const Device& device = *offer.device;
    const auto holdings = index.holdings_of(device);
    Value users = Value::array();
    for (const DeviceIndex::Holding& holding : holdings) {
      for (const std::string& user : holding.claim->users)
        users.push(subject_json("Pod", holding.claim->ns, user));
    }
    return Value{{"name", device.name},
                 {"driver", offer.slice->driver},
                 {"held", !holdings.empty()},
                 {"users", users},
                 {"taints", Value::array_of(map_to(device.taints, &Taint::text))},
                 {"facts", Value::array_of(facts_of(device))}};
  }));
}

Value machine_json(const std::optional<MachineState>& machine) {
  return machine ? Value{{"runs", machine->kubelet_runs}, {"connected", machine->connected}} : Value();
}

}  // namespace

Value status_of(const tables::Columns& columns, const Object& object, Time now) {
  const auto status = ranges::find_if(columns, [](const auto& column) { return column.name == "Status"; });
  return status->cell({object, object.json["spec"], object.json["status"], now});
}

std::string workload_name(const Pod& pod) {
  if (!pod.owner || pod.is_mirror()) return pod.name;
  const std::string& owner = pod.owner->name;
  const std::string hash = "-" + pod.labels["pod-template-hash"].text();
  return owner.ends_with(hash) ? owner.substr(0, owner.size() - hash.size()) : owner;
}

std::vector<std::string> troubles_of(const Node& node) {
  std::vector<std::string> types;
  for (const Value& condition : node.json["status"]["conditions"].items()) {
    if (condition["type"].text() != "Ready" && condition["status"].text() == "True")
      types.push_back(condition["type"].text());
  }
  return types;
}

long percent_of(double part, double whole) {
  return std::lround(std::min(100 * part / std::max(whole, 1.0), 999.0));
}

Value subject_json(std::string_view kind, std::string_view ns, std::string_view name) {
  return {{"kind", kind}, {"ns", unless_empty(ns)}, {"name", name}};
}

Value pod_chip(const Cluster& cluster, const Pod& pod) {
  return chip(pod, tables::pod_columns(), cluster.now());
}

Value pod_chips(const Cluster& cluster, std::vector<Ptr<Pod>> pods, const Search& search) {
  const std::size_t count = pods.size();
  if (count > most_chips) {
    sort_by(pods, [&](const Ptr<Pod>& pod) { return !search.finds(*pod); });
    pods.resize(most_chips);
  }
  const tables::Columns columns = tables::pod_columns();
  Value shown = Value::array();
  for (const Ptr<Pod>& pod : pods) {
    Value json = chip(*pod, columns, cluster.now());
    if (search.finds(*pod)) json.set("found", true);
    shown.push(std::move(json));
  }
  return {{"count", count}, {"shown", shown}};
}

Value node_card(Cluster& cluster, const std::string& name, const Search& search) {
  const auto node = cluster.objects().find<Node>("", name);
  const auto pods = cluster.store().pods_on(name);
  std::vector<std::string> labels = label_texts(node ? node->labels : Value());
  std::erase_if(labels,
                [](const std::string& label) { return is_routine_label(label.substr(0, label.find('='))); });
  return {{"name", name},
          {"state", state_of(node.get())},
          {"status", node ? status_of(info(Kind::Node).columns(), *node, cluster.now()) : ""},
          {"machine", machine_json(cluster.kubelets().state(cluster.world(), name))},
          {"troubles", node ? Value::array_of(troubles_of(*node)) : Value::array()},
          {"taints", node ? Value::array_of(map_to(node->taints, &Taint::text)) : Value::array()},
          {"labels", Value::array_of(labels)},
          {"resources", node ? shares(*node, pods) : Value::array()},
          {"devices", node ? devices_json(*node, cluster.devices()) : Value::array()},
          {"found", node && search.finds(*node)},
          {"pods", pod_chips(cluster, pods, search)}};
}

std::string_view state_of(const Node* node) {
  if (node == nullptr) return "deleted";
  if (!node->ready()) return "down";
  return node->unschedulable ? "cordoned" : "ready";
}

std::vector<std::string> label_texts(const Labels& labels) {
  return map_to(labels.members(), [](const Member& label) { return label.key + "=" + label.value.text(); });
}

bool is_routine_label(std::string_view key) {
  const std::string_view domain = key.substr(0, key.find('/'));
  return domain.ends_with("kubernetes.io") || domain.ends_with("k8s.io");
}

}  // namespace berth::page
