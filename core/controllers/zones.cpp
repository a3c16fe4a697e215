#include "controllers/zones.hpp"

#include "api/affinity.hpp"
#include "base/lists.hpp"

namespace berth {

std::string Zones::zone_of(const Node& node) {
  const auto either = [&](std::string_view old_key, std::string_view key) {
    return node.labels[node.labels.has(old_key) ? old_key : key].text();
  };
  return either(old_region_label, region_label) + ":" + either(old_zone_label, zone_label);
}

void Zones::count(const Node& node, int change) {
  // A node that does not count still has a zone to wait in.
  Zone& zone = zones_[zone_of(node)];
  if (node.labels.has("node.kubernetes.io/exclude-disruption")) return;
  const int down = node.ready() ? 0 : change;
  zone.nodes += change;
  zone.down += down;
  nodes_ += change;
  down_ += down;
}

void Zones::enqueue(const Node& node) {
  auto& waiting = zones_[zone_of(node)].waiting;
  if (!contains(waiting, node.name)) waiting.push_back(node.name);
}

void Zones::dequeue(const Node& node) { std::erase(zones_[zone_of(node)].waiting, node.name); }

std::optional<Time> Zones::next_turn(const std::string& name) const {
  constexpr int largest_small_zone = 50;
  const Zone& zone = zones_.at(name);
  // A zone that is wholly down has plainly failed, and is emptied at the usual pace.
  const bool is_suspect = zone.down < zone.nodes && zone.down > 2 && zone.down * 100 >= zone.nodes * 55;
  if (zone.waiting.empty() || is_every_node_down() || (is_suspect && zone.nodes <= largest_small_zone))
    return std::nullopt;
  return zone.last_taken ? *zone.last_taken + (is_suspect ? 100s : 10s) : Time();
}

std::string Zones::take(const std::string& name, Time now) {
  Zone& zone = zones_.at(name);
  std::string node = std::move(zone.waiting.front());
  zone.waiting.pop_front();
  zone.last_taken = now;
  return node;
}

}  // namespace berth
