#include "cluster/snapshot.hpp"

#include "api/lists.hpp"
#include "cluster/intake.hpp"
#include "cluster/missing_pods.hpp"
#include "controllers/eviction.hpp"
#include "controllers/plans/budget_status.hpp"
#include "controllers/plans/claim_binding.hpp"

namespace berth {

Snapshot::Snapshot(const Loaded& files, Ptr<SchedulerConfig> config, std::uint64_t seed)
    : api_(take_in(files, {}, {}, seed, notes)), config_(std::move(config)) {
  for (const ObjectPtr& object : files.order) {
    if (object->kind == Kind::Pod && as<Pod>(object)->awaits_node())
      arrivals_.push_back(objects().find<Pod>(object->ns, object->name));
  }
  settle_claims();
  add_missing_pods();
  for (const auto& budget : files.objects.list<Budget>()) {
    if (!files.origin(*budget)->had_status) update_budget(*objects().find<Budget>(budget->ns, budget->name));
  }
  api_.store.forget(store().log().size());
}

/// A claim in the files gets a volume that is there. To provision one would take time.
void Snapshot::settle_claims() {
  auto claims = objects().list<Claim>();
  std::erase_if(claims, [](const Ptr<Claim>& claim) { return claim->bound || claim->deleted; });
  sort_by(claims, [](const Ptr<Claim>& claim) { return claim->volume_name.empty(); });
  for (const auto& claim : claims) {
    bind_claim(api_, *claim,
               claim->volume_name.empty() ? objects().list<Volume>() : std::vector<Ptr<Volume>>());
  }
}

void Snapshot::update_budget(const Budget& budget) {
  auto pods = objects().list<Pod>(budget.ns);
  std::erase_if(pods, [&](const Ptr<Pod>& pod) { return !budget.selector.matches(pod->labels); });
  api_.write_status(budget, budget_status(budget, pods, objects(), api_.now));
}

void Snapshot::add_missing_pods() {
  refusals.clear();
  append(arrivals_, make_missing_pods(api_, refusals));
  for (const auto& pod : arrivals_) {
    if (!pod->claims.empty()) make_claims(api_, missing_ephemeral_claims(*pod, objects()));
  }
}

std::vector<Ptr<Pod>> Snapshot::pending() const {
  auto pods = arrivals_;
  std::erase_if(pods, [](const Ptr<Pod>& pod) { return !pod->awaits_node(); });
  sort_with(pods, [](const Ptr<Pod>& pod, const Ptr<Pod>& other) { return goes_before(*pod, *other); });
  return pods;
}

Scheduler& Snapshot::scheduler() {
  if (scheduler_) {
    for (const Change& change : store().log()) scheduler_->observe(objects(), change.before, change.after);
  } else {
    scheduler_.emplace(objects(), config_, api_.seed);
  }
  api_.store.forget(store().log().size());
  return *scheduler_;
}

Assessment Snapshot::assess(const Pod& pod) { return scheduler().assess(objects(), pod); }

std::vector<Snapshot::Attempted> Snapshot::schedule() {
  std::vector<Attempted> placed;
  std::vector<Attempted> left;
  // One pod's place can open one for another, so those that are left get another try after any.
  for (bool tries_again = true; std::exchange(tries_again, false);) {
    bool has_preempted = false;
    left.clear();
    for (const auto& pod : pending()) {
      Decision decision = scheduler().decide(objects(), *pod);
      if (decision.preemption) decision.node = decision.preemption->node;
      if (!decision.node.empty()) {
        place(*pod, decision);
        has_preempted = has_preempted || decision.preemption;
        tries_again = tries_again || has_preempted || !left.empty();
      }
      (decision.node.empty() ? left : placed).push_back({pod, std::move(decision)});
    }
    arrivals_ = map_to(left, &Attempted::pod);
    if (has_preempted) add_missing_pods();
  }
  append(placed, left);
  return placed;
}

void Snapshot::place(const Pod& pod, const Decision& decision) {
  for (const Victim& victim : decision.preemption ? decision.preemption->victims : std::vector<Victim>()) {
    api_.store.erase(*victim.pod);
    for (const auto& budget : budgets_of(*victim.pod, objects())) update_budget(*budget);
  }
  if (!pod.claims.empty()) serve_claims(api_, pod, *api_.get(Kind::Node, "", decision.node));
  Value json = pod.json;
  json.edit("spec").set("nodeName", decision.node);
  api_.store.put(Kind::Pod, std::move(json), &pod);
}

}  // namespace berth
