#include "advice/what_if/losses.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/node_groups/groups.hpp"
#include "scheduler/plugins/claims.hpp"

namespace berth::forecast {
namespace {

/// The nodes that run one part of the control plane.
struct Members {
  void add(const std::string& node, const Machines& lost) {
    ++all;
    if (!lost.contains(node)) ++left;
  }

  std::int64_t all = 0;
  std::int64_t left = 0;
};

bool has_role(const Node& node, std::string_view role) {
  return node.labels.has(fmt::format("node-role.kubernetes.io/{}", role));
}

bool is_part_of_control_plane(const Pod& pod) {
  return pod.is_mirror() && pod.ns == "kube-system" && pod.labels.has("component");
}

/// A member that is down already counts towards the size of the quorum, but not towards what is left.
std::map<std::string, Members> members_of_control_plane(const Machines& lost, const ObjectSet& objects) {
  Machines down = lost;
  for (const auto& node : objects.list<Node>()) {
    if (!node->ready()) down.insert(node->name);
  }
  std::map<std::string, Members> parts;
  for (const auto& pod : objects.list<Pod>("kube-system")) {
    if (!is_part_of_control_plane(*pod)) continue;
    Members& members = parts[pod->labels["component"].text()];
    ++members.all;
    if (pod->ready && !down.contains(pod->node_name)) ++members.left;
  }
  // k3s and its like run the control plane with no pods, and a dump may leave the pods out.
  std::map<std::string, Members> by_role;
  for (const auto& node : objects.list<Node>()) {
    if (is_control_plane(*node)) by_role["kube-apiserver"].add(node->name, down);
    if (has_role(*node, "etcd")) by_role["etcd"].add(node->name, down);
  }
  parts.merge(by_role);
  return parts;
}

bool has_quorum(const Members& members) { return members.left > members.all / 2; }

}  // namespace

std::vector<Loss> lost_volumes(const Machines& lost, const Baseline& baseline) {
  const Cluster& alone = baseline.left_alone();
  std::map<std::string, Loss> losses;
  const auto lose = [&](const Volume& volume, const std::string& node) {
    losses.try_emplace(volume.name,
                       Loss{volume.title(), tr("its data is on the disk of {}", node), Loss::Of::Volume});
  };
  for (const std::string& machine : lost) {
    for (const auto& volume : baseline.local_volumes_on(machine)) lose(*volume, machine);
    // A hostPath names no node, so its data is wherever its pods ran.
    for (const auto& pod : alone.store().pods_on(machine)) {
      for (const auto& claim : claims_of(*pod, alone.objects())) {
        const auto volume = volume_of(*claim, alone.objects());
        if (volume && volume->is_on_a_host() && !(claim->owner && claim->owner->kind == Kind::Pod))
          lose(*volume, machine);
      }
    }
  }
  return map_to(losses, [](const auto& entry) { return entry.second; });
}

std::vector<Loss> lost_control_plane(const Machines& lost, const Baseline& baseline, gaps::Finder& finder) {
  const Cluster& start = baseline.start;
  const auto runs_a_part = [&](const std::string& machine) {
    const auto node = start.objects().find<Node>("", machine);
    return is_control_plane(*node) || has_role(*node, "etcd") ||
           ranges::any_of(start.store().pods_on(machine),
                          [](const Ptr<Pod>& pod) { return is_part_of_control_plane(*pod); });
  };
  if (ranges::none_of(lost, runs_a_part)) return {};

  auto parts = members_of_control_plane(lost, start.objects());
  const auto loss = [](std::string why) {
    return std::vector{Loss{"the control plane", std::move(why), Loss::Of::ControlPlane}};
  };
  const Members servers = parts["kube-apiserver"];
  const Members etcd = parts["etcd"];
  if (servers.all > 0 && servers.left == 0)
    return loss(tr("no API server is left, so nothing is rescheduled"));
  if (etcd.all > 0 && !has_quorum(etcd))
    return loss(
        tr("etcd has {} of its {} left, which is no quorum", etcd.left, count_of(etcd.all, "member")));
  for (const std::string part : {"kube-controller-manager", "kube-scheduler"}) {
    if (parts[part].all > 0 && parts[part].left == 0)
      return loss(tr("no {} is left, so nothing is rescheduled", part));
  }
  if (etcd.all == 0 && servers.all > 0 && !has_quorum(servers)) {
    finder.count(
        {Gap::Reason::ControlPlane, Gap::Could::Harm,
         tr("Half of the control plane's nodes or more are lost, and the files do not say whether etcd "
            "runs on them."),
         tr("Add the pods of kube-system, or label etcd's nodes node-role.kubernetes.io/etcd.")});
  }
  return {};
}

}  // namespace berth::forecast
