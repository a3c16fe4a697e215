#include <set>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "shell/describe/parts.hpp"

namespace berth::describing {
namespace {

void write_limits(Page& page, int level, const Value& limits) {
  constexpr std::array<std::string_view, 5> columns{"min", "max", "defaultRequest", "default",
                                                    "maxLimitRequestRatio"};
  const std::string inset(level, ' ');
  for (const Value& limit : limits.items()) {
    std::set<std::string> resources;
    for (const std::string_view column : columns) {
      for (const Member& amount : limit[column].members()) resources.insert(amount.key);
    }
    for (const std::string& resource : resources) {
      std::vector<std::string> cells{inset + limit["type"].text(), resource};
      for (const std::string_view column : columns) cells.push_back(shown_or(limit[column][resource], "-"));
      page.line(0, "{}", join(cells, "\t"));
    }
  }
}

void write_limit_titles(Page& page, std::string_view inset) {
  page.line(0, "{}Type\tResource\tMin\tMax\tDefault Request\tDefault Limit\tMax Limit/Request Ratio", inset);
  page.line(0, "{}----\t--------\t---\t---\t---------------\t-------------\t-----------------------", inset);
}

constexpr auto scope_meanings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"BestEffort", "do not have resource requirements set. These pods have a best effort quality of service"},
    {"NotBestEffort",
     "have at least one resource requirement set. These pods have a burstable or guaranteed quality of "
     "service"},
    {"NotTerminating",
     "do not have an active deadline. These pods usually include long running pods whose container command "
     "is not expected to terminate"},
    {"Terminating",
     "have an active deadline. These pods have a limited lifespan on a node before being actively terminated "
     "by the system"},
});

/// Deliberately, as in kubectl: the layout differs a little in a namespace's description.
void write_quota_use(Page& page, const Value& quota, bool is_in_namespace) {
  const int level = is_in_namespace ? 1 : 0;
  std::vector<std::string> scopes = quota["spec"]["scopes"].texts();
  std::sort(scopes.begin(), scopes.end());
  page.field_if_set(level, "Scopes", join(scopes, ", "));
  for (const auto& [scope, meaning] : scope_meanings) {
    if (contains(scopes, scope))
      page.line(level, "{}* Matches all pods that {}.", is_in_namespace ? "" : " ", meaning);
  }
  page.line(level, "Resource\tUsed\tHard");
  page.line(level, "--------\t{0}\t{0}", is_in_namespace ? "---" : "----");
  for (const auto& [resource, hard] : quota["status"]["hard"].members())
    page.line(level, "{}\t{}\t{}", resource, shown_or(quota["status"]["used"][resource], "0"), shown(hard));
}

}  // namespace

void write_budget(Page& page, const Object& object) {
  const Value& spec = object.json["spec"];
  const Value& status = object.json["status"];
  write_name(page, object);
  page.field_if_set(0, "Min available", spec["minAvailable"]);
  page.field_if_set(0, "Max unavailable", spec["maxUnavailable"]);
  page.field(0, "Selector", spec.has("selector") ? selector_text(spec["selector"]) : "<unset>");
  page.line(0, "Status:");
  page.field(2, "Allowed disruptions", status["disruptionsAllowed"].integer());
  page.field(2, "Current", status["currentHealthy"].integer());
  page.field(2, "Desired", status["desiredHealthy"].integer());
  page.field(2, "Total", status["expectedPods"].integer());
}

void write_priority_class(Page& page, const Object& object) {
  write_name(page, object);
  page.field(0, "Value", object.json["value"].integer());
  page.field(0, "GlobalDefault", object.json["globalDefault"].boolean());
  page.field(0, "PreemptionPolicy", object.json["preemptionPolicy"]);
  page.field(0, "Description", object.json["description"]);
  page.field(0, "Annotations", shown_or(format_labels(object.json["metadata"]["annotations"]), "<none>"));
}

void write_namespace(Page& page, const Object& object) {
  write_name(page, object);
  write_labels(page, object.json["metadata"]);
  write_annotations(page, object.json["metadata"]);
  page.field(0, "Status", object.json["status"]["phase"]);
  write_conditions(page, object, {"Type", "Status", "LastTransitionTime", "Reason", "Message"});
  const auto quotas = page.objects.list(Kind::ResourceQuota, object.name);
  page.line(0, "\n{}", quotas.empty() ? "No resource quota." : "Resource Quotas");
  for (const ObjectPtr& quota : quotas) {
    page.field(1, "Name", quota->name);
    write_quota_use(page, quota->json, true);
  }
  page.line(0, "");
  const auto limit_ranges = page.objects.list(Kind::LimitRange, object.name);
  if (limit_ranges.empty()) return page.line(0, "No LimitRange resource.");
  page.line(0, "Resource Limits");
  write_limit_titles(page, " ");
  for (const ObjectPtr& range : limit_ranges) write_limits(page, 1, range->json["spec"]["limits"]);
}

void write_quota(Page& page, const Object& object) {
  write_name(page, object);
  write_quota_use(page, object.json, false);
}

void write_limit_range(Page& page, const Object& object) {
  write_name(page, object);
  write_limit_titles(page, "");
  write_limits(page, 0, object.json["spec"]["limits"]);
}

}  // namespace berth::describing
