#include <fmt/core.h>

#include <map>

#include "api/storage.hpp"
#include "base/error.hpp"
#include "controllers/ownership.hpp"
#include "controllers/plans/pod_template.hpp"
#include "controllers/plans/stateful_pods.hpp"
#include "controllers/pod_keeper.hpp"
#include "controllers/revisions.hpp"

namespace berth {
namespace {

const std::string& revision_of(const Pod& pod) { return pod.labels[revision_hash_label].text(); }

/// One pass over a StatefulSet. Unless its policy is Parallel, it does one thing at a time, and only
/// when every pod before is running and ready.
class StatefulPass {
 public:
  StatefulPass(World& world, PodKeeper& keeper, const StatefulSet& set)
      : world_(world),
        keeper_(keeper),
        set_(set),
        tally_(set, world.now()),
        update_(current_revision(world.api, set, set.update_revision)),
        current_(set.current_revision.empty() ? update_ : set.current_revision) {
    for (auto& pod : claim_pods(world.api, set)) {
      if (const auto ordinal = ordinal_of(*pod, set)) pods_[*ordinal] = std::move(pod);
    }
  }

  void run(WorkQueue& queue) {
    if (!set_.deleted && fill_gaps() && shed_surplus()) replace_outdated();
    report(queue);
  }

 private:
  /// The pods below this ordinal stay at the current revision.
  std::int64_t first_updated() const { return set_.first_ordinal + set_.partition; }

  /// These two return whether the pass may go on.
  bool fill_gaps() {
    for (std::int64_t ordinal = set_.first_ordinal; ordinal < set_.first_ordinal + set_.replicas; ++ordinal) {
      const auto pod = pods_.find(ordinal);
      if (pod == pods_.end()) {
        if (!create(ordinal) || set_.is_ordered) return false;
        continue;
      }
      // A pod keeps its name until it has quite gone, so one on a dead node is not replaced.
      if (pod->second->finished() && !pod->second->deleted) keeper_.remove(world_, set_, *pod->second);
      if (set_.is_ordered && !tally_.includes(*pod->second)) return false;
    }
    return true;
  }

  bool shed_surplus() {
    for (auto each = pods_.rbegin(); each != pods_.rend(); ++each) {
      const auto& [ordinal, pod] = *each;
      if (ordinal >= set_.first_ordinal && ordinal < set_.first_ordinal + set_.replicas) continue;
      if (!pod->deleted) {
        if (world_.pace.must_pause()) return false;
        keeper_.remove(world_, set_, *pod);
        drop_claims(ordinal);
      }
      if (set_.is_ordered) return false;
    }
    return true;
  }

  void replace_outdated() {
    if (set_.updates_on_delete) return;
    if (set_.max_unavailable > 1) return replace_several();
    for (std::int64_t ordinal = set_.first_ordinal + set_.replicas - 1; ordinal >= first_updated();
         --ordinal) {
      const Pod& pod = *pods_.at(ordinal);
      if (revision_of(pod) != update_ && pod.active()) return keeper_.remove(world_, set_, pod);
      if (!tally_.includes(pod)) return;
    }
  }

  void replace_several() {
    const std::int64_t end = set_.first_ordinal + set_.replicas;
    std::int64_t allowed = set_.max_unavailable;
    for (std::int64_t ordinal = set_.first_ordinal; ordinal < end; ++ordinal) {
      if (!tally_.includes(*pods_.at(ordinal))) --allowed;
    }
    for (std::int64_t ordinal = end - 1; ordinal >= first_updated() && allowed > 0; --ordinal) {
      const Pod& pod = *pods_.at(ordinal);
      if (revision_of(pod) == update_ || !pod.active()) continue;
      keeper_.remove(world_, set_, pod);
      --allowed;
    }
  }

  bool create(std::int64_t ordinal) {
    for (const Template& claim : stateful_claims(set_, ordinal)) {
      if (world_.objects().find<Claim>(set_.ns, claim.name)) continue;
      try {
        world_.api.create(Kind::PersistentVolumeClaim, stateful_claim(set_, claim));
      } catch (const Error& error) {
        const std::string cause = fmt::format("claim {}: {}", claim.name, error.problems.front().cause);
        world_.refusals[set_] = {cause};
        keeper_.stall(world_, set_, cause);
        return false;
      }
      keeper_.record(world_, set_, "SuccessfulCreate",
                     fmt::format("create Claim {0} Pod {1}-{2} in StatefulSet {1} success", claim.name,
                                 set_.name, ordinal));
    }
    const std::string& revision = ordinal < first_updated() ? current_ : update_;
    auto pod = keeper_.create(
        world_, set_, stateful_pod(set_, template_of_revision(world_.api, set_, revision), revision, ordinal),
        set_.replicas);
    if (!pod) return false;
    pods_.emplace(ordinal, std::move(pod));
    return true;
  }

  void drop_claims(std::int64_t ordinal) {
    if (!set_.deletes_claims_when_scaled) return;
    for (const Template& claim : stateful_claims(set_, ordinal)) {
      if (const auto held = world_.objects().find<Claim>(set_.ns, claim.name)) world_.api.remove(*held);
    }
  }

  void report(WorkQueue& queue) {
    std::map<std::string, std::int64_t> by_revision;
    for (const auto& [ordinal, pod] : pods_) {
      tally_.count(*pod);
      if (!pod->deleted) ++by_revision[revision_of(*pod)];
    }
    tally_.set_timer(queue, set_);
    if (by_revision[update_] == set_.replicas && tally_.ready == set_.replicas &&
        std::ssize(pods_) == set_.replicas)
      current_ = update_;

    Value status = set_.json["status"];
    status.set("replicas", pods_.size());
    status.set("availableReplicas", tally_.available);
    status.set("collisionCount", set_.collision_count);
    status.set("currentRevision", current_);
    status.set("updateRevision", update_);
    set_count(status, "readyReplicas", tally_.ready);
    set_count(status, "currentReplicas", by_revision[current_]);
    set_count(status, "updatedReplicas", by_revision[update_]);
    set_count(status, "observedGeneration", set_.generation());
    keeper_.report(world_, set_, std::move(status));
  }

  World& world_;
  PodKeeper& keeper_;
  const StatefulSet& set_;
  ReadyTally tally_;
  std::string update_;
  std::string current_;
  std::map<std::int64_t, Ptr<Pod>> pods_;
};

class StatefulSetController final : public Clonable<StatefulSetController> {
 public:
  void observe(const World& world, const Change& change) override { keeper_.observe(world, change, queue); }

  void sync(World& world, const Key& key) override {
    const auto set = world.find<StatefulSet>(key);
    if (!set) return queue.cancel(key);
    StatefulPass(world, keeper_, *set).run(queue);
  }

 private:
  PodKeeper keeper_{Kind::StatefulSet, "statefulset-controller"};
};

}  // namespace

std::unique_ptr<Controller> stateful_set_controller() { return std::make_unique<StatefulSetController>(); }

}  // namespace berth
