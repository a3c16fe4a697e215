#include "cluster/machines/node_reports.hpp"

#include "base/lists.hpp"
#include "node/node_status.hpp"

namespace berth {
namespace {

/// Only the taints of conditions that are being reported are the kubelet's to take away.
void set_own_taints(Value& json, const Node& node, std::span<const NodeCondition> findings, Time now) {
  auto all_pressed = map_to(findings, [](const NodeCondition& each) {
    return NodeCondition{each.pressure, NodeCondition::State::Pressed};
  });
  const std::vector<Taint> wanted = own_taints(findings);
  for (Taint taint : own_taints(all_pressed)) {
    const auto is_it = [&](const Taint& other) {
      return other.key == taint.key && other.effect == taint.effect;
    };
    const bool is_wanted = ranges::any_of(wanted, is_it);
    if (is_wanted == ranges::any_of(node.taints, is_it)) continue;
    auto& taints = json.edit("spec").edit("taints").edit_items();
    std::erase_if(taints, [&](const Value& each) { return is_it(Taint::from(each)); });
    taint.added = now;
    if (is_wanted) taints.push_back(taint.json());
    if (taints.empty()) json.edit("spec").erase("taints");
  }
}

}  // namespace

void record_events(World& world, const Object& about, std::vector<KubeletEvent> events) {
  for (KubeletEvent& event : events) {
    world.record(about, {event.is_warning ? Event::Type::Warning : Event::Type::Normal, event.reason,
                         std::move(event.message), "kubelet", std::move(event.field_path)});
  }
}

std::vector<KubeletEvent> report_status(World& world, const Node& node, Value json,
                                        std::span<const NodeCondition> findings, bool is_ready) {
  auto events = post_pressures(json.edit("status"), node.name, findings, world.now());
  if (is_ready) append(events, post_ready(json.edit("status"), node.name, world.now()));
  set_own_taints(json, node, findings, world.now());
  world.api.write(node, std::move(json));
  return events;
}

void renew_lease(World& world, const Node& node, Duration fresh_for) {
  const ObjectPtr lease = world.objects().find(Kind::Lease, node_lease_namespace, node.name);
  const auto renewed = lease ? parse_time(lease->json["spec"]["renewTime"].text()) : std::nullopt;
  if (renewed && world.now() - *renewed < fresh_for) return;

  Value json = lease ? lease->json
                     : Value{{"apiVersion", info(Kind::Lease).api_version},
                             {"kind", "Lease"},
                             {"metadata",
                              {{"creationTimestamp", format_time(world.now())},
                               {"name", node.name},
                               {"namespace", node_lease_namespace},
                               {"uid", world.api.new_uid(Kind::Lease, node_lease_namespace, node.name)}}}};
  const Value owner{{"apiVersion", "v1"}, {"kind", "Node"}, {"name", node.name}, {"uid", node.uid}};
  json.edit("metadata").set("ownerReferences", Value::array({owner}));
  json.set("spec", lease_spec(node.name, world.now()));
  // Always a new version, even at the same instant: the lifecycle controller counts from the last change.
  world.api.store.put(Kind::Lease, std::move(json));
}

}  // namespace berth
