#include "advice/find_pod.hpp"
#include "advice/fixes/commands.hpp"
#include "advice/what_if/ways_out/mend.hpp"
#include "base/lists.hpp"
#include "base/parsing/reader.hpp"
#include "base/wording.hpp"
#include "controllers/eviction.hpp"

namespace berth::forecast {
namespace {

Step deletion_of(const Object& budget) {
  return {kubectl_command("delete", budget), [key = Key(budget)](Cluster& cluster) {
            cluster.api().remove(*cluster.api().get(key.kind, key.ns, key.name));
          }};
}

/// A plain number works whoever owns the pods, and lets one of those that are ready go.
Value one_fewer(const Budget& budget, const Trouble& trouble) {
  const auto pods = trouble.baseline.start.objects().list<Pod>(budget.ns);
  const std::int64_t healthy = ranges::count_if(pods, [&](const Ptr<Pod>& pod) {
    return pod->ready && pod->active() && budget.selector.matches(pod->labels);
  });
  Value changes = parse_json(R"({"spec":{"maxUnavailable":null}})");
  if (budget.max_unavailable.is_null()) changes.edit("spec").erase("maxUnavailable");
  changes.edit("spec").set("minAvailable", std::max<std::int64_t>(healthy - 1, 0));
  return changes;
}

}  // namespace

Mends mends_for_budgets(const Trouble& trouble) {
  MendBuilder always_allow(marked("let {} evict pods that are not ready (AlwaysAllow)"));
  MendBuilder deletion(marked("delete {}, since a pod may have only one budget"));
  MendBuilder replica(marked("give {} one more replica"));
  MendBuilder loosening(marked("let {} spare one pod"));
  for (const Hang& hang : trouble.outcome.hangs) {
    for (const ObjectPtr& object : hang.objects) {
      if (object->kind != Kind::Pod || object->deleted) continue;
      const Pod& pod = *as<Pod>(object);
      const auto budgets = budgets_of(pod, trouble.objects());
      for (std::size_t at = 1; at < budgets.size(); ++at)
        deletion.add(*budgets[at], deletion_of(*budgets[at]));
      // An operator would put its own budget back.
      if (budgets.size() != 1 || budgets.front()->owner) continue;
      const Budget& budget = *budgets.front();
      if (!pod.ready)
        always_allow.add(budget,
                         trouble.patch(budget, {{"spec", {{"unhealthyPodEvictionPolicy", "AlwaysAllow"}}}}));
      const auto workload = workload_of(pod, trouble.objects());
      if (const auto step = workload && pod.ready ? one_more_replica(*workload, trouble) : std::nullopt)
        replica.add(*workload, *step);
      loosening.add(budget, trouble.patch(budget, one_fewer(budget, trouble)));
    }
  }
  Mends mends;
  for (const MendBuilder* each : {&always_allow, &deletion, &replica, &loosening}) each->append_to(mends);
  return mends;
}

}  // namespace berth::forecast
