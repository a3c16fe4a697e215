#include "advice/findings/scope.hpp"

#include <fmt/core.h>

#include "advice/find_pod.hpp"
#include "advice/findings/fields.hpp"
#include "api/budget.hpp"
#include "base/error.hpp"
#include "base/lists.hpp"

namespace berth {
namespace {

const Labels& labels_of_pods(const Object& object) {
  return value_at(object.json, fmt::format("{}metadata.labels", template_prefix(object.kind)));
}

}  // namespace

bool Scope::selects(const Object& object) const {
  if (!ns.empty() && object.ns != ns) return false;
  if (selector.matches(object.labels)) return true;
  const Labels& of_pods = labels_of_pods(object);
  return of_pods.is_map() && selector.matches(of_pods);
}

bool Scope::selects_with_related(const Object& object, const ObjectSet& objects) const {
  if (selects(object)) return true;
  if (!ns.empty() && object.ns != ns) return false;
  if (const auto workload = workload_of(object, objects)) return selects(*workload);
  if (object.kind != Kind::PodDisruptionBudget) return false;
  const auto is_covered = [&](const ObjectPtr& each) {
    const Labels& labels = labels_of_pods(*each);
    return labels.is_map() && static_cast<const Budget&>(object).selector.matches(labels) && selects(*each);
  };
  return ranges::any_of(objects.kinds(),
                        [&](Kind kind) { return ranges::any_of(objects.list(kind, object.ns), is_covered); });
}

void Scope::require_any_of(const ObjectSet& objects) const {
  if (is_everything() || ranges::any_of(objects.all(), [&](const ObjectPtr& each) { return selects(*each); }))
    return;
  const std::string labels = selector.matches_everything() ? "" : " with the labels " + selector.text();
  throw Error(fmt::format("there is no object{}{}", labels, ns.empty() ? "" : " in namespace " + ns),
              Error::Reason::NotFound);
}

}  // namespace berth
