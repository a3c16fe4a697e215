#include "advice/lint/rules.hpp"
#include "api/custom_resources.hpp"
#include "api/custom_workloads.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth::linting {
namespace {

/// Whether Kubernetes can look up how many such pods there should be.
bool has_scale(const Matches::Entry& entry) {
  const Subject& subject = *entry.subject;
  return !subject.is_bare_pod() && !subject.is_run_by(Kind::DaemonSet) && !subject.is_run_by(Kind::Job) &&
         !subject.is_run_by(Kind::CronJob);
}

}  // namespace

Complaints budget_never_allows(const Budget& budget, const Survey& survey) {
  // An operator blocks evictions on purpose, until it has moved a primary.
  if (budget.owner) return {};
  const Value& spec = budget.json["spec"];
  const bool is_floor = spec.has("minAvailable");
  const std::string field = is_floor ? "minAvailable" : "maxUnavailable";
  const Value& bound = spec[field];
  if (bound.is_null()) {
    if (survey.matching({budget.selector, {budget.ns}}).entries.empty()) return {};
    return {{"spec", tr("A budget with no bound never allows an eviction, so a drain hangs."),
             tr("Use maxUnavailable: 1.")}};
  }
  const auto complain = [&](const std::string& why, std::string mend) -> Complaints {
    return {{"spec." + field,
             tr("{}: {} never allows an eviction{}, so a drain hangs.", field,
                bound.is_text() ? bound.text() : to_json(bound), why),
             std::move(mend)}};
  };
  if (const auto condition = budget.condition("DisruptionAllowed"); condition.reason() == "SyncFailed") {
    const std::string& cause = condition.message();
    return complain(tr(", as {}", cause.empty() ? tr("its pods cannot be counted") : cause),
                    tr("Use minAvailable with a number."));
  }
  const bool is_absolute = is_floor && bound.is_integer();
  const std::int64_t percent = number_or_percent(bound, 100, Rounding::Up);
  if (!is_absolute && percent == (is_floor ? 100 : 0)) return complain("", tr("Use maxUnavailable: 1."));

  const Matches& pods = survey.matching({budget.selector, {budget.ns}});
  if (!is_absolute && !pods.entries.empty() && ranges::none_of(pods.entries, has_scale))
    return complain(tr(" of pods that have no replica count"), tr("Use minAvailable with a number."));
  for (const Matches::Entry& entry : is_absolute ? std::vector<Matches::Entry>() : pods.entries) {
    const ObjectPtr owner = entry.pod->is_kept_by_an_operator() ? outline_of_owner(*entry.pod) : nullptr;
    if (owner && has_scale_subresource(owner->kind, survey.objects) == false)
      return complain(tr(", as {} has no scale subresource", owner->title()),
                      tr("Use minAvailable with a number."));
  }
  const auto spares_none_of = [&](std::int64_t scale) {
    return is_floor && scale > 0 && number_or_percent(bound, scale, Rounding::Up) >= scale;
  };
  if (const std::int64_t scale = pods.scale().value_or(0); spares_none_of(scale))
    return complain(tr(" with {}", count_of(scale, "replica")),
                    tr("Use maxUnavailable: 1, or run more replicas."));
  if (const std::int64_t least = pods.least_scale().value_or(0); spares_none_of(least))
    return complain(tr(" at the autoscaler's minimum of {}", least),
                    tr("Use maxUnavailable: 1, or raise the minimum."));
  return {};
}

Complaints budgets_overlap(const Budget& budget, const Survey& survey) {
  for (const Matches::Entry& entry : survey.matching({budget.selector, {budget.ns}}).entries) {
    const Budget& first = *survey.first_budgets.at(entry.pod);
    if (&first == &budget) continue;
    return {{"spec.selector",
             tr("This and the budget {} both cover {}. Kubernetes refuses to evict a pod that has two, "
                "so a drain fails.",
                first.name, entry.subject->object->title()),
             tr("Delete one, or narrow its selector.")}};
  }
  return {};
}

}  // namespace berth::linting
