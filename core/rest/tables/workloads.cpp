#include <fmt/core.h>

#include "api/text.hpp"
#include "rest/age.hpp"
#include "rest/tables/columns.hpp"

namespace berth::tables {
namespace {

/// The spec that holds the pod template and the selector.
const Value& inner_spec(const Row& row) {
  return row.object.kind == Kind::CronJob ? row.spec["jobTemplate"]["spec"] : row.spec;
}

Column of_containers(std::string_view title, std::string_view key) {
  return wide({title, [key](const Row& row) {
                 return each(inner_spec(row)["template"]["spec"]["containers"], key);
               }});
}

Column containers() { return of_containers("Containers", "name"); }
Column images() { return of_containers("Images", "image"); }

Column selector() {
  return wide({"Selector", [](const Row& row) {
                 const Value& given = inner_spec(row)["selector"];
                 return or_else(row.object.kind == Kind::ReplicationController
                                    ? format_labels(given)
                                    : Selector::from(given).text());
               }});
}

Value ready_replicas(const Row& row) {
  return fmt::format("{}/{}", row.status["readyReplicas"].integer(), row.spec["replicas"].integer());
}

Value job_status(const Row& row) {
  for (const std::string_view end : {"Complete", "Failed"}) {
    if (row.object.condition_holds(end)) return end;
  }
  if (row.object.deleted) return "Terminating";
  for (const std::string_view state : {"Suspended", "FailureTarget", "SuccessCriteriaMet"}) {
    if (row.object.condition_holds(state)) return state;
  }
  return "Running";
}

Value completions(const Row& row) {
  const std::string done =
      fmt::format("{}/{}", row.status["succeeded"].integer(), row.spec["completions"].integer(1));
  const std::int64_t parallelism = row.spec["parallelism"].integer();
  return !row.spec.has("completions") && parallelism > 1 ? fmt::format("{} of {}", done, parallelism) : done;
}

Value job_duration(const Row& row) {
  if (!row.status.has("startTime")) return "";
  return age_of(row.status["startTime"], parse_time(row.status["completionTime"].text()).value_or(row.now));
}

Value last_schedule(const Row& row) {
  return row.status.has("lastScheduleTime") ? age_of(row.status["lastScheduleTime"], row.now) : "<none>";
}

/// Such as "daemonset.apps/logs".
Value controller(const Row& row) {
  for (const Value& owner : row.object.json["metadata"]["ownerReferences"].items()) {
    if (!owner["controller"].boolean()) continue;
    const auto version = split(owner["apiVersion"].text(), "/");
    return fmt::format("{}{}/{}", lower_case(owner["kind"].text()),
                       version.size() > 1 ? "." + version.front() : "", owner["name"].text());
  }
  return "<none>";
}

}  // namespace

Columns deployment_columns() {
  return {name(),
          {"Ready", ready_replicas},
          number("Up-to-date", "status.updatedReplicas"),
          number("Available", "status.availableReplicas"),
          age(),
          containers(),
          images(),
          selector()};
}

Columns replica_set_columns() {
  return {name(),
          number("Desired", "spec.replicas"),
          number("Current", "status.replicas"),
          number("Ready", "status.readyReplicas"),
          age(),
          containers(),
          images(),
          selector()};
}

Columns stateful_set_columns() { return {name(), {"Ready", ready_replicas}, age(), containers(), images()}; }

Columns daemon_set_columns() {
  return {
      name(),
      number("Desired", "status.desiredNumberScheduled"),
      number("Current", "status.currentNumberScheduled"),
      number("Ready", "status.numberReady"),
      number("Up-to-date", "status.updatedNumberScheduled"),
      number("Available", "status.numberAvailable"),
      {"Node Selector",
       [](const Row& row) { return or_else(format_labels(row.spec["template"]["spec"]["nodeSelector"])); }},
      age(),
      containers(),
      images(),
      selector()};
}

Columns job_columns() {
  return {name(),
          {"Status", job_status},
          {"Completions", completions},
          {"Duration", job_duration},
          age(),
          containers(),
          images(),
          selector()};
}

Columns cron_job_columns() {
  return {
      name(),
      text("Schedule", "spec.schedule"),
      text("Timezone", "spec.timeZone", "<none>"),
      {"Suspend", [](const Row& row) { return row.spec["suspend"].boolean() ? "True" : "False"; }, "boolean"},
      {"Active", [](const Row& row) { return row.status["active"].items().size(); }, "integer"},
      {"Last Schedule", last_schedule},
      age(),
      containers(),
      images(),
      selector()};
}

Columns revision_columns() {
  return {name(), {"Controller", controller}, number("Revision", "revision"), age()};
}

}  // namespace berth::tables
