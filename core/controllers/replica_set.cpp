#include <bit>
#include <map>
#include <set>

#include "api/conditions.hpp"
#include "base/hash.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "controllers/ownership.hpp"
#include "controllers/plans/pod_template.hpp"
#include "controllers/pod_keeper.hpp"

namespace berth {
namespace {

/// How many active pods each node has of this ReplicaSet and of its Deployment's others.
std::map<std::string, std::int64_t> relatives_by_node(const Store& store, const Workload& set,
                                                      std::span<const Ptr<Pod>> own) {
  std::map<std::string, std::int64_t> counts;
  for (const auto& pod : own) ++counts[pod->node_name];
  for (const ObjectPtr& sibling : set.owner ? store.dependents(set.owner->uid) : std::vector<ObjectPtr>()) {
    if (sibling->uid == set.uid) continue;
    for (const ObjectPtr& pod : store.dependents(sibling->uid)) {
      if (pod->kind == Kind::Pod && as<Pod>(pod)->active()) ++counts[as<Pod>(pod)->node_name];
    }
  }
  return counts;
}

std::int64_t count_matching(std::span<const Ptr<Pod>> pods, const Selector& selector) {
  std::int64_t count = 0;
  const Pod* matched = nullptr;
  for (const auto& pod : pods) {
    const bool is_like_the_last = matched && are_replicas(*pod, *matched);
    if (!is_like_the_last && !selector.matches(pod->labels)) continue;
    matched = pod.get();
    ++count;
  }
  return count;
}

/// Ages are compared by their order of magnitude, so that pods of about one age are equals.
std::int64_t magnitude(Duration age) {
  return std::bit_width(static_cast<std::uint64_t>(std::max(age, 0ms).count()) * 1'000'000);
}

/// Sorts pods into the order in which a scale-down takes them.
void sort_for_deletion(const World& world, const Workload& set, std::vector<Ptr<Pod>>& pods) {
  auto relatives = relatives_by_node(world.api.store, set, pods);
  std::multimap<std::array<std::int64_t, 9>, Ptr<Pod>> ranked;
  for (auto& pod : pods) {
    const std::array<std::int64_t, 9> rank{
        pod->node_name.empty() ? 0 : 1,
        pod->phase == Phase::Pending ? 0 : 1 + static_cast<int>(pod->phase == Phase::Running),
        pod->ready ? 1 : 0,
        parse_integer(pod->annotation("controller.kubernetes.io/pod-deletion-cost").text()).value_or(0),
        -relatives[pod->node_name],
        pod->ready ? magnitude(world.now() - ready_since(*pod)) : 0,
        -pod->restarts(),
        magnitude(world.now() - pod->created.value_or(world.now())),
        static_cast<std::int64_t>(stable_hash(pod->name, world.api.seed))};
    ranked.emplace(rank, std::move(pod));
  }
  pods = map_to(ranked, [](const auto& entry) { return entry.second; });
}

/// Keeps the number of pods that a ReplicaSet or a ReplicationController asks for.
class ReplicaSetController final : public Clonable<ReplicaSetController> {
 public:
  ReplicaSetController(Kind kind, std::string_view source) : keeper_(kind, source) {}

  void observe(const World& world, const Change& change) override { keeper_.observe(world, change, queue); }

  void sync(World& world, const Key& key) override {
    const auto set = world.find<Workload>(key);
    if (!set) {
      surplus_.erase(key);
      return queue.cancel(key);
    }
    auto pods = claim_pods(world.api, *set);
    std::erase_if(pods, [](const Ptr<Pod>& pod) { return !pod->active(); });
    if (!set->deleted) resize(world, *set, pods);
    report(world, *set, pods);
  }

 private:
  void resize(World& world, const Workload& set, std::vector<Ptr<Pod>>& pods) {
    if (std::ssize(pods) > set.replicas) return shrink(world, set, pods);
    surplus_.erase(set);
    if (std::ssize(pods) == set.replicas) return;
    Value blank = pod_from_template(set);
    // Pods that share this are known for replicas at a glance, whichever sync made them.
    Value& owners = blank.edit("metadata").edit("ownerReferences");
    if (!pods.empty() && pods.back()->owner_references == owners) owners = pods.back()->owner_references;
    while (std::ssize(pods) < set.replicas) {
      auto pod = keeper_.create(world, set, blank, set.replicas, pods.empty() ? nullptr : pods.back().get());
      if (!pod) break;
      pods.push_back(std::move(pod));
    }
  }

  void shrink(World& world, const Workload& set, std::vector<Ptr<Pod>>& pods) {
    const auto excess = static_cast<std::size_t>(std::ssize(pods) - set.replicas);
    auto& surplus = surplus_[set];
    if (surplus.empty()) {
      sort_for_deletion(world, set, pods);
      surplus.assign(pods.rbegin() + static_cast<std::ptrdiff_t>(set.replicas), pods.rend());
    }
    std::set<const Pod*> removed;
    for (; !surplus.empty() && removed.size() < excess && !world.pace.must_pause(); surplus.pop_back()) {
      const auto pod = world.find<Pod>(*surplus.back());
      if (!pod || !pod->active() || !is_controlled_by(*pod, set)) continue;
      keeper_.remove(world, set, *pod);
      removed.insert(pod.get());
    }
    std::erase_if(pods, [&](const Ptr<Pod>& pod) { return removed.contains(pod.get()); });
    if (world.pace.has_paused) return;
    surplus_.erase(set);
    if (removed.size() < excess) queue.add(set);
  }

  void report(World& world, const Workload& set, const std::vector<Ptr<Pod>>& pods) {
    const Selector fully_labelled = Selector::equal_to(Template(set.pod_template()).labels);
    ReadyTally tally(set, world.now());
    for (const auto& pod : pods) tally.count(*pod);
    tally.set_timer(queue, set);

    Value status = set.json["status"];
    status.set("replicas", pods.size());
    set_count(status, "fullyLabeledReplicas", count_matching(pods, fully_labelled));
    set_count(status, "readyReplicas", tally.ready);
    set_count(status, "availableReplicas", tally.available);
    set_count(status, "observedGeneration", set.generation());
    if (std::string stall = keeper_.stall_of(set); stall.empty()) {
      remove_condition(status, "ReplicaFailure");
    } else {
      set_condition(status, {"ReplicaFailure", "True", "FailedCreate", std::move(stall)}, world.now());
    }
    keeper_.report(world, set, std::move(status));
  }

  PodKeeper keeper_;
  /// The pods that a paused scale-down has yet to delete, the next one last. Ranking them takes too long to
  /// be done in every turn.
  std::map<Key, std::vector<Ptr<Pod>>> surplus_;
};

}  // namespace

std::unique_ptr<Controller> replica_set_controller() {
  return std::make_unique<ReplicaSetController>(Kind::ReplicaSet, "replicaset-controller");
}

std::unique_ptr<Controller> replication_controller() {
  return std::make_unique<ReplicaSetController>(Kind::ReplicationController, "replication-controller");
}

}  // namespace berth
