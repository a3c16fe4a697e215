// What `explain` and `schedule` do with a cluster whose clock is stopped.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "advice/findings/scope.hpp"
#include "cluster/cluster.hpp"

namespace berth {

/// A pod as it was before the scheduler's decision on it.
struct Attempt {
  Ptr<Pod> pod;
  Decision decision;
};

/// The cluster that the files describe, at the moment that they describe.
Cluster stopped_cluster(const Loaded& files, ClusterOptions options);

/// Why the API server would not let each of the pending pods that a person wrote be created, if it would not.
std::map<Key, std::string> refusals_of_written_pods(const Loaded& files, const Cluster& cluster);

/// As `find_pod`, but the pod may be one that a workload has yet to make. No more happens than it takes to
/// get it: other pods are placed only for a StatefulSet's later ordinal.
Ptr<Pod> await_pod(Cluster& cluster, const std::string& path, const std::string& ns);

/// Places every pod that can be placed, with those that the workloads make on the way. Returns the last
/// decision on each, in the order made, and those that found no node last. A pod that preempted keeps its
/// victims. `on_decision` is called after each.
std::vector<Attempt> place_all(Cluster& cluster, const std::function<void()>& on_decision = {});

/// Lets the workloads make their pods, and those that find a node become ready, so that budgets count them.
void run_workloads(Cluster& cluster);

/// The title of a key in `World::refusals`, or "" if it no longer wants any pod.
std::string title_of_refused(const Key& key, const World& world);
std::string say_refused_pod(const Key& pod, const std::string& cause);
std::string say_refused_pods(const std::string& workload, const std::string& cause);
/// No scheduler sees the pods of a template that has a `nodeName`, so only their kubelet can say no.
std::optional<std::string> say_why_its_node_refuses(const Workload& workload, const Cluster& original);
/// One sentence for each workload whose pods the API server refuses, or whose template names a node that
/// would not run them.
std::vector<std::string> refusals_in(const Cluster& cluster, const Scope& scope = {});
/// One for each workload that, for a reason of its own, has not made all its pods.
std::vector<std::string> notes_on_missing_pods(const Cluster& cluster);

}  // namespace berth
