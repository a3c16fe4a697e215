#include "advice/what_if/chronicle.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/wording.hpp"
#include "cluster/node_groups/node_autoscaler.hpp"

namespace berth::forecast {
namespace {

/// By the reason of a pod's DisruptionTarget condition.
constexpr auto departures = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"EvictionByEvictionAPI", marked("is evicted from {}")},
    {"DeletionByTaintManager", marked("is evicted by a taint from {}")},
    {"TerminationByKubelet", marked("is evicted by the kubelet of {}")},
    {"PreemptionByScheduler", marked("is preempted on {}")},
    {"DeletionByPodGC", marked("is collected from {}")},
});

bool is_turned_down(const Ptr<Pod>& pod) {
  return pod && pod->awaits_node() && pod->condition("PodScheduled").status() == "False";
}

}  // namespace

void Chronicle::observe(const Change& change, const Cluster& cluster) {
  if (change.kind() == Kind::Pod) observe_pod(as<Pod>(change.before), as<Pod>(change.after), cluster);
  if (change.kind() != Kind::Node) return;
  if (change.before) return observe_node(as<Node>(change.before), as<Node>(change.after), cluster.now());
  most_nodes = std::max(most_nodes, cluster.objects().count(Kind::Node));
  observe_arrival(*change.after, cluster.now());
}

void Chronicle::observe_arrival(const Object& node, Time now) {
  const auto asked = parse_time(node.annotation(asked_for_annotation).text());
  if (!asked) return;
  moments.push_back({*asked, "requested", node.title(), node.name,
                     tr("{} starts a machine", node.annotation(started_by_annotation).text())});
  moments.push_back({now, "joined", node.title(), node.name, tr("{} joins", node.name)});
}

void Chronicle::observe_pod(const Ptr<Pod>& before, const Ptr<Pod>& after, const Cluster& cluster) {
  const Pod& pod = after ? *after : *before;
  const auto note = [&](std::string_view event, std::string_view words) {
    moments.push_back(
        {cluster.now(), event, pod.title(), pod.node_name, fmt::format("{} {}", pod.id(), words)});
  };
  if (after && after->awaits_node()) waited.insert(pod);
  if (is_turned_down(after) && !is_turned_down(before)) note("pending", tr("fits on no node"));
  if (pod.node_name.empty()) return;

  if (after && (!before || before->node_name.empty())) {
    placed.push_back(after);
    note("placed", tr("is placed on {}{}", pod.node_name, say_predecessor(pod)));
  }
  if (after && after->ready && after->active() && !(before && before->ready)) note("ready", tr("is ready"));
  if (before && before->deleted && !after) note("gone", tr("has gone from {}", pod.node_name));
  if (!before || !before->active() || (after && after->active())) return;
  if (pod.phase == Phase::Succeeded) return note("finished", tr("finishes on {}", pod.node_name));

  departed.push_back(before);
  if (pod.owner) unreplaced_[pod.owner->uid].push_back(before);
  for (const auto& [reason, words] : departures) {
    if (pod.condition("DisruptionTarget").reason() == reason)
      return note("evicted", fmt::format(fmt::runtime(translated(words)), pod.node_name));
  }
  if (pod.phase != Phase::Failed) return note("deleted", tr("is deleted from {}", pod.node_name));
  note("failed", tr("fails on {} ({})", pod.node_name, pod.json["status"]["reason"].text()));
}

std::string Chronicle::say_predecessor(const Pod& pod) {
  if (!pod.owner) return "";
  auto& waiting = unreplaced_[pod.owner->uid];
  if (waiting.empty()) return "";
  // A StatefulSet's pod comes back under its own name.
  auto found = ranges::find_if(waiting, [&](const Ptr<Pod>& other) { return other->name == pod.name; });
  if (found == waiting.end()) found = waiting.begin();
  const Ptr<Pod> old = *found;
  waiting.erase(found);
  return old->name == pod.name ? tr(", from {}", old->node_name)
                               : tr(", in place of {} from {}", old->name, old->node_name);
}

void Chronicle::observe_node(const Ptr<Node>& before, const Ptr<Node>& after, Time now) {
  const auto note = [&](std::string_view event, std::string_view words) {
    moments.push_back({now, event, before->title(), before->name, fmt::format("{} {}", before->name, words)});
  };
  if (!after) return note("deleted", tr("is deleted"));
  if (after->unschedulable && !before->unschedulable) note("cordoned", tr("is cordoned"));
  if (!after->unschedulable && before->unschedulable) note("uncordoned", tr("is uncordoned"));
  for (const Taint& taint : after->taints) {
    if (taint.key != system_taint::unschedulable && !contains(before->taints, taint))
      note("tainted", tr("gets the taint {}", taint.text()));
  }
}

}  // namespace berth::forecast
