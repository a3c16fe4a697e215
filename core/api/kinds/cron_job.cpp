#include "api/cron.hpp"
#include "api/kinds/descriptor.hpp"
#include "api/time_zones.hpp"

namespace berth::kinds {
namespace {

void default_cron_job(Value& object) {
  Value& spec = object.edit("spec");
  fill(spec, {{"concurrencyPolicy", "Allow"},
              {"failedJobsHistoryLimit", 1},
              {"jobTemplate", {{"metadata", Value::map()}}},
              {"successfulJobsHistoryLimit", 3},
              {"suspend", false}});
  default_template(spec.edit("jobTemplate").edit("spec"));
}

std::string say_why_no_schedule(const std::string& text) {
  if (text.starts_with('@')) return "unrecognized descriptor: " + text;
  auto fields = split(text, " ");
  std::erase(fields, "");
  if (fields.size() == 5) return "a field is out of its range, or is not a number or a name";
  return fmt::format("expected exactly 5 fields, found {}: [{}]", fields.size(), join(fields, " "));
}

void check_time_zone(const Field& zone) {
  const std::string& name = zone.text();
  if (name.empty()) return zone.invalid("timeZone must be nil or non-empty string");
  if (lower_case(name) == "local")
    return zone.invalid(
        "timeZone must be an explicit time zone as defined in https://www.iana.org/time-zones");
  const std::vector<std::string> known = time_zone_names();
  if (contains(known, name)) return;
  const auto meant = closest(name, known);
  zone.invalid("unknown time zone " + name, meant ? "did you mean " + *meant + "?" : "");
}

void check_cron_job(const Field& cron_job) {
  const Field spec = cron_job["spec"];
  const Field schedule = spec["schedule"];
  if (schedule.require() && !Schedule::parse(schedule.text()))
    schedule.invalid(say_why_no_schedule(schedule.text()));
  if (const Field zone = spec["timeZone"]) check_time_zone(zone);
  spec["concurrencyPolicy"].one_of({"Allow", "Forbid", "Replace"});
  check_job_spec(spec["jobTemplate"]["spec"]);
  if (const Field name = cron_job["metadata"]["name"]; name.text().size() > 52)
    name.invalid("must be no more than 52 characters");
}

Value last_schedule(const Row& row) {
  return row.status.has("lastScheduleTime") ? age_of(row.status["lastScheduleTime"], row.now) : "<none>";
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

}  // namespace

KindInfo cron_job() {
  return {
      .name = "CronJob",
      .api_version = "batch/v1",
      .plural = "cronjobs",
      .short_names = {"cj"},
      .is_in_all = true,
      .retired_versions = {"batch/v1beta1", "batch/v2alpha1"},
      .make_view = view_as<CronJob>,
      .set_defaults = default_cron_job,
      .prepare_for_create = [](Value& object, const ObjectSet&) { object.set("status", Value::map()); },
      .validate = check_cron_job,
      .has_generation = true,
      .subresources = {"status"},
      .columns = cron_job_columns,
      .snapshot = R"(
  spec: {jobTemplate: {metadata: *metadata, spec: *workloadSpec}, "*": true},
  status: {lastScheduleTime: true, lastSuccessfulTime: true})",
  };
}

}  // namespace berth::kinds
