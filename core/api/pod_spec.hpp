#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "api/affinity.hpp"
#include "api/resources.hpp"
#include "api/taints.hpp"

namespace berth {

struct Container {
  /// A sidecar is an init container that keeps running.
  enum class Role : std::uint8_t { Init, Sidecar, Main };

  std::string name;
  std::string image;
  Role role;
  ResourceList requests;
  ResourceList limits;
};

struct HostPort {
  bool collides_with(const HostPort& other) const;
  /// "80/TCP", or "127.0.0.1:80/TCP".
  std::string text() const;

  /// "0.0.0.0" for every address.
  std::string address;
  std::string protocol;
  int port;
  bool belongs_to_sidecar = false;
};

/// What a node declares if its kubelet can restart a whole pod in place.
inline constexpr std::string_view restart_all_containers = "RestartAllContainersOnContainerExits";

enum class Qos : std::uint8_t { BestEffort, Burstable, Guaranteed };

std::string_view name_of(Qos qos);

/// What a pod asks of its node. Versions of a pod share it for as long as it stays the same.
struct PodSpec {
  /// `status` matters only while a resize is under way: the larger of old and new is then held.
  PodSpec(const Value& spec, const std::string& ns, const Value& status = {});

  /// What the pod holds on a node: the most that its containers need at once, or its pod-level
  /// requests, plus overhead. A container takes from `assumed` what it does not request.
  ResourceList total_requests(const ResourceList& assumed = {}) const;
  /// The same, as if there were no pod-level requests.
  ResourceList container_requests(const ResourceList& assumed) const;
  ResourceList total_limits() const;
  Qos qos() const;
  /// Whether a node passes `nodeSelector` and required node affinity.
  bool selects(const std::string& node_name, const Labels& node_labels) const;

  /// Init containers first, in their order.
  std::vector<Container> containers;
  ResourceList pod_requests;
  ResourceList pod_limits;
  ResourceList overhead;
  /// `total_requests()`, worked out once.
  ResourceList requests;
  std::vector<HostPort> host_ports;
  /// The images that it mounts as volumes.
  std::vector<std::string> volume_images;
  /// What its node's kubelet has to declare that it can do.
  std::vector<std::string> node_features;
  bool host_network;

  Selector node_selector;
  NodeAffinity node_affinity;
  PodAffinity affinity;
  PodAffinity anti_affinity;
  std::vector<SpreadConstraint> spread;
  std::vector<Toleration> tolerations;

  std::int32_t priority;
  bool may_preempt;
  std::string scheduler_name;
  std::vector<std::string> gates;
};

}  // namespace berth
