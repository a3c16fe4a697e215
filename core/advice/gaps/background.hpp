#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "api/gap.hpp"
#include "api/storage.hpp"
#include "api/workload.hpp"
#include "cluster/cluster.hpp"
#include "scheduler/scheduler.hpp"

namespace berth::gaps {

/// What a person would say that a pod belongs to: "Deployment default/web", an operator's resource, or the
/// pod itself.
std::string subject_of(const Pod& pod, const ObjectSet& objects);

/// What the input says about a cluster, before anything has happened to it. It works out what it is asked
/// when it is first asked, and all the runs of one question share it.
class Background {
 public:
  explicit Background(const Cluster& cluster);

  /// The pods of the input, neither finished nor terminating, that have this subject or this pod's
  /// controller.
  const std::vector<Ptr<Pod>>& siblings(const Pod& pod, const std::string& subject);
  /// The newest of them that has a node. It shows what admission makes of such a pod. Null if there is none.
  Ptr<Pod> running_sibling(const Pod& pod, const std::string& subject);
  /// The node that Berth finds for a pod of the input, in the cluster as it was given.
  const std::string& node_for(const Pod& pending);

  /// What Berth lacks to try a selector on every device, or "".
  const std::string& lack_for(const DeviceSelector& selector, const ObjectSet& objects);
  bool has_binding_conditions();
  bool shows_a_node_autoscaler();

  /// The gaps of the input that bear on this object.
  std::vector<const Gap*> gaps_on(const std::string& title) const;

  const ObjectSet input;
  const std::map<Key, Value> dumped_templates;
  const Gaps input_gaps;
  const ClusterOptions options;
  const Features features;

 private:
  using PodsByTitle = std::map<std::string, std::vector<Ptr<Pod>>>;

  std::multimap<std::string_view, const Gap*> gaps_by_title_;
  /// By namespace.
  std::map<std::string, PodsByTitle> pods_;
  /// By the pod's id.
  std::map<std::string, std::string> nodes_;
  std::optional<Scheduler> scheduler_;
  /// By the selector's source.
  std::map<std::string, std::string> lacks_;
  std::optional<bool> has_binding_conditions_;
  std::optional<bool> shows_a_node_autoscaler_;
};

}  // namespace berth::gaps
