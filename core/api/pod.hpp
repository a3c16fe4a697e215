#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "api/disks.hpp"
#include "api/object.hpp"
#include "api/pod_spec.hpp"
#include "api/workload.hpp"

namespace berth {

enum class Phase : std::uint8_t { Pending, Running, Succeeded, Failed, Unknown };

/// What runs a pod's containers, by the status of the first. `None` is for a pod that reports no containers.
enum class Runtime : std::uint8_t { None, Real, Simulated };
/// How the `containerID` of a simulated container starts.
inline constexpr std::string_view simulated_runtime = "berth://";

struct Pod : Object {
  static constexpr Kind of_kind = Kind::Pod;

  /// A PersistentVolumeClaim that the pod mounts.
  struct ClaimUse {
    std::string name;
    /// Made for this pod, from the template in an `ephemeral` volume.
    bool ephemeral;
  };

  /// An entry of its `resourceClaims`.
  struct DeviceUse {
    std::string name;
    /// Empty for an entry that names a claim.
    std::string template_name;
    /// Empty until one has been made from the template.
    std::string claim_name;
  };

  explicit Pod(Value fields, const Pod* previous = nullptr);

  /// A finished pod holds nothing on its node.
  bool finished() const { return phase == Phase::Succeeded || phase == Phase::Failed; }
  /// Neither finished nor terminating: what a controller counts as a replica.
  bool active() const { return !finished() && !deleted; }
  bool awaits_node() const { return node_name.empty() && active(); }
  /// What replicas have in common: their controller's uid. A bare pod gives its own.
  const std::string& replicas_uid() const { return owner ? owner->uid : uid; }
  /// The API's copy of a static pod, which its kubelet alone manages.
  bool is_mirror() const { return !annotation("kubernetes.io/config.mirror").is_null(); }
  /// Whether it is meant to run for good, under a controller that Berth does not know.
  bool is_kept_by_an_operator() const;
  /// Whether its name was made up for it, so that its replacement need not wait for the name.
  bool has_generated_name() const;
  /// Its JSON without what the cluster gave it, from which the same pod can be created again.
  Value blank_copy() const;
  std::span<const Value> volumes() const { return json["spec"]["volumes"].items(); }

  std::vector<DeviceUse> device_uses() const;
  /// The claim that the scheduler has made for its extended resources, or "".
  const std::string& extended_resource_claim() const {
    return json["status"]["extendedResourceClaimStatus"]["resourceClaimName"].text();
  }
  /// The network disks that its volumes name outright.
  std::vector<Disk> disks() const;
  /// The claims that its `ephemeral` volumes ask for, each under the name that it is to have.
  std::vector<Template> ephemeral_claims() const;
  /// Those of the container that has restarted most.
  std::int64_t restarts() const;
  /// By container, of those that have ended.
  std::vector<std::pair<std::string, std::int64_t>> exit_codes() const;
  bool has_had_an_address() const { return json["status"].has("podIP"); }
  /// What its node has to go on matching, under the extra RequiredDuringExecution.
  std::optional<NodeSelector> lasting_node_affinity() const;

  Ptr<PodSpec> spec;
  /// These two are texts of `json`.
  const std::string& node_name;
  const std::string& nominated_node;
  std::vector<ClaimUse> claims;
  bool claims_devices;
  Phase phase;
  bool ready;
  Runtime runtime;
  std::optional<Time> started;
};

}  // namespace berth
