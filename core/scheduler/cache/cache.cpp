#include "scheduler/cache/cache.hpp"

#include "api/storage.hpp"
#include "base/hash.hpp"
#include "base/lists.hpp"

namespace berth {
namespace {

bool is_assigned(const Ptr<Pod>& pod) { return pod && !pod->node_name.empty() && !pod->finished(); }

/// Pods that share a spec have the same volumes, but for their tokens.
bool weigh_the_same(const Pod& pod, const Pod& other) {
  return pod.spec == other.spec && pod.deleted.has_value() == other.deleted.has_value() &&
         pod.labels == other.labels && pod.claims.empty();
}

/// For two versions of one pod.
bool counts_the_same(const Pod& before, const Pod& after) {
  return before.uid == after.uid && before.node_name == after.node_name && before.started == after.started &&
         before.spec == after.spec && before.deleted.has_value() == after.deleted.has_value() &&
         before.labels == after.labels;
}

/// Searches from the end, where trials put the pods that they soon take back.
auto place_of(std::vector<PodInfo>& pods_on, const Pod& pod) {
  // A look at its name would be a trip to memory for each pod.
  const auto is_this_version = [&](const PodInfo& each) { return each.pod.get() == &pod; };
  const auto is_namesake = [&](const PodInfo& each) {
    return each.pod->name == pod.name && each.pod->ns == pod.ns;
  };
  auto found = std::find_if(pods_on.rbegin(), pods_on.rend(), is_this_version);
  if (found == pods_on.rend()) found = std::find_if(pods_on.rbegin(), pods_on.rend(), is_namesake);
  return std::prev(found.base());
}

/// Objects lie all over memory, and to wait for each would take longer than to count it.
template <class View>
void for_each_fetched(std::vector<Ptr<View>> objects, const auto& visit) {
  constexpr std::size_t ahead = 8;
  constexpr std::size_t cache_line = 64;
  for (std::size_t at = 0; at < objects.size(); ++at) {
    const auto bytes = std::as_bytes(std::span(objects[std::min(at + ahead, objects.size() - 1)].get(), 1));
    for (std::size_t offset = 0; offset < bytes.size(); offset += cache_line)
      __builtin_prefetch(&bytes[offset]);
    visit(std::exchange(objects[at], nullptr));
  }
}

}  // namespace

Cache::Cache(const ObjectSet& objects, Features features) : features_(features) {
  for (const auto& ns : objects.list(Kind::Namespace)) pod_index.set_namespace_labels(ns->name, ns->labels);
  ids_.reserve(objects.count(Kind::Node));
  for_each_fetched(objects.list<Node>(), [&](const Ptr<Node>& node) { update(nullptr, node); });
  for_each_fetched(objects.list<Pod>(), [&](const Ptr<Pod>& pod) { update(nullptr, pod); });
  for (const Kind kind : {Kind::CSINode, Kind::ResourceSlice, Kind::ResourceClaim}) {
    for (const ObjectPtr& object : objects.list(kind)) update_other(nullptr, object);
  }
}

void Cache::update(const Ptr<Node>& before, const Ptr<Node>& after) {
  const NodeId id = id_for((after ? after : before)->name);
  nodes.set(id, after);
  resources.set_allocatable(id, after ? after->allocatable : ResourceList());
  if (!before || !after || !before->offers_the_same_as(*after)) device_memo.forget(id);
}

void Cache::update_other(const ObjectPtr& before, const ObjectPtr& after) {
  const Kind kind = (after ? after : before)->kind;
  if (kind == Kind::CSINode && after) {
    for (const auto& [driver, limit] : as<CsiNode>(after)->limits)
      lowest_attach_limit_ = std::min(lowest_attach_limit_, limit);
  }
  std::vector<std::string> affected;
  if (kind == Kind::DeviceClass) affected = {DeviceIndex::many_nodes};
  if (kind == Kind::ResourceSlice)
    affected = devices.update(as<ResourceSlice>(before), as<ResourceSlice>(after));
  if (kind == Kind::ResourceClaim)
    affected = devices.update(as<ResourceClaim>(before), as<ResourceClaim>(after));
  for (const std::string& name : affected) {
    if (name == DeviceIndex::many_nodes) device_memo.forget();
    if (const auto node = find(name)) device_memo.forget(*node);
  }
}

bool Cache::is_nominated(const Ptr<Pod>& pod) const {
  if (!pod || !pod->awaits_node() || pod->nominated_node.empty()) return false;
  return pod->spec->gates.empty() || features_.has(Feature::GatedNominations);
}

void Cache::update(const Ptr<Pod>& before, const Ptr<Pod>& after) {
  // Most changes are to a running pod's status.
  if (is_assigned(before) && is_assigned(after) && counts_the_same(*before, *after)) {
    place_of(pods_.own(id_for(before->node_name)), *before)->pod = after;
    return;
  }
  if (is_assigned(before)) latest_ = remove_pod(*before, id_for(before->node_name));
  if (is_nominated(before)) {
    const auto waiting = nominated_.find(id_for(before->nominated_node));
    waiting->second.erase(place_of(waiting->second, *before));
    if (waiting->second.empty()) nominated_.erase(waiting);
  }
  if (is_assigned(after)) add_pod(info_for(after), id_for(after->node_name));
  if (is_nominated(after)) nominated_[id_for(after->nominated_node)].push_back(info_for(after));
}

std::optional<NodeId> Cache::find(const std::string& node_name) const {
  const auto found = ids_.find(node_name);
  if (found == ids_.end() || !nodes.all().has(found->second)) return std::nullopt;
  return found->second;
}

void Cache::add_pod(PodInfo info, NodeId node) {
  pod_index.count(info.load->membership, node, 1);
  resources.charge(info.load->shares, node, 1);
  ++pods_by_priority_[info.importance.priority];
  least_important_[node] = std::min(least_important_[node], info.importance);
  pods_.own(node).push_back(std::move(info));
}

PodInfo Cache::remove_pod(const Pod& pod, NodeId node) {
  const auto place = place_of(pods_.own(node), pod);
  PodInfo info = std::move(*place);
  pods_.own(node).erase(place);
  if (--pods_by_priority_[pod.spec->priority] == 0) pods_by_priority_.erase(pod.spec->priority);
  if (Importance& lowest = least_important_[node]; lowest == info.importance) {
    lowest = {};
    for (const PodInfo& other : pods_[node]) lowest = std::min(lowest, other.importance);
  }
  pod_index.count(info.load->membership, node, -1);
  if (resources.is_inexact(node)) {
    resources.clear_requests(node);
    for (const PodInfo& other : pods_[node]) resources.charge(other.load->shares, node, 1);
  } else {
    resources.charge(info.load->shares, node, -1);
  }
  return info;
}

NodeId Cache::id_for(const std::string& node_name) {
  const auto [entry, is_new] = ids_.try_emplace(node_name, static_cast<NodeId>(ids_.size()));
  if (is_new) {
    name_hashes_.push_back(stable_hash(node_name));
    pods_.push_back({});
    least_important_.emplace_back();
    resources.reach(entry->second);
    nodes.set(entry->second, nullptr);
  }
  return entry->second;
}

PodInfo Cache::info_for(const Ptr<Pod>& pod) {
  if (!latest_.pod || !weigh_the_same(*pod, *latest_.pod)) {
    latest_.load = std::make_shared<PodInfo::Load>(
        PodInfo::Load{pod_index.membership_of(*pod), resources.shares_of(*pod->spec, features_)});
  }
  latest_.pod = pod;
  latest_.importance = {pod->spec->priority, -pod->started.value_or(Time::max()).time_since_epoch().count()};
  return latest_;
}

}  // namespace berth
