#include "scheduler/state/placement.hpp"

#include "api/hash.hpp"
#include "api/lists.hpp"

namespace berth {
namespace {

bool is_resident(const Ptr<Pod>& pod) { return pod && !pod->node_name.empty() && !pod->finished(); }

bool is_nominee(const Ptr<Pod>& pod) { return pod && pod->awaits_node() && !pod->nominated_node.empty(); }

/// Pods that share a spec have the same volumes, but for their tokens.
bool weigh_the_same(const Pod& pod, const Pod& other) {
  return pod.spec == other.spec && pod.deleted.has_value() == other.deleted.has_value() &&
         pod.labels == other.labels && pod.claims.empty();
}

/// Searches from the end, where trials put the pods that they soon take back.
auto place_of(std::vector<Resident>& residents, const Pod& pod) {
  const auto is_it = [&](const Resident& each) {
    return each.pod->name == pod.name && each.pod->ns == pod.ns;
  };
  return std::prev(std::find_if(residents.rbegin(), residents.rend(), is_it).base());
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

Placement::Placement(const ObjectSet& objects) {
  for (const auto& ns : objects.list(Kind::Namespace)) census.set_namespace_labels(ns->name, ns->labels);
  ids_.reserve(objects.count(Kind::Node));
  for_each_fetched(objects.list<Node>(), [&](const Ptr<Node>& node) { update(nullptr, node); });
  for_each_fetched(objects.list<Pod>(), [&](const Ptr<Pod>& pod) { update(nullptr, pod); });
}

void Placement::update(const Ptr<Node>& before, const Ptr<Node>& after) {
  const NodeId id = id_for((after ? after : before)->name);
  nodes.set(id, after);
  after ? ledger.set_allocatable(id, after->allocatable) : ledger.set_allocatable(id, {});
}

void Placement::update(const Ptr<Pod>& before, const Ptr<Pod>& after) {
  if (is_resident(before)) latest_ = unseat(*before, id_for(before->node_name));
  if (is_nominee(before)) {
    const auto waiting = nominees_.find(id_for(before->nominated_node));
    waiting->second.erase(place_of(waiting->second, *before));
    if (waiting->second.empty()) nominees_.erase(waiting);
  }
  if (is_resident(after)) seat(resident_for(after), id_for(after->node_name));
  if (is_nominee(after)) nominees_[id_for(after->nominated_node)].push_back(resident_for(after));
}

std::optional<NodeId> Placement::find(const std::string& node_name) const {
  const auto found = ids_.find(node_name);
  if (found == ids_.end() || !nodes.all().has(found->second)) return std::nullopt;
  return found->second;
}

void Placement::seat(Resident resident, NodeId node) {
  census.count(resident.load->ticket, node, 1);
  ledger.charge(resident.load->shares, node, 1);
  ++pods_by_priority_[resident.standing.priority];
  lowest_standings_[node] = std::min(lowest_standings_[node], resident.standing);
  residents_[node].push_back(std::move(resident));
}

Resident Placement::unseat(const Pod& pod, NodeId node) {
  const auto place = place_of(residents_[node], pod);
  Resident resident = std::move(*place);
  residents_[node].erase(place);
  if (--pods_by_priority_[pod.spec->priority] == 0) pods_by_priority_.erase(pod.spec->priority);
  if (Standing& lowest = lowest_standings_[node]; lowest == resident.standing) {
    lowest = {};
    for (const Resident& other : residents_[node]) lowest = std::min(lowest, other.standing);
  }
  census.count(resident.load->ticket, node, -1);
  if (ledger.is_inexact(node)) {
    ledger.clear_requests(node);
    for (const Resident& other : residents_[node]) ledger.charge(other.load->shares, node, 1);
  } else {
    ledger.charge(resident.load->shares, node, -1);
  }
  return resident;
}

NodeId Placement::id_for(const std::string& node_name) {
  const auto [entry, is_new] = ids_.try_emplace(node_name, static_cast<NodeId>(ids_.size()));
  if (is_new) {
    name_hashes_.push_back(stable_hash(node_name));
    residents_.emplace_back();
    lowest_standings_.emplace_back();
    ledger.reach(entry->second);
    nodes.set(entry->second, nullptr);
  }
  return entry->second;
}

Resident Placement::resident_for(const Ptr<Pod>& pod) {
  if (!latest_.pod || !weigh_the_same(*pod, *latest_.pod)) {
    latest_.load =
        std::make_shared<Resident::Load>(Resident::Load{census.enrol(*pod), ledger.shares_of(*pod->spec)});
  }
  latest_.pod = pod;
  latest_.standing = {pod->spec->priority, -pod->started.value_or(Time::max()).time_since_epoch().count()};
  return latest_;
}

}  // namespace berth
