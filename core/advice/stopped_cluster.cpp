#include "advice/stopped_cluster.hpp"

#include <fmt/core.h>

#include <map>

#include "advice/find_pod.hpp"
#include "advice/pending.hpp"
#include "api/intake/gatekeeping.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/machines/instant_kubelets.hpp"
#include "node/admission.hpp"

namespace berth {
namespace {

Ptr<Pod> pod_if_found(const Cluster& cluster, const std::string& path, const std::string& ns) {
  try {
    return find_pod(cluster.store(), path, ns);
  } catch (const Error&) {
    return nullptr;
  }
}

/// Keeps the last word on each pod, of all that the scheduler says.
class Attempts {
 public:
  void add(const Ptr<Pod>& pod, const Decision& decision) {
    if (decision.node.empty()) {
      add_rejection(pod, decision);
    } else if (const auto earlier = preemptions_.find(pod->uid); earlier != preemptions_.end()) {
      placed_[earlier->second].decision.node = decision.node;
    } else {
      placed_.push_back({pod, decision});
    }
  }

  std::vector<Attempt> finish(Cluster& cluster) && {
    std::erase_if(placed_, [](const Attempt& attempt) { return attempt.decision.node.empty(); });
    auto pending = pending_pods(cluster.objects());
    sort_by(pending, [&](const Ptr<Pod>& pod) {
      const auto rejection = rejections_.find(pod->uid);
      return rejection == rejections_.end() ? std::ssize(rejections_) : rejection->second.first_turn;
    });
    sort_with(pending, [](const Ptr<Pod>& pod, const Ptr<Pod>& other) { return goes_before(*pod, *other); });
    for (const auto& pod : pending) {
      const auto rejection = rejections_.find(pod->uid);
      // One that is gated, or another scheduler's, never came out of the queue.
      placed_.push_back(
          {pod, rejection == rejections_.end() ? cluster.decide(*pod) : rejection->second.decision});
    }
    return std::move(placed_);
  }

 private:
  struct Rejected {
    /// How many other pods had been rejected before this one first was.
    std::ptrdiff_t first_turn;
    /// The latest.
    Decision decision;
  };

  void add_rejection(const Ptr<Pod>& pod, const Decision& decision) {
    const auto known = rejections_.try_emplace(pod->uid, Rejected{std::ssize(rejections_), {}}).first;
    known->second.decision = decision;
    if (!decision.preemption || preemptions_.contains(pod->uid)) return;
    // It takes its place in the order now, and its node once its victims have gone.
    preemptions_.emplace(pod->uid, placed_.size());
    placed_.push_back({pod, decision});
  }

  std::vector<Attempt> placed_;
  /// Both by the pod's uid. The first has indexes into `placed_`.
  std::map<std::string, std::size_t> preemptions_;
  std::map<std::string, Rejected> rejections_;
};

}  // namespace

Cluster stopped_cluster(const Loaded& files, ClusterOptions options) {
  options.is_clock_stopped = true;
  Cluster cluster(files, std::move(options));
  cluster.react_up_to(Duty::Accounts);
  return cluster;
}

void run_workloads(Cluster& cluster) {
  cluster.react();
  for (const auto& pod : cluster.objects().list<Pod>()) {
    if (pod->active() && !pod->ready) start_at_once(cluster.world(), *pod);
  }
  cluster.react();
}

std::map<Key, std::string> refusals_of_written_pods(const Loaded& files, const Cluster& cluster) {
  std::vector<Ptr<Pod>> written;
  for (const ObjectPtr& object : files.order) {
    const bool is_unadmitted =
        object->kind == Kind::Pod && object->uid.empty() && as<Pod>(object)->awaits_node();
    if (is_unadmitted && has_gatekeepers(object->ns, cluster.objects()))
      written.push_back(cluster.world().find<Pod>(*object));
  }
  if (written.empty()) return {};
  Cluster without = cluster;
  for (const auto& pod : written) without.api().store.erase(*pod);
  without.react_up_to(Duty::Accounts);

  std::map<Key, std::string> refusals;
  for (const auto& pod : written) {
    try {
      without.api().create(Kind::Pod, pod->blank_copy());
    } catch (const Error& error) {
      refusals.emplace(*pod, error.problems.front().cause);
    }
  }
  return refusals;
}

Ptr<Pod> await_pod(Cluster& cluster, const std::string& path, const std::string& ns) {
  Ptr<Pod> given = pod_if_found(cluster, path, ns);
  const bool is_named_itself = given && given->name == split(path, "/").back();
  if (is_named_itself) return given;
  do {
    cluster.react_up_to(Duty::Pods);
    if (auto pod = pod_if_found(cluster, path, ns)) return pod;
  } while (cluster.give_turn_to(Duty::Placement));
  return find_pod(cluster.store(), path, ns);
}

std::vector<Attempt> place_all(Cluster& cluster, const std::function<void()>& on_decision) {
  Attempts attempts;
  cluster.watch_decisions([&](const Ptr<Pod>& pod, const Decision& decision) {
    attempts.add(pod, decision);
    if (on_decision) on_decision();
  });
  cluster.react();
  cluster.watch_decisions(nullptr);
  return std::move(attempts).finish(cluster);
}

std::string title_of_refused(const Key& key, const World& world) {
  if (const ObjectPtr object = world.find(key))
    return object->condition_holds("Complete") || object->condition_holds("Failed") ? "" : object->title();
  // An operator's resource need not be in the files.
  return key.kind.is_built_in() ? "" : fmt::format("{} {}/{}", info(key.kind).name, key.ns, key.name);
}

std::string say_refused_pod(const Key& pod, const std::string& cause) {
  return fmt::format("Pod {}/{} would be refused: {}", pod.ns, pod.name, cause);
}

std::string say_refused_pods(const std::string& workload, const std::string& cause) {
  return tr("{} cannot make its pods: {}", workload, cause);
}

std::optional<std::string> say_why_its_node_refuses(const Workload& workload, const Cluster& original) {
  if (workload.pod_template()["spec"]["nodeName"].empty()) return std::nullopt;
  Cluster cluster = original;
  for (const auto& pod : pods_under(cluster.store(), workload)) {
    const auto given = cluster.input().find<Pod>(pod->ns, pod->name);
    if (!pod->active() || pod->node_name.empty() || (given && given->uid == pod->uid)) continue;
    const auto node = cluster.objects().find<Node>("", pod->node_name);
    if (!node)
      return tr("{} names the node {}, which is not in the cluster", workload.title(), pod->node_name);
    auto neighbours = cluster.store().pods_on(node->name);
    std::erase(neighbours, pod);
    if (const auto rejection = rejection_of(*pod, *node, neighbours))
      return tr("{} names the node {}, which would refuse its pod ({})", workload.title(), node->name,
                rejection->reason);
    start_at_once(cluster.world(), *pod);
  }
  return std::nullopt;
}

std::vector<std::string> refusals_in(const Cluster& cluster, const Scope& scope) {
  std::vector<std::string> sentences;
  for (const Kind kind :
       {Kind::Deployment, Kind::ReplicaSet, Kind::ReplicationController, Kind::StatefulSet, Kind::Job}) {
    for (const auto& workload : cluster.objects().list<Workload>(kind, scope.ns)) {
      if (workload_of(*workload, cluster.objects()) || !scope.selects(*workload)) continue;
      if (auto sentence = say_why_its_node_refuses(*workload, cluster))
        sentences.push_back(std::move(*sentence));
    }
  }
  for (const auto& [key, refusal] : cluster.world().refusals) {
    if (!scope.ns.empty() && key.ns != scope.ns) continue;
    const ObjectPtr refused = cluster.world().find(key);
    if (refused && !scope.selects_with_related(*refused, cluster.objects())) continue;
    if (const std::string title = title_of_refused(key, cluster.world()); !title.empty())
      sentences.push_back(say_refused_pods(title, refusal.cause));
  }
  return sentences;
}

std::vector<std::string> notes_on_missing_pods(const Cluster& cluster) {
  std::vector<std::string> notes;
  for (const auto& deployment : cluster.objects().list<Deployment>()) {
    if (deployment->paused && deployment->counts.updated < deployment->replicas)
      notes.push_back(tr("{} is paused, so it makes no pod from its template.", deployment->title()));
  }
  for (const auto& set : cluster.objects().list<StatefulSet>()) {
    const std::int64_t missing = set->replicas - set->counts.replicas;
    if (missing <= 0 || set->deleted || cluster.world().refusals.contains(*set)) continue;
    notes.push_back(tr("{} makes {} only once those that it has are ready.", set->title(),
                       count_of(missing, "more pod")));
  }
  return notes;
}

}  // namespace berth
