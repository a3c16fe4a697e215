#include "advice/findings/scope.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/lists.hpp"

namespace berth {

bool Scope::holds(const Object& object) const {
  if (!ns.empty() && object.ns != ns) return false;
  if (selector.matches(object.labels)) return true;
  const Value& spec = object.json["spec"];
  // A budget goes with the pods that it selects.
  const Value& of_pods = object.kind == Kind::PodDisruptionBudget ? spec["selector"]["matchLabels"]
                                                                  : spec["template"]["metadata"]["labels"];
  return of_pods.is_map() && selector.matches(of_pods);
}

void Scope::require_any_of(const ObjectSet& objects) const {
  if (is_everything() || ranges::any_of(objects.all(), [&](const ObjectPtr& each) { return holds(*each); }))
    return;
  const std::string labels = selector.matches_everything() ? "" : " with the labels " + selector.text();
  throw Error(fmt::format("there is no object{}{}", labels, ns.empty() ? "" : " in namespace " + ns),
              Error::Reason::NotFound);
}

}  // namespace berth
