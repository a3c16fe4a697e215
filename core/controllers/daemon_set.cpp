#include <map>

#include "base/lists.hpp"
#include "controllers/daemon_counts.hpp"
#include "controllers/ownership.hpp"
#include "controllers/plans/daemon_pods.hpp"
#include "controllers/plans/pod_template.hpp"
#include "controllers/pod_keeper.hpp"
#include "controllers/revisions.hpp"

namespace berth {
namespace {

const std::string& hash_of(const Pod& pod) { return pod.labels[revision_hash_label].text(); }

/// That of the newest pod, unless the set's status says that a rollout has yet to make its first.
std::string presumed_revision(const DaemonSet& set, std::span<const Ptr<Pod>> pods) {
  if (set.counts.replicas > 0 && set.counts.updated == 0) return "";
  return pods.empty() || hash_of(*pods.back()).empty() ? "" : set.name + "-" + hash_of(*pods.back());
}

/// One pass over a DaemonSet and the nodes.
class DaemonPass {
 public:
  DaemonPass(World& world, PodKeeper& keeper, const DaemonSet& set, const DaemonPlan& plan)
      : world_(world), keeper_(keeper), set_(set), plan_(plan), tally_(set, world.now()) {
    auto pods = claim_pods(world.api, set);
    sort_by(pods, [](const Ptr<Pod>& pod) { return pod->created.value_or(Time()); });
    const std::string revision = current_revision(world.api, set, presumed_revision(set, pods));
    hash_ = revision.substr(revision.rfind('-') + 1);

    std::unordered_map<std::string_view, std::vector<Ptr<Pod>>> by_node;
    for (const auto& pod : pods) by_node[daemon_node_of(*pod)].push_back(pod);
    for (const auto& node : world.objects().list<Node>()) {
      slots_.push_back({node, plan_.should_start_on(*node), std::move(by_node[node->name])});
      by_node.erase(node->name);
      wanted_ += slots_.back().is_wanted ? 1 : 0;
    }
    // One that is pinned to a node that has gone could never be placed.
    for (const auto& pod : pods) {
      if (pod->awaits_node() && by_node.contains(daemon_node_of(*pod))) keeper.remove(world, set, *pod);
    }
  }

  DaemonCounts run(WorkQueue& queue) {
    if (!set_.deleted) {
      bool changed = false;
      for (const NodeSlot& slot : slots_) {
        if (reconcile(slot)) changed = true;
      }
      if (!changed && !set_.updates_on_delete) roll();
    }
    return count(queue);
  }

  /// As SettledDaemonSet says, and with no timer to set.
  bool finds_it_settled() const {
    const auto is_settled = [&](const NodeSlot& slot) {
      if (slot.pods.empty()) return !slot.is_wanted;
      const Pod& pod = *slot.pods.front();
      return slot.pods.size() == 1 && pod.active() && !pod.node_name.empty() && hash_of(pod) == hash_;
    };
    return !set_.deleted && set_.min_ready_seconds == 0 && ranges::all_of(slots_, is_settled);
  }

 private:
  /// A node, and the set's pods on it, oldest first.
  struct NodeSlot {
    Ptr<Node> node;
    bool is_wanted;
    std::vector<Ptr<Pod>> pods;
  };

  /// Returns whether it made or deleted a pod.
  bool reconcile(const NodeSlot& slot) {
    if (slot.pods.empty()) return slot.is_wanted && create(slot);
    const bool may_stay = slot.is_wanted || plan_.may_stay_on(*slot.node);
    bool changed = false;
    std::vector<std::string_view> kept;
    for (const auto& pod : slot.pods) {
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

  bool create(const NodeSlot& slot) {
    return keeper_.create(world_, set_, plan_.pod_for(slot.node->name, hash_), wanted_) != nullptr;
  }

  Ptr<Pod> pod_at(const NodeSlot& slot, bool updated) const {
    const auto found = ranges::find_if(
        slot.pods, [&](const Ptr<Pod>& pod) { return !pod->deleted && (hash_of(*pod) == hash_) == updated; });
    return found == slot.pods.end() ? nullptr : *found;
  }

  /// With `maxSurge`, a new pod starts beside the old one. Without, the old one goes first.
  void roll() {
    const std::int64_t surge = set_.max_surge(wanted_);
    std::int64_t room = surge > 0 ? surge : std::max<std::int64_t>(set_.max_unavailable(wanted_), 1);
    const auto replace = [&](const NodeSlot& slot, const Pod& old) {
      if (surge == 0) return keeper_.remove(world_, set_, old);
      if (slot.is_wanted) create(slot);
    };
    std::vector<const NodeSlot*> waiting;
    for (const NodeSlot& slot : slots_) {
      const auto old = pod_at(slot, false);
      const auto updated = pod_at(slot, true);
      if (updated && tally_.includes(*updated)) {
        if (old) keeper_.remove(world_, set_, *old);
      } else if (old && !updated && tally_.includes(*old)) {
        waiting.push_back(&slot);
      } else if (slot.is_wanted || old || updated) {
        // An old pod that is not available is replaced at once: that costs nothing.
        if (old && !updated) replace(slot, *old);
        if (surge == 0 || old) --room;
      }
    }
    for (std::size_t at = 0; at < waiting.size() && room > 0; ++at, --room)
      replace(*waiting[at], *pod_at(*waiting[at], false));
  }

  DaemonCounts count(WorkQueue& queue) {
    DaemonCounts counts{.wanted = wanted_};
    for (const NodeSlot& slot : slots_) {
      if (slot.pods.empty()) continue;
      if (!slot.is_wanted) {
        ++counts.misplaced;
        continue;
      }
      ++counts.scheduled;
      tally_.count(*slot.pods.front());
      counts.updated += hash_of(*slot.pods.front()) == hash_ ? 1 : 0;
    }
    tally_.set_timer(queue, set_);
    counts.ready = tally_.ready;
    counts.available = tally_.available;
    return counts;
  }

  World& world_;
  PodKeeper& keeper_;
  const DaemonSet& set_;
  const DaemonPlan& plan_;
  ReadyTally tally_;
  std::string hash_;
  std::vector<NodeSlot> slots_;
  std::int64_t wanted_ = 0;
};

class DaemonSetController final : public Clonable<DaemonSetController> {
 public:
  void observe(const World& world, const Change& change) override {
    keeper_.observe(world, change, queue);
    if (change.kind() == Kind::ControllerRevision) settled_.clear();
    if (change.kind() == Kind::Pod && !settled_.empty())
      observe_pod(as<Pod>(change.before), as<Pod>(change.after));
    if (changes_a_nodes_offer(change)) observe_node(as<Node>(change.before), as<Node>(change.after));
  }

  void sync(World& world, const Key& key) override {
    const auto set = world.find<DaemonSet>(key);
    if (!set) {
      plans_.erase(key);
      settled_.erase(key);
      return queue.cancel(key);
    }
    std::optional<DaemonCounts> counts;
    if (const auto settled = settled_.find(key); settled != settled_.end())
      counts = settled->second.recount(*set, *plans_.at(key), world.api.store);
    if (!counts) counts = pass_over_every_node(world, set);
    keeper_.report(world, *set, counts->written_into(set->json["status"], *set));
  }

 private:
  DaemonCounts pass_over_every_node(World& world, const Ptr<DaemonSet>& set) {
    settled_.erase(*set);
    const std::int64_t version = world.api.store.version();
    const auto& plan = plans_[*set] = std::make_shared<DaemonPlan>(*set);
    DaemonPass pass(world, keeper_, *set, *plan);
    const DaemonCounts counts = pass.run(queue);
    const bool has_written = world.api.store.version() != version;
    if (!has_written && pass.finds_it_settled()) settled_.emplace(*set, SettledDaemonSet(set, counts));
    return counts;
  }

  void observe_pod(const Ptr<Pod>& before, const Ptr<Pod>& after) {
    const bool is_in_place = before && after && before->node_name == after->node_name &&
                             before->owner_references == after->owner_references &&
                             before->labels == after->labels;
    for (const Pod* pod : {before.get(), after.get()}) {
      // Any set may adopt a pod that has no owner.
      if (pod && !pod->owner && !is_in_place) settled_.clear();
      if (!pod || !pod->owner || pod->owner->kind != Kind::DaemonSet) continue;
      const auto settled = settled_.find({Kind::DaemonSet, pod->ns, pod->owner->name});
      if (settled == settled_.end()) continue;
      if (is_in_place) return settled->second.note_change(*before);
      settled_.erase(settled);
    }
  }

  void observe_node(const Ptr<Node>& before, const Ptr<Node>& after) {
    if (!before || !after) settled_.clear();
    for (const auto& [key, plan] : plans_) {
      const bool minds = !before || !after ||
                         plan->should_start_on(*before) != plan->should_start_on(*after) ||
                         plan->may_stay_on(*before) != plan->may_stay_on(*after);
      if (!minds) continue;
      queue.add(key);
      if (const auto settled = settled_.find(key); settled != settled_.end())
        settled->second.note_change(before->name, plan->should_start_on(*before));
    }
  }

  PodKeeper keeper_{Kind::DaemonSet, "daemonset-controller"};
  /// As of each set's last pass. Most changes to a node, such as a cordon, concern no set.
  std::map<Key, Ptr<DaemonPlan>> plans_;
  /// Each has a plan.
  std::map<Key, SettledDaemonSet> settled_;
};

}  // namespace

std::unique_ptr<Controller> daemon_set_controller() { return std::make_unique<DaemonSetController>(); }

}  // namespace berth
