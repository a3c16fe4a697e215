#include "api/pod_spec.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"

namespace berth {
namespace {

constexpr std::string_view any_address = "0.0.0.0";

/// The requests of a running container, whose resize the kubelet may not have carried out yet.
ResourceList requests_in_effect(ResourceList wanted, const Value& container_status, const Value& pod_status) {
  if (!container_status.has("resources")) return wanted;
  ResourceList held(container_status["resources"]["requests"]);
  held.raise_to(ResourceList(container_status["allocatedResources"]));
  const Value& pending = pod_status["conditions"].item_with("type", "PodResizePending");
  if (pending["reason"].text() != "Infeasible") held.raise_to(wanted);
  return held;
}

/// The same for a pod's own requests. What the kubelet reports includes the overhead.
ResourceList pod_requests_in_effect(const Value& spec, const Value& status) {
  ResourceList wanted(spec["resources"]["requests"]);
  if (!status.has("resources") && !status.has("allocatedResources")) return wanted;
  const Value reported{{"allocatedResources", status["allocatedResources"]},
                       {"resources", status.has("resources") ? status["resources"] : Value::map()}};
  const ResourceList overhead(spec["overhead"]);
  ResourceList with_overhead = wanted;
  with_overhead += overhead;
  const ResourceList held = requests_in_effect(std::move(with_overhead), reported, status);
  ResourceList in_effect;
  for (const auto& [name, amount] : wanted)
    in_effect.set(name, held.has(name) ? held[name] - overhead[name] : amount);
  return in_effect;
}

void add_container(PodSpec& pod, const Value& json, Container::Role role, const Value& status) {
  Container container{json["name"].text(), json["image"].text(), role,
                      ResourceList(json["resources"]["requests"]), ResourceList(json["resources"]["limits"])};
  if (role != Container::Role::Init) {
    const Value& statuses =
        status[role == Container::Role::Main ? "containerStatuses" : "initContainerStatuses"];
    container.requests =
        requests_in_effect(std::move(container.requests), statuses.item_with("name", container.name), status);
    for (const Value& port : json["ports"].items()) {
      if (port["hostPort"].integer() <= 0) continue;
      pod.host_ports.push_back({port["hostIP"].empty() ? std::string(any_address) : port["hostIP"].text(),
                                port["protocol"].empty() ? "TCP" : port["protocol"].text(),
                                static_cast<int>(port["hostPort"].integer()),
                                role == Container::Role::Sidecar});
    }
  }
  const bool may_restart_all =
      !json["restartPolicyRules"].item_with("action", "RestartAllContainers").is_null();
  if (may_restart_all) pod.node_features = {std::string(restart_all_containers)};
  pod.containers.push_back(std::move(container));
}

/// The most that the containers need at one moment. Init containers run one at a time, each beside
/// the sidecars that started before it. Pod-level amounts replace the result.
ResourceList peak(const PodSpec& pod, ResourceList Container::* side, const ResourceList& pod_level,
                  const ResourceList& assumed) {
  ResourceList running;
  ResourceList starting;
  for (const Container& container : pod.containers) {
    ResourceList own = container.*side;
    own.fill_from(assumed);
    if (container.role == Container::Role::Init) {
      own += running;
      starting.raise_to(own);
    } else {
      running += own;
    }
  }
  running.raise_to(starting);
  for (const auto& [name, amount] : pod_level) {
    if (is_pod_level_resource(name)) running.set(name, amount);
  }
  return running;
}

}  // namespace

bool HostPort::collides_with(const HostPort& other) const {
  return port == other.port && protocol == other.protocol &&
         (address == other.address || address == any_address || other.address == any_address);
}

std::string HostPort::text() const {
  return fmt::format("{}{}/{}", address == any_address ? "" : address + ":", port, protocol);
}

std::string_view name_of(Qos qos) {
  constexpr std::array<std::string_view, 3> names{"BestEffort", "Burstable", "Guaranteed"};
  return names[static_cast<int>(qos)];
}

PodSpec::PodSpec(const Value& spec, const std::string& ns, const Value& status)
    : pod_requests(pod_requests_in_effect(spec, status)),
      pod_limits(spec["resources"]["limits"]),
      overhead(spec["overhead"]),
      host_network(spec["hostNetwork"].boolean()),
      node_selector(Selector::equal_to(spec["nodeSelector"])),
      node_affinity(NodeAffinity::from(spec["affinity"]["nodeAffinity"])),
      affinity(PodAffinity::from(spec["affinity"]["podAffinity"], ns)),
      anti_affinity(PodAffinity::from(spec["affinity"]["podAntiAffinity"], ns)),
      spread(map_to(spec["topologySpreadConstraints"].items(), SpreadConstraint::from)),
      tolerations(map_to(spec["tolerations"].items(), Toleration::from)),
      priority(static_cast<std::int32_t>(spec["priority"].integer())),
      may_preempt(spec["preemptionPolicy"].text() != "Never"),
      scheduler_name(spec["schedulerName"].empty() ? "default-scheduler" : spec["schedulerName"].text()),
      gates(map_to(spec["schedulingGates"].items(), [](const Value& gate) { return gate["name"].text(); })) {
  using enum Container::Role;
  for (const Value& json : spec["initContainers"].items()) {
    add_container(*this, json, json["restartPolicy"].text() == "Always" ? Sidecar : Init, status);
  }
  for (const Value& json : spec["containers"].items()) add_container(*this, json, Main, status);
  requests = total_requests();
  for (const Value& volume : spec["volumes"].items()) {
    if (volume.has("image")) volume_images.push_back(volume["image"]["reference"].text());
  }
}

ResourceList PodSpec::total_requests(const ResourceList& assumed) const {
  ResourceList total = peak(*this, &Container::requests, pod_requests, assumed);
  total += overhead;
  return total;
}

ResourceList PodSpec::container_requests(const ResourceList& assumed) const {
  ResourceList total = peak(*this, &Container::requests, {}, assumed);
  total += overhead;
  return total;
}

ResourceList PodSpec::total_limits() const {
  ResourceList total = peak(*this, &Container::limits, pod_limits, {});
  for (const auto& [name, amount] : overhead) {
    // No limit stays no limit.
    if (!total[name].is_zero()) total.set(name, total[name] + amount);
  }
  return total;
}

Qos PodSpec::qos() const {
  bool asks = false;
  bool exact = true;
  const auto weigh = [&](const ResourceList& requested, const ResourceList& limited) {
    for (const std::string_view name : {"cpu", "memory"}) {
      asks = asks || !requested[name].is_zero() || !limited[name].is_zero();
      exact = exact && !limited[name].is_zero() && requested[name] == limited[name];
    }
  };
  if (pod_requests.empty() && pod_limits.empty()) {
    for (const Container& container : containers) weigh(container.requests, container.limits);
  } else {
    weigh(pod_requests, pod_limits);
  }
  if (!asks) return Qos::BestEffort;
  return exact ? Qos::Guaranteed : Qos::Burstable;
}

bool PodSpec::selects(const std::string& node_name, const Labels& node_labels) const {
  return node_selector.matches(node_labels) &&
         (!node_affinity.required || node_affinity.required->matches(node_name, node_labels));
}

}  // namespace berth
