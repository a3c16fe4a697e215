#pragma once

#include <string>
#include <vector>

#include "api/columns/columns.hpp"
#include "cluster/cluster.hpp"
#include "page/search.hpp"

// Pods and nodes as the page draws them. web/protocol.ts names the same shapes.
namespace berth::page {

/// The STATUS of `kubectl get`.
Value status_of(const tables::Columns& columns, const Object& object, Time now);
/// A Deployment's pods go by its name, whichever ReplicaSet they belong to.
std::string workload_name(const Pod& pod);
/// The conditions that tell of trouble.
std::vector<std::string> troubles_of(const Node& node);
/// At most 999.
long percent_of(double part, double whole);

/// A `Subject`.
Value subject_json(std::string_view kind, std::string_view ns, std::string_view name);

/// A `PodChip`.
Value pod_chip(const Cluster& cluster, const Pod& pod);
/// `Pods`: how many there are, and a chip for as many as have room. Those that `search` finds always have.
Value pod_chips(const Cluster& cluster, std::vector<Ptr<Pod>> pods, const Search& search = {});

/// A `NodeCard`. A machine or a pod may have the name of a Node that is not there.
Value node_card(Cluster& cluster, const std::string& name, const Search& search);
/// "ready", "cordoned", "down", or "deleted" for null.
std::string_view state_of(const Node* node);
/// Each as "key=value".
std::vector<std::string> label_texts(const Labels& labels);
/// Whether Kubernetes or a cloud sets this label by itself.
bool is_routine_label(std::string_view key);

}  // namespace berth::page
