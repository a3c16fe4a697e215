#include "advice/what_if/run_log.hpp"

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

bool is_placement(const Ptr<Pod>& before, const Ptr<Pod>& after) {
  return after && !after->node_name.empty() && (!before || before->node_name.empty());
}

bool stops_on_its_node(const Ptr<Pod>& before, const Ptr<Pod>& after) {
  return before && before->active() && !(after && after->active()) &&
         !(after ? after : before)->node_name.empty();
}

}  // namespace

void RunLog::observe(const Change& change, const Cluster& cluster) {
  if (change.kind() == Kind::Pod) list_pod(as<Pod>(change.before), as<Pod>(change.after));
  const bool is_arrival = change.kind() == Kind::Node && !change.before;
  if (is_arrival) most_nodes = std::max(most_nodes, cluster.objects().count(Kind::Node));

  if (room_ <= 0) return;
  if (is_arrival) return tell_of_arrival(*change.after, cluster.now());
  if (change.kind() == Kind::Node)
    tell_of_node(as<Node>(change.before), as<Node>(change.after), cluster.now());
  if (change.kind() == Kind::Pod) tell_of_pod(as<Pod>(change.before), as<Pod>(change.after), cluster.now());
}

void RunLog::list_pod(const Ptr<Pod>& before, const Ptr<Pod>& after) {
  const Pod& pod = after ? *after : *before;
  if (after && after->awaits_node()) {
    waiting.insert(pod);
  } else if (before && before->awaits_node()) {
    waiting.erase(pod);
  }
  if (is_placement(before, after)) placed.push_back(after);
  if (stops_on_its_node(before, after) && pod.phase != Phase::Succeeded) departed.push_back(before);
}

void RunLog::tell(Moment moment) {
  if (moment.event != "gone") --room_;
  moments.push_back(std::move(moment));
}

void RunLog::tell_of_arrival(const Object& node, Time now) {
  const auto asked = parse_time(node.annotation(asked_for_annotation).text());
  if (!asked) return;
  tell({*asked, "requested", node.title(), node.name,
        tr("{} starts a machine", node.annotation(started_by_annotation).text())});
  tell({now, "joined", node.title(), node.name, tr("{} joins", node.name)});
}

void RunLog::tell_of_pod(const Ptr<Pod>& before, const Ptr<Pod>& after, Time now) {
  const Pod& pod = after ? *after : *before;
  const auto note = [&](std::string_view event, std::string_view words) {
    tell({now, event, pod.title(), pod.node_name, fmt::format("{} {}", pod.id(), words)});
  };
  if (is_turned_down(after) && !is_turned_down(before)) note("pending", tr("fits on no node"));
  if (pod.node_name.empty()) return;

  if (is_placement(before, after))
    note("placed", tr("is placed on {}{}", pod.node_name, say_predecessor(pod)));
  if (after && after->ready && after->active() && !(before && before->ready)) note("ready", tr("is ready"));
  if (before && before->deleted && !after) note("gone", tr("has gone from {}", pod.node_name));
  if (!stops_on_its_node(before, after)) return;
  if (pod.phase == Phase::Succeeded) return note("finished", tr("finishes on {}", pod.node_name));

  if (pod.owner) unreplaced_[pod.owner->uid].push_back(before);
  for (const auto& [reason, words] : departures) {
    if (pod.condition("DisruptionTarget").reason() == reason)
      return note("evicted", fmt::format(fmt::runtime(translated(words)), pod.node_name));
  }
  if (pod.phase != Phase::Failed) return note("deleted", tr("is deleted from {}", pod.node_name));
  note("failed", tr("fails on {} ({})", pod.node_name, pod.json["status"]["reason"].text()));
}

std::string RunLog::say_predecessor(const Pod& pod) {
  if (!pod.owner) return "";
  auto& unreplaced = unreplaced_[pod.owner->uid];
  if (unreplaced.empty()) return "";
  // A StatefulSet's pod comes back under its own name.
  auto found = ranges::find_if(unreplaced, [&](const Ptr<Pod>& other) { return other->name == pod.name; });
  if (found == unreplaced.end()) found = unreplaced.begin();
  const Ptr<Pod> old = *found;
  unreplaced.erase(found);
  return old->name == pod.name ? tr(", from {}", old->node_name)
                               : tr(", in place of {} from {}", old->name, old->node_name);
}

void RunLog::tell_of_node(const Ptr<Node>& before, const Ptr<Node>& after, Time now) {
  const auto note = [&](std::string_view event, std::string_view words) {
    tell({now, event, before->title(), before->name, fmt::format("{} {}", before->name, words)});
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
