#include "cluster/machines/kubelets.hpp"

#include <fmt/core.h>

#include "api/autoscaler_signs.hpp"
#include "api/conditions.hpp"
#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"
#include "cluster/machines/node_reports.hpp"
#include "node/eviction_order.hpp"
#include "node/node_status.hpp"

namespace berth {
namespace {

Key node_key(const std::string& name) { return {Kind::Node, "", name}; }

PodHost host_for(const World& world, Machine& machine, const Pod& pod) {
  return {machine.ip,
          [&] { return machine.new_pod_ip([&] { return world.api.store.pods_on(pod.node_name); }); }};
}

void configure(World& world, Machine& machine, const Node& node) {
  try {
    machine.gauges.configure(node);
  } catch (const Error& error) {
    const Problem& problem = error.problems.front();
    record_events(
        world, node,
        {{true, "InvalidAnnotation",
          fmt::format("The thresholds stay as they were: berth/{}: {}", problem.path, problem.cause)}});
  }
}

}  // namespace

Kubelets::Kubelets(bool simulates_new_nodes, Features features, Time dumped)
    : simulates_new_nodes_(simulates_new_nodes), features_(features), life_(dumped) {}

void Kubelets::observe(const World& world, const Change& change) {
  for (const Key& key : attachments_.observe(world, change)) {
    const auto pod = world.find<Pod>(key);
    if (pod && pod->phase == Phase::Pending) queue.add(key);
  }
  if (change.kind() == Kind::Node) observe_node(change);
  if (change.kind() == Kind::Pod) observe_pod(world, change);
}

void Kubelets::observe_node(const Change& change) {
  const std::string& name = change.object().name;
  const auto ends_the_machine = [](const Taint& taint) { return taint.key == to_be_deleted_taint; };
  if (!change.after && ranges::any_of(as<Node>(change.before)->taints, ends_the_machine))
    retired_.insert(name);
  if (simulates_new_nodes_ || machines_.contains(name)) queue.add(node_key(name));
}

void Kubelets::observe_pod(const World& world, const Change& change) {
  const auto& pod = static_cast<const Pod&>(change.object());
  // Nearly all of a dump's pods.
  if (!change.before && PodLife::is_at_rest(pod) && !states_its_usage(pod)) return;
  if (!machines_.contains(pod.node_name)) return;
  Machine& machine = machines_.at(pod.node_name);
  if (states_its_usage(pod)) machine.gauges.mind_pods();
  if (machine.gauges.are_watched() || states_its_usage(pod)) queue.add(node_key(pod.node_name));
  if (!change.after) {
    queue.cancel(pod);
    machine.marked_unready.erase(pod.uid);
  } else if (!world.heartbeating.contains(pod.node_name)) {
    if (change.before && as<Pod>(change.before)->ready && !pod.ready) machine.marked_unready.insert(pod.uid);
  } else if (change.version <= own_writes_.first || change.version > own_writes_.second) {
    if (PodLife::is_at_rest(pod)) return queue.cancel(pod);
    queue.add(pod);
  }
}

void Kubelets::sync(World& world, const Key& key) {
  if (key.kind == Kind::Node) return sync_node(world, key.name);
  const std::int64_t before = world.api.store.version();
  sync_pod(world, key);
  own_writes_ = {before, world.api.store.version()};
}

void Kubelets::adopt(World& world, const Node& node) {
  const auto stored = world.find<Node>(node);
  if (add_machine(world, *stored, node.uid.empty()).kubelet_runs) world.heartbeating.insert(node.name);
}

Machine& Kubelets::add_machine(World& world, const Node& node, bool gets_labels) {
  Machine& machine = machines_.try_emplace(node.name, node, machines_made_++, features_);
  if (node.condition("Ready").is_absent()) {
    const auto findings = machine.gauges.judge({}, world.now()).findings;
    report_status(world, node, machine.described(gets_labels ? with_kubelet_labels(node.json) : node.json),
                  findings, true);
  }
  return machine;
}

Value Kubelets::running_status(const World& world, const Pod& pod, Time since) {
  return life_.running_status(pod, host_for(world, machine_named(pod.node_name), pod), since);
}

void Kubelets::sync_node(World& world, const std::string& name) {
  auto node = world.find<Node>(node_key(name));
  if (retired_.erase(name) > 0) {
    machines_.erase(name);
    world.heartbeating.erase(name);
  }
  if (!machines_.contains(name)) {
    if (!node) return;
    add_machine(world, *node, true);
    node = world.find<Node>(node_key(name));
  }
  Machine& machine = machines_.at(name);
  const bool can_write = machine.kubelet_runs && machine.connected;
  if (can_write && std::exchange(machine.starting, false)) {
    if (!node)
      node = as<Node>(
          world.api.create(Kind::Node, machine.described(with_kubelet_labels(machine.registration))));
    record_events(world, *node, {{false, "Starting", "Starting kubelet."}});
  }
  if (!can_write || !node) {
    if (world.heartbeating.erase(name) && node) renew_lease(world, *node);
    machine.next_eviction.reset();
    queue.cancel(node_key(name));
    for (const auto& pod : world.api.store.pods_on(name)) queue.cancel(*pod);
    return;
  }
  const bool has_returned = world.heartbeating.insert(name);
  if (has_returned) {
    renew_lease(world, *node);
    for (const auto& pod : world.api.store.pods_on(name)) queue.add(*pod);
  }
  watch_over(world, machine, *node, has_returned);
}

void Kubelets::watch_over(World& world, Machine& machine, const Node& node, bool has_returned) {
  configure(world, machine, node);
  const auto pods =
      machine.gauges.minds_pods() ? world.api.store.pods_on(node.name) : std::vector<Ptr<Pod>>();
  const Judgement judgement = machine.gauges.judge(pods, world.now());
  if (has_returned || contradicts(node.json["status"]["conditions"], judgement.findings) ||
      (!machine.broken && !node.condition_holds("Ready"))) {
    Value json =
        node.condition("Ready").is_absent() ? machine.described(with_kubelet_labels(node.json)) : node.json;
    if (machine.broken && node.condition("Ready").status() != "False") {
      set_condition(json.edit("status"), {"Ready", "False", "KubeletNotReady"}, world.now());
    }
    record_events(world, node,
                  report_status(world, node, std::move(json), judgement.findings, !machine.broken));
  }

  if (judgement.shortage) {
    relieve(world, machine, node, *judgement.shortage, pods);
  } else {
    machine.next_eviction.reset();
  }
  if (machine.next_eviction && (!judgement.review || *machine.next_eviction <= judgement.review->at)) {
    queue.add_at(*machine.next_eviction, node, marked("evicts a pod under pressure"));
  } else if (judgement.review) {
    queue.add_at(judgement.review->at, node, judgement.review->what);
  } else {
    queue.cancel(node);
  }
}

void Kubelets::relieve(World& world, Machine& machine, const Node& node, const Shortage& shortage,
                       PodsOnNode pods) {
  if (machine.next_eviction && world.now() < *machine.next_eviction) return;
  const auto order = eviction_order(pods, info(shortage.threshold.signal).resource);
  if (order.empty()) return machine.next_eviction.reset();
  if (machine.next_eviction) {
    const Pod& victim = *order.front();
    record_events(world, node, {reclaim_event(shortage)});
    carry_out(world, victim, life_.evict(victim, eviction_message(victim, shortage), world.now()));
  }
  machine.next_eviction = world.now() + eviction_interval;
}

void Kubelets::sync_pod(World& world, const Key& key) {
  auto pod = world.find<Pod>(key);
  if (!pod || !world.heartbeating.contains(pod->node_name)) return;
  Machine& machine = machines_.at(pod->node_name);
  const auto node = world.find<Node>(node_key(pod->node_name));
  if (!node || !machine.kubelet_runs || !machine.connected || (machine.broken && !pod->deleted)) return;

  // A hand-written status may have no ContainersReady from which PodLife could tell.
  if (machine.marked_unready.erase(pod->uid) > 0 && pod->phase == Phase::Running &&
      pod->condition("ContainersReady").is_absent()) {
    Value status = pod->json["status"];
    set_condition(status, {"Ready", "True"}, world.now());
    pod = as<Pod>(world.api.write_status(*pod, std::move(status)));
  }
  if (const auto wait = disk_wait_of(world, *pod)) {
    world.record(*pod, wait->event());
    if (!wait->until) return queue.cancel(key);
    return queue.add_at(*wait->until, key, marked("gets its volume from a silent node"));
  }
  const auto rejection =
      awaits_admission(*pod) ? rejection_of(*pod, *node, world.api.store.pods_on(node->name)) : std::nullopt;
  carry_out(world, *pod,
            rejection ? PodLife::reject(*pod, *rejection, world.now())
                      : life_.step(*pod, host_for(world, machine, *pod), world.now()));
}

void Kubelets::carry_out(World& world, const Pod& pod, PodStep step) {
  const ObjectPtr written =
      step.status.is_null() ? nullptr : world.api.write_status(pod, std::move(step.status));
  record_events(world, pod, std::move(step.events));
  if (step.remove) world.api.remove(written ? *written : pod, {.grace_seconds = 0});
  if (!step.wake) return queue.cancel(pod);
  queue.add_at(step.wake->at, pod, step.wake->what);
}

void Kubelets::renew_leases(World& world) {
  for (const std::string& name : world.heartbeating.keys()) {
    if (const auto node = world.find<Node>(node_key(name))) renew_lease(world, *node, lease_renewal_period);
  }
}

Machine& Kubelets::machine_named(const std::string& name) {
  if (!machines_.contains(name)) {
    throw Error(fmt::format("no simulated machine is called \"{}\"", name), Error::Reason::NotFound);
  }
  return machines_.at(name);
}

void Kubelets::start(World& world, const std::string& machine) {
  Machine& host = machine_named(machine);
  if (host.kubelet_runs) return;
  host.kubelet_runs = host.starting = true;
  host.broken = false;
  host.gauges.restart();
  queue.add(node_key(machine));
  for (const auto& pod : world.api.store.pods_on(machine)) queue.add(*pod);
}

void Kubelets::stop(World& /*world*/, const std::string& machine) {
  machine_named(machine).kubelet_runs = false;
  queue.add(node_key(machine));
}

void Kubelets::set_connected(World& /*world*/, const std::string& machine, bool connected) {
  machine_named(machine).connected = connected;
  queue.add(node_key(machine));
}

void Kubelets::fill(World& world, const std::string& machine, Gauge gauge, std::int64_t used) {
  machine_named(machine).gauges.fill(gauge, used, world.api.store.pods_on(machine));
  queue.add(node_key(machine));
}

std::optional<MachineState> Kubelets::state(const World& world, const std::string& machine) const {
  const Machine* found = machines_.find(machine);
  if (!found) return std::nullopt;
  const Machine& host = *found;
  const auto pods = world.api.store.pods_on(machine);
  const auto level = [&](Gauge gauge) { return host.gauges.level(gauge, pods); };
  return MachineState{host.kubelet_runs,  host.connected,       level(Gauge::Memory),
                      level(Gauge::Disk), level(Gauge::Inodes), level(Gauge::Processes)};
}

std::optional<DiskWait> Kubelets::disk_wait_of(const World& world, const Pod& pod) const {
  const bool is_being_created = pod.phase == Phase::Pending && pod.started && !pod.deleted;
  return is_being_created ? attachments_.wait_of(world, pod) : std::nullopt;
}

std::vector<std::string> Kubelets::machines() const { return machines_.keys(); }

}  // namespace berth
