#include "api/budget.hpp"

#include "base/hash.hpp"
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
      const ObjectPtr& before = change.before;
      if (before && (!change.after || before->labels != change.after->labels)) {
        wake_budgets(before->ns, before->labels,
                     [&](ObjectTable& pods) { pods.erase(ObjectTable::Key::of(*before)); });
      }
      if (change.after)
        wake_budgets(change.after->ns, change.after->labels,
                     [&](ObjectTable& pods) { pods.update(before.get(), change.after); });
    } else if (is_workload(change.kind()) && change.before && change.after &&
               as<Workload>(change.before)->replicas != as<Workload>(change.after)->replicas) {
      wake_budgets(change.after->ns, Template(as<Workload>(change.after)->pod_template()).labels,
                   [](ObjectTable&) {});
    }
  }

  void sync(World& world, const Key& key) override {
    const auto budget = world.find<Budget>(key);
    if (!budget) return;
    const auto pods = pods_.at(budget->id()).list<Pod>();
    if (pods.empty() && !budget->has_been_observed) {
      world.record(*budget, {Event::Type::Normal, "NoPods", "No matching pods found", "controllermanager"});
    }
    world.api.write_status(*budget, budget_status(*budget, pods, world.objects(), world.now()));
  }

 private:
  void observe_budget(const World& world, const Ptr<Budget>& before, const Ptr<Budget>& after) {
    if (after) queue.add(*after);
    if (before && after && before->selector == after->selector) return;
    if (before) {
      for (const std::uint64_t anchor : before->selector.anchors()) {
        const std::uint64_t place = stable_hash(before->ns, anchor);
        std::erase_if(by_anchor_[place], [&](const Ptr<Budget>& each) { return each->id() == before->id(); });
        if (by_anchor_[place].empty()) by_anchor_.erase(place);
      }
      pods_.erase(before->id());
    }
    if (!after) return;
    for (const std::uint64_t anchor : after->selector.anchors())
      by_anchor_[stable_hash(after->ns, anchor)].push_back(after);
    ObjectTable& pods = pods_[after->id()];
    // At the start, budgets come before pods, and so need not search for them.
    if (!has_seen_pods_) return;
    for (const ObjectPtr& pod : world.objects().list(Kind::Pod, after->ns)) {
      if (after->selector.matches(pod->labels)) pods.put(pod);
    }
  }

  /// Puts on the queue each budget that selects such a pod, and has `update` change its pods.
  void wake_budgets(const std::string& ns, const Labels& labels, const auto& update) {
    if (pods_.empty()) return;
    for (const std::uint64_t anchor : anchors_of(labels)) {
      const auto* filed = by_anchor_.find(stable_hash(ns, anchor));
      if (!filed) continue;
      for (const Ptr<Budget>& budget : *filed) {
        if (budget->ns != ns || !budget->selector.matches(labels)) continue;
        update(pods_.at(budget->id()));
        queue.add(*budget);
      }
    }
  }

  /// By the budget's id.
  SharedMap<std::string, ObjectTable> pods_;
  /// By a hash of the namespace and an anchor of the selector.
  SharedMap<std::uint64_t, std::vector<Ptr<Budget>>> by_anchor_;
  bool has_seen_pods_ = false;
};

}  // namespace

std::unique_ptr<Controller> budget_controller() { return std::make_unique<BudgetController>(); }

}  // namespace berth
