#include <map>
#include <set>

#include "controllers/controller.hpp"
#include "controllers/plans/budget_status.hpp"

namespace berth {
namespace {

/// Keeps each PodDisruptionBudget's status, and for that the pods that each one selects.
class BudgetController final : public Clonable<BudgetController> {
 public:
  void observe(const World& world, const Change& change) override {
    if (change.kind() == Kind::PodDisruptionBudget) {
      observe_budget(world, as<Budget>(change.before), as<Budget>(change.after));
    } else if (change.kind() == Kind::Pod) {
      has_seen_pods_ = true;
      if (change.before && (!change.after || change.before->labels != change.after->labels)) {
        for (Coverage* coverage : covering(*change.before))
          coverage->pods.erase(ObjectTable::Key::of(*change.before));
      }
      if (change.after) {
        for (Coverage* coverage : covering(*change.after)) coverage->pods.put(change.after);
      }
    } else if (is_workload(change.kind()) && change.before && change.after &&
               as<Workload>(change.before)->replicas != as<Workload>(change.after)->replicas) {
      covering(change.after->ns, as<Workload>(change.after)->pod_template()["metadata"]["labels"]);
    }
  }

  void sync(World& world, const Key& key) override {
    const auto budget = world.find<Budget>(key);
    if (!budget) return;
    const auto pods = coverage_.at(key).pods.list<Pod>();
    if (pods.empty() && !budget->json["status"].has("observedGeneration")) {
      world.record(*budget, {Notice::Type::Normal, "NoPods", "No matching pods found", "controllermanager"});
    }
    world.api.write_status(*budget, budget_status(*budget, pods, world.objects(), world.now()));
  }

 private:
  struct Coverage {
    Selector selector;
    ObjectTable pods;
  };

  void observe_budget(const World& world, const Ptr<Budget>& before, const Ptr<Budget>& after) {
    if (after) agenda.add(*after);
    if (before && after && before->selector == after->selector) return;
    if (before) {
      for (const std::uint64_t anchor : before->selector.anchors()) by_anchor_[anchor].erase(*before);
      coverage_.erase(*before);
    }
    if (!after) return;
    for (const std::uint64_t anchor : after->selector.anchors()) by_anchor_[anchor].insert(*after);
    Coverage& coverage = coverage_[*after] = {after->selector, {}};
    // At the start, budgets come before pods, and so need not search for them.
    if (!has_seen_pods_) return;
    for (const ObjectPtr& pod : world.objects().list(Kind::Pod, after->ns)) {
      if (after->selector.matches(pod->labels)) coverage.pods.put(pod);
    }
  }

  std::vector<Coverage*> covering(const Object& pod) { return covering(pod.ns, pod.labels); }

  /// The budgets that select such a pod. It puts them on the agenda.
  std::vector<Coverage*> covering(const std::string& ns, const Labels& labels) {
    std::vector<Coverage*> found;
    if (coverage_.empty()) return found;
    for (const std::uint64_t anchor : anchors_of(labels)) {
      const auto filed = by_anchor_.find(anchor);
      if (filed == by_anchor_.end()) continue;
      for (auto key = filed->second.lower_bound({Kind::PodDisruptionBudget, ns, ""});
           key != filed->second.end() && key->ns == ns; ++key) {
        Coverage& coverage = coverage_.at(*key);
        if (!coverage.selector.matches(labels)) continue;
        found.push_back(&coverage);
        agenda.add(*key);
      }
    }
    return found;
  }

  std::map<Key, Coverage> coverage_;
  std::unordered_map<std::uint64_t, std::set<Key>> by_anchor_;
  bool has_seen_pods_ = false;
};

}  // namespace

std::unique_ptr<Controller> budget_controller() { return std::make_unique<BudgetController>(); }

}  // namespace berth
