#include <map>

#include "api/lists.hpp"
#include "controllers/ownership.hpp"
#include "controllers/plans/daemon_pods.hpp"
#include "controllers/plans/pod_template.hpp"
#include "controllers/pod_keeper.hpp"
#include "controllers/revisions.hpp"

namespace berth {
namespace {

const std::string& hash_of(const Pod& pod) { return pod.labels[revision_hash_label].text(); }

/// That of the newest pod, unless the set's status says that a rollout has yet to make its first.
std::string presumed_revision(const Workload& set, std::span<const Ptr<Pod>> pods) {
  const Value& status = set.json["status"];
  if (status["currentNumberScheduled"].integer() > 0 && status["updatedNumberScheduled"].integer() == 0)
    return "";
  return pods.empty() || hash_of(*pods.back()).empty() ? "" : set.name + "-" + hash_of(*pods.back());
}

/// One pass over a DaemonSet and the nodes.
class DaemonPass {
 public:
  DaemonPass(World& world, PodKeeper& keeper, const Workload& set, const DaemonPlan& plan)
      : world_(world), keeper_(keeper), set_(set), plan_(plan), availability_(set, world.now()) {
    auto pods = claim_pods(world.api, set);
    sort_by(pods, [](const Ptr<Pod>& pod) { return pod->created.value_or(Time()); });
    const std::string revision = current_revision(world.api, set, presumed_revision(set, pods));
    hash_ = revision.substr(revision.rfind('-') + 1);

    std::unordered_map<std::string_view, std::vector<Ptr<Pod>>> by_node;
    for (const auto& pod : pods) by_node[daemon_node_of(*pod)].push_back(pod);
    for (const auto& node : world.objects().list<Node>()) {
      posts_.push_back({node, plan_.should_start_on(*node), std::move(by_node[node->name])});
      by_node.erase(node->name);
      wanted_ += posts_.back().is_wanted ? 1 : 0;
    }
    // One that is pinned to a node that has gone could never be placed.
    for (const auto& pod : pods) {
      if (pod->awaits_node() && by_node.contains(daemon_node_of(*pod))) keeper.remove(world, set, *pod);
    }
  }

  void run(Agenda& agenda) {
    if (!set_.deleted) {
      bool changed = false;
      for (Post& post : posts_) changed = staff(post) || changed;
      if (!changed && set_.json["spec"]["updateStrategy"]["type"].text() != "OnDelete") roll();
    }
    report(agenda);
  }

 private:
  /// A node, and the set's pods on it, oldest first.
  struct Post {
    Ptr<Node> node;
    bool is_wanted;
    std::vector<Ptr<Pod>> pods;
  };

  /// Returns whether it made or deleted a pod.
  bool staff(const Post& post) {
    if (post.pods.empty()) return post.is_wanted && create(post);
    const bool may_stay = post.is_wanted || plan_.may_stay_on(*post.node);
    bool changed = false;
    std::vector<std::string_view> kept;
    for (const auto& pod : post.pods) {
      if (pod->deleted) continue;
      if (may_stay && !pod->finished() && !contains(kept, hash_of(*pod))) {
        kept.emplace_back(hash_of(*pod));
      } else {
        keeper_.remove(world_, set_, *pod);
        changed = true;
      }
    }
    return changed;
  }

  bool create(const Post& post) {
    return keeper_.create(world_, set_, plan_.pod_for(post.node->name, hash_), wanted_) != nullptr;
  }

  Ptr<Pod> pod_at(const Post& post, bool updated) const {
    const auto found = ranges::find_if(
        post.pods, [&](const Ptr<Pod>& pod) { return !pod->deleted && (hash_of(*pod) == hash_) == updated; });
    return found == post.pods.end() ? nullptr : *found;
  }

  /// With `maxSurge`, a new pod starts beside the old one. Without, the old one goes first.
  void roll() {
    const Value& limits = set_.json["spec"]["updateStrategy"]["rollingUpdate"];
    const std::int64_t surge = number_or_percent(limits["maxSurge"], wanted_, Rounding::Up);
    std::int64_t room =
        surge > 0
            ? surge
            : std::max<std::int64_t>(number_or_percent(limits["maxUnavailable"], wanted_, Rounding::Up), 1);
    const auto replace = [&](const Post& post, const Pod& old) {
      surge > 0 ? void(post.is_wanted && create(post)) : keeper_.remove(world_, set_, old);
    };

    std::vector<const Post*> waiting;
    for (const Post& post : posts_) {
      const auto old = pod_at(post, false);
      const auto updated = pod_at(post, true);
      if (updated && availability_.includes(*updated)) {
        if (old) keeper_.remove(world_, set_, *old);
      } else if (old && !updated && availability_.includes(*old)) {
        waiting.push_back(&post);
      } else if (post.is_wanted || old || updated) {
        // An old pod that is not available is replaced at once: that costs nothing.
        if (old && !updated) replace(post, *old);
        if (surge == 0 || old) --room;
      }
    }
    for (std::size_t at = 0; at < waiting.size() && room > 0; ++at, --room)
      replace(*waiting[at], *pod_at(*waiting[at], false));
  }

  void report(Agenda& agenda) {
    std::int64_t scheduled = 0;
    std::int64_t misplaced = 0;
    std::int64_t updated = 0;
    for (const Post& post : posts_) {
      if (post.pods.empty()) continue;
      ++(post.is_wanted ? scheduled : misplaced);
      if (!post.is_wanted) continue;
      availability_.count(*post.pods.front());
      updated += hash_of(*post.pods.front()) == hash_ ? 1 : 0;
    }
    availability_.set_timer(agenda, set_);
    Value status = set_.json["status"];
    status.set("desiredNumberScheduled", wanted_);
    status.set("currentNumberScheduled", scheduled);
    status.set("numberMisscheduled", misplaced);
    status.set("numberReady", availability_.ready);
    set_count(status, "numberAvailable", availability_.available);
    set_count(status, "numberUnavailable", wanted_ - availability_.available);
    set_count(status, "updatedNumberScheduled", updated);
    set_count(status, "observedGeneration", set_.json["metadata"]["generation"].integer());
    keeper_.report(world_, set_, std::move(status));
  }

  World& world_;
  PodKeeper& keeper_;
  const Workload& set_;
  const DaemonPlan& plan_;
  Availability availability_;
  std::string hash_;
  std::vector<Post> posts_;
  std::int64_t wanted_ = 0;
};

class DaemonSetController final : public Clonable<DaemonSetController> {
 public:
  void observe(const World& world, const Change& change) override {
    keeper_.observe(world, change, agenda);
    if (!changes_a_nodes_offer(change)) return;
    const auto before = as<Node>(change.before);
    const auto after = as<Node>(change.after);
    for (const auto& [key, plan] : plans_) {
      if (!before || !after || plan->should_start_on(*before) != plan->should_start_on(*after) ||
          plan->may_stay_on(*before) != plan->may_stay_on(*after))
        agenda.add(key);
    }
  }

  void sync(World& world, const Key& key) override {
    const auto set = world.find<Workload>(key);
    if (!set) {
      plans_.erase(key);
      return agenda.cancel(key);
    }
    const auto& plan = plans_[key] = std::make_shared<DaemonPlan>(*set);
    DaemonPass(world, keeper_, *set, *plan).run(agenda);
  }

 private:
  PodKeeper keeper_{Kind::DaemonSet, "daemonset-controller"};
  /// As of each set's last pass. Most changes to a node, such as a cordon, concern no set.
  std::map<Key, Ptr<DaemonPlan>> plans_;
};

}  // namespace

std::unique_ptr<Controller> daemon_set_controller() { return std::make_unique<DaemonSetController>(); }

}  // namespace berth
