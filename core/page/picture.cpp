#include "page/picture.hpp"

#include <map>
#include <set>

#include "base/lists.hpp"
#include "cluster/machines/kubelets.hpp"
#include "page/cards.hpp"
#include "page/overview.hpp"

namespace berth::page {
namespace {

constexpr std::int64_t page_size = 24;
constexpr std::size_t most_label_keys = 200;

/// Nodes by name, with null for one that is gone but still has a machine or pods.
using Places = std::map<std::string, Ptr<Node>>;

Places places_of(const Cluster& cluster, std::span<const Ptr<Pod>> pods) {
  Places places;
  for (const Ptr<Node>& node : cluster.objects().list<Node>())
    places.emplace_hint(places.end(), node->name, node);
  for (const std::string& machine : cluster.kubelets().machines()) places.try_emplace(machine);
  // A pod that names a missing node never gets to run, so the others need no look.
  for (const Ptr<Pod>& pod : pods) {
    if (pod->phase == Phase::Pending && !pod->node_name.empty()) places.try_emplace(pod->node_name);
  }
  return places;
}

std::vector<std::string> label_keys(const Places& places) {
  std::set<std::string_view> keys;
  for (const auto& [name, node] : places) {
    if (!node || keys.size() >= most_label_keys) continue;
    for (const Member& label : node->labels.members()) keys.insert(label.key);
  }
  return {keys.begin(), keys.end()};
}

/// Names by their value of a label. Those that lack it come last.
using Groups = std::map<std::pair<bool, std::string>, std::vector<std::string>>;

Value groups_json(Cluster& cluster, const Groups& groups, std::int64_t first, const Search& search) {
  Value all = Value::array();
  std::int64_t at = 0;
  for (const auto& [key, names] : groups) {
    Value cards = Value::array();
    for (const std::string& name : names) {
      if (at >= first && at < first + page_size) cards.push(node_card(cluster, name, search));
      ++at;
    }
    if (!cards.empty())
      all.push({{"value", key.first ? Value() : key.second}, {"size", names.size()}, {"nodes", cards}});
  }
  return all;
}

}  // namespace

Value picture(Cluster& cluster, const Value& viewpoint, const Search& search,
              const std::map<std::string, Labels>& deleted_nodes) {
  const auto pods = cluster.objects().list<Pod>();
  auto pending = pods;
  std::erase_if(pending, [](const Ptr<Pod>& pod) { return !pod->node_name.empty() || pod->finished(); });
  const Places places = places_of(cluster, pods);
  const std::vector<std::string> keys = label_keys(places);
  const std::string_view asked =
      viewpoint.has("groupBy") ? std::string_view(viewpoint["groupBy"].text()) : zone_label;
  const std::string_view group_by = contains(keys, asked) ? asked : "";

  Groups groups;
  std::int64_t found = 0;
  for (const auto& [name, node] : places) {
    if (!search.is_blank() && !search.leads_to(name)) continue;
    Value value = node ? node->labels[group_by] : Value();
    // A machine whose Node was deleted still stands where it stood.
    if (!node && deleted_nodes.contains(name) && cluster.kubelets().state(cluster.world(), name))
      value = deleted_nodes.at(name)[group_by];
    groups[{value.is_null(), value.text()}].push_back(name);
    ++found;
  }
  const std::int64_t pages = std::max<std::int64_t>(1, (found + page_size - 1) / page_size);
  const auto shown = std::clamp<std::int64_t>(viewpoint["page"].integer(), 0, pages - 1);
  const std::int64_t node_count = cluster.objects().count(Kind::Node);
  const bool has_tiles = viewpoint["overview"].boolean() && node_count > page_size;
  return {{"nodeCount", node_count},
          {"podCount", pods.size()},
          {"labelKeys", Value::array_of(keys)},
          {"groupBy", group_by},
          {"found", found},
          {"page", shown},
          {"pages", pages},
          {"groups", has_tiles ? Value::array() : groups_json(cluster, groups, shown * page_size, search)},
          {"overview", has_tiles ? overview(cluster, viewpoint, group_by, search) : Value()},
          {"hits", search.json(cluster)},
          {"pending", pod_chips(cluster, std::move(pending), search)}};
}

}  // namespace berth::page
