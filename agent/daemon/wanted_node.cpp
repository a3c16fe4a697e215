#include "daemon/wanted_node.hpp"

#include "api/conditions.hpp"
#include "api/features.hpp"
#include "base/lists.hpp"
#include "node/early_warning.hpp"
#include "node/node_status.hpp"
#include "node/taints.hpp"

namespace berth::daemon {
namespace {

constexpr std::string_view own_runtime = "berth://none";
/// With it, an administrator chooses the nodes of a fleet that a warning may close.
constexpr std::string_view effect_label = "berth/taint-effect";

/// The resources whose capacity is that of a reading.
constexpr std::array<std::pair<std::string_view, Signal>, 2> measured{
    {{"memory", Signal::MemoryAvailable}, {"ephemeral-storage", Signal::NodeFsAvailable}}};

/// What an administrator has added stays, and so does the last figure for what cannot be read.
ResourceList capacity_of(const Value& status, const Facts& facts) {
  ResourceList capacity = facts.system.capacity;
  capacity.set("pods", Quantity::of_units(facts.settings.max_pods));
  for (const auto& [name, signal] : measured) {
    if (const auto& reading = facts.readings[signal])
      capacity.set(name, Quantity::of_bytes(reading->capacity));
  }
  capacity.fill_from(ResourceList(status["capacity"]));
  return capacity;
}

ResourceList allocatable_of(const ResourceList& capacity, const Settings& settings) {
  ResourceList kept = settings.reserved;
  for (const Threshold& threshold : EvictionPolicy({.hard = settings.eviction.hard}).thresholds) {
    for (const auto& [name, signal] : measured) {
      if (signal == threshold.signal)
        kept.set(name, kept[name] + Quantity::of_bytes(threshold.amount.of(capacity[name].units())));
    }
  }
  for (const auto& [name, amount] : capacity) {
    if (name.starts_with("hugepages-")) kept.set("memory", kept["memory"] + amount);
  }
  ResourceList allocatable;
  for (const auto& [name, amount] : capacity)
    allocatable.set(name, std::max(amount - kept[name], Quantity()));
  return allocatable;
}

/// A server may spell a quantity in another way, which is no reason to write it again.
void set_resources(Value& status, std::string_view key, const ResourceList& resources) {
  for (const auto& [name, amount] : resources) {
    if (Quantity::from(status[key][name]) != amount) status.edit(key).set(name, amount.text());
  }
}

/// As in a kubelet, an unspecified address only says which family is preferred.
std::string published_ip(const std::string& given, const host::System& system) {
  if (given == "0.0.0.0") return system.ipv4.empty() ? system.ipv6 : system.ipv4;
  if (given == "::") return system.ipv6.empty() ? system.ipv4 : system.ipv6;
  return given;
}

void describe_host(Value& status, const Facts& facts) {
  const ResourceList capacity = capacity_of(status, facts);
  set_resources(status, "capacity", capacity);
  ResourceList allocatable = allocatable_of(capacity, facts.settings);
  if (facts.is_closed) allocatable.set("pods", Quantity());
  set_resources(status, "allocatable", allocatable);

  Value addresses = Value::array();
  for (const std::string& given : facts.settings.node_ips) {
    const std::string ip = published_ip(given, facts.system);
    if (!ip.empty()) addresses.push({{"address", ip}, {"type", "InternalIP"}});
  }
  addresses.push({{"address", facts.settings.node_name}, {"type", "Hostname"}});
  status.set("addresses", addresses);

  Value info = facts.system.info;
  info.set("containerRuntimeVersion", own_runtime);
  info.set("kubeletVersion", Features(versions::unstated).git_version() + "+berth");
  for (const Member& member : info.members()) {
    if (status["nodeInfo"][member.key].text() != member.value.text())
      status.edit("nodeInfo").set(member.key, member.value);
  }
}

bool is_watched(Pressure pressure, const Facts& facts) {
  return ranges::any_of(facts.judgement.findings,
                        [&](const NodeCondition& each) { return each.pressure == pressure; });
}

/// The condition is what marks `out-of-disk` as the agent's, so a condition outlasts its taint.
void drop_unwatched_conditions(Value& status, const Node& node, const Facts& facts) {
  for (const Pressure pressure : {Pressure::OutOfDisk, Pressure::Io, Pressure::Cpu}) {
    const Taint taint =
        own_taints(std::array{NodeCondition{pressure, NodeCondition::State::Pressed}}).front();
    if (!is_watched(pressure, facts) && !has_taint(node.taints, taint))
      remove_condition(status, condition_type(pressure));
  }
}

bool is_ours(const Taint& taint, const Node& node, const Facts& facts) {
  if (facts.settings.beside_kubelet) return is_early_warning(taint);
  if (taint.key == system_taint::out_of_disk && node.condition("OutOfDisk").is_absent()) return false;
  return is_own_taint(taint) ||
         (follows_a_condition(taint) && taint.key != system_taint::network_unavailable);
}

/// The control plane derives taints from the conditions that it sees. So does the agent, or the two would
/// fight.
std::vector<Taint> called_for(const Node& node, const Facts& facts) {
  if (facts.settings.beside_kubelet) {
    const bool asks_for_more = node.json["metadata"]["labels"][effect_label].text() == "NoSchedule";
    return asks_for_more ? early_warning_taints(facts.judgement.findings, Effect::NoSchedule)
                         : pressure_taints(facts);
  }
  std::vector<Taint> taints = taints_for_conditions(node.json["status"]["conditions"]);
  append(taints, own_taints(facts.judgement.findings));
  std::erase_if(taints, [&](const Taint& taint) { return !is_ours(taint, node, facts); });
  if (facts.is_real_cluster) taints.push_back(no_runtime);
  return taints;
}

}  // namespace

bool lacks_no_runtime_taint(const Node& node, const Facts& facts) {
  return !facts.settings.beside_kubelet && facts.is_real_cluster && !has_taint(node.taints, no_runtime);
}

Value registration(const Facts& facts, Time now, std::vector<KubeletEvent>& events) {
  const Settings& settings = facts.settings;
  // None of the agent's passing taints, which a node identity could never lift.
  std::vector<Taint> taints = settings.taints;
  if (facts.is_real_cluster && !has_taint(taints, no_runtime)) taints.push_back(no_runtime);
  Value json{{"apiVersion", "v1"},
             {"kind", "Node"},
             {"metadata", {{"labels", settings.labels}, {"name", settings.node_name}}},
             {"spec", Value{{"taints", unless_empty(Value::array(map_to(taints, &Taint::json)))}}}};
  const Node bare(json);
  const Value labels = missing_labels(bare, facts);
  for (const Member& label : labels.members())
    json.edit("metadata").edit("labels").set(label.key, label.value);
  StatusReport report = wanted_status(bare, facts, now);
  json.set("status", report.status);
  events = std::move(report.events);
  return json;
}

StatusReport wanted_status(const Node& node, const Facts& facts, Time now) {
  Value status = node.json["status"];
  if (facts.settings.beside_kubelet) {
    post_early_warnings(status, facts.judgement.findings, now);
    return {status};
  }
  describe_host(status, facts);
  drop_unwatched_conditions(status, node, facts);
  auto events = post_pressures(status, node.name, facts.judgement.findings, now);
  if (lacks_no_runtime_taint(node, facts)) {
    // A node identity cannot put the taint back, and only this keeps real pods away then.
    set_condition(status,
                  {"Ready", "False", "KubeletNotReady",
                   "this node runs no containers, and needs the taint " + no_runtime.text()},
                  now)
        .set("lastHeartbeatTime", format_time(now));
  } else {
    append(events, post_ready(status, node.name, now));
  }
  return {status, events};
}

bool says_the_same(Value status, Value other) {
  for (Value* each : {&status, &other}) {
    for (Value& condition : each->edit("conditions").edit_items()) condition.erase("lastHeartbeatTime");
  }
  return status == other;
}

std::vector<Taint> pressure_taints(const Facts& facts) {
  const auto& findings = facts.judgement.findings;
  if (facts.settings.beside_kubelet) return early_warning_taints(findings, facts.settings.taint_effect);
  Value status;
  post_pressures(status, facts.settings.node_name, findings, {});
  std::vector<Taint> taints = taints_for_conditions(status["conditions"]);
  append(taints, own_taints(findings));
  return taints;
}

std::vector<Taint> wanted_taints(const Node& node, const Facts& facts, Time now) {
  const std::vector<Taint> wanted = called_for(node, facts);
  std::vector<Taint> taints = node.taints;
  std::erase_if(taints,
                [&](const Taint& taint) { return is_ours(taint, node, facts) && !has_taint(wanted, taint); });
  for (Taint taint : wanted) {
    taint.added = now;
    if (!has_taint(taints, taint)) taints.push_back(taint);
  }
  return taints;
}

Value missing_labels(const Node& node, const Facts& facts) {
  if (facts.settings.beside_kubelet) return {};
  const Value& info = facts.system.info;
  const Value needed{{"beta.kubernetes.io/arch", info["architecture"]},
                     {"beta.kubernetes.io/os", info["operatingSystem"]},
                     {"kubernetes.io/arch", info["architecture"]},
                     {"kubernetes.io/hostname", node.name},
                     {"kubernetes.io/os", info["operatingSystem"]},
                     {"node.kubernetes.io/exclude-from-external-load-balancers",
                      facts.is_real_cluster ? Value("true") : Value()}};
  Value missing;
  for (const Member& label : needed.members()) {
    if (!node.labels.has(label.key)) missing.set(label.key, label.value);
  }
  return missing;
}

std::string foreign_runtime(const Node& node) {
  const Value& info = node.json["status"]["nodeInfo"];
  const std::string& runtime = info["containerRuntimeVersion"].text();
  if (runtime == own_runtime) return "";
  return runtime.empty() ? info["kubeletVersion"].text() : runtime;
}

}  // namespace berth::daemon
