#include <fmt/core.h>

#include "api/lists.hpp"
#include "api/selector.hpp"
#include "api/text.hpp"
#include "api/validation/checks.hpp"

namespace berth::validation {
namespace {

void check_template(const Field& pod) {
  check_labels(pod["metadata"]["labels"].at(pod["labels"]));
  check_annotations(pod["metadata"]["annotations"].at(pod["annotations"]));
  check_pod_spec(pod["spec"]);
}

void check_selects_template(const Field& spec, const Selector& selector) {
  const Field labels = spec["template"]["metadata"]["labels"];
  if (selector.matches(*labels)) return;
  labels.invalid_collection("`selector` does not match template `labels`",
                            selector.matches_nothing()
                                ? "add selector.matchLabels, with the template's labels"
                                : "the template's labels must meet " + selector.text());
}

void check_selector(Kind kind, const Field& spec) {
  const Field selector = spec["selector"];
  if (kind == Kind::ReplicationController) {
    selector.require();
    return check_selects_template(spec, Selector::equal_to(*selector));
  }
  if (!selector && kind != Kind::DaemonSet) selector.required();
  check_label_selector(selector);
  const Selector parsed = Selector::from(*selector);
  if (parsed.matches_everything() && kind != Kind::Job) {
    selector.invalid("empty selector is invalid for " +
                     lower_case(kind == Kind::ReplicaSet ? "deployment" : info(kind).name));
  }
  check_selects_template(spec, parsed);
}

bool is_zero(const Field& count) { return count->is_text() ? count.text() == "0%" : count->integer() == 0; }

void check_deployment_strategy(const Field& strategy) {
  const Field rolling = strategy["rollingUpdate"];
  strategy["type"].at(strategy).one_of({"Recreate", "RollingUpdate"});
  if (!rolling) return;
  if (strategy["type"].text() == "Recreate")
    return rolling.forbidden("may not be specified when strategy `type` is 'Recreate'");
  check_count_or_percent(rolling["maxUnavailable"], true);
  check_count_or_percent(rolling["maxSurge"], false);
  if (is_zero(rolling["maxUnavailable"]) && is_zero(rolling["maxSurge"])) {
    rolling["maxUnavailable"].invalid("may not be 0 when `maxSurge` is 0");
  }
}

void check_deployment(const Field& spec) {
  check_deployment_strategy(spec["strategy"]);
  if (spec["progressDeadlineSeconds"]->integer() <= spec["minReadySeconds"]->integer()) {
    spec["progressDeadlineSeconds"].invalid("must be greater than minReadySeconds");
  }
}

void check_daemon_set(const Field& spec) {
  const Field strategy = spec["updateStrategy"];
  strategy["type"].at(strategy).one_of({"RollingUpdate", "OnDelete"});
  if (strategy["type"].text() != "RollingUpdate") return;
  const Field unavailable = strategy["rollingUpdate"]["maxUnavailable"];
  const Field surge = strategy["rollingUpdate"]["maxSurge"];
  check_count_or_percent(unavailable, true);
  check_count_or_percent(surge, true);
  if (is_zero(unavailable) && is_zero(surge)) unavailable.required("cannot be 0 when maxSurge is 0");
  if (!is_zero(unavailable) && !is_zero(surge))
    surge.invalid("may not be set when maxUnavailable is non-zero");
}

void check_stateful_set(const Field& spec) {
  if (const Field policy = spec["podManagementPolicy"];
      policy.text() != "OrderedReady" && policy.text() != "Parallel") {
    policy.invalid("must be 'OrderedReady' or 'Parallel'");
  }
  const Field strategy = spec["updateStrategy"];
  if (strategy["type"].text() == "RollingUpdate") {
    strategy["rollingUpdate"]["partition"].at_least(0);
  } else if (strategy["type"].text() != "OnDelete") {
    strategy.invalid("must be 'RollingUpdate' or 'OnDelete'");
  } else if (const Field rolling = strategy["rollingUpdate"]) {
    rolling.invalid("only allowed for updateStrategy 'RollingUpdate'");
  }
  for (const auto* key : {"whenDeleted", "whenScaled"})
    spec["persistentVolumeClaimRetentionPolicy"][key].one_of({"Retain", "Delete"});
  spec["ordinals"]["start"].at_least(0);
  if (!spec["serviceName"]->empty()) check_name(spec["serviceName"], dns_label_faults);
  for (const Field& claim : spec["volumeClaimTemplates"].items()) check_claim_spec(claim["spec"]);
}

/// A StatefulSet's containers may also mount the volumes that its claim templates will give each pod.
Value with_claimed_volumes(const Value& spec) {
  Value pod = spec["template"];
  for (const Value& claim : spec["volumeClaimTemplates"].items()) {
    const Value& name = claim["metadata"]["name"];
    if (!pod["spec"]["volumes"].item_with("name", name.text()).is_null()) continue;
    pod.edit("spec").edit("volumes").push({{"name", name}, {"persistentVolumeClaim", {{"claimName", name}}}});
  }
  return pod;
}

void check_job_spec(const Field& spec) {
  for (const auto* key :
       {"parallelism", "completions", "activeDeadlineSeconds", "backoffLimit", "ttlSecondsAfterFinished"}) {
    spec[key].at_least(0);
  }
  if (const Field mode = spec["completionMode"]) mode.one_of({"NonIndexed", "Indexed"});
  if (spec["completionMode"].text() == "Indexed")
    spec["completions"].require("when completion mode is Indexed");
  check_template(spec["template"]);
  if (const Field policy = spec["template"]["spec"]["restartPolicy"]; policy.text() == "Always") {
    policy.required(R"(valid values: "OnFailure", "Never")",
                    "a Job's pods must end: write \"restartPolicy: Never\"");
  }
}

void check_cron_job(const Field& cron_job) {
  const Field spec = cron_job["spec"];
  if (const Field schedule = spec["schedule"]; schedule.require() && !schedule.text().starts_with('@')) {
    auto fields = split(schedule.text(), " ");
    std::erase(fields, "");
    if (fields.size() != 5)
      schedule.invalid(
          fmt::format("expected exactly 5 fields, found {}: [{}]", fields.size(), join(fields, " ")));
  }
  spec["concurrencyPolicy"].one_of({"Allow", "Forbid", "Replace"});
  check_job_spec(spec["jobTemplate"]["spec"]);
  if (const Field name = cron_job["metadata"]["name"]; name.text().size() > 52)
    name.invalid("must be no more than 52 characters");
}

}  // namespace

void check_workload(Kind kind, const Field& workload) {
  if (kind == Kind::CronJob) return check_cron_job(workload);
  const Field spec = workload["spec"];
  check_selector(kind, spec);
  if (kind == Kind::Job) return check_job_spec(spec);

  for (const auto* key : {"replicas", "minReadySeconds"}) spec[key].at_least(0);
  // For a StatefulSet, Kubernetes lets a negative one through.
  if (kind != Kind::StatefulSet) spec["revisionHistoryLimit"].at_least(0);
  const Value pod = with_claimed_volumes(*spec);
  check_template(spec["template"].showing(pod));
  const Field pod_spec = spec["template"]["spec"];
  pod_spec["restartPolicy"].one_of({"Always"});
  if (const Field deadline = pod_spec["activeDeadlineSeconds"]) {
    deadline.forbidden(fmt::format("activeDeadlineSeconds in {} is not Supported",
                                   kind == Kind::Deployment ? "ReplicaSet" : info(kind).name));
  }
  if (kind == Kind::Deployment) check_deployment(spec);
  if (kind == Kind::DaemonSet) check_daemon_set(spec);
  if (kind == Kind::StatefulSet) check_stateful_set(spec);
}

void check_workload_update(Kind kind, const Field& workload, const Value& old) {
  const Field spec = workload["spec"];
  const auto changed = [&](std::string_view key) { return *spec[key] != old["spec"][key]; };
  if (kind == Kind::StatefulSet) {
    if (ranges::none_of(Choices{"podManagementPolicy", "selector", "serviceName", "volumeClaimTemplates"},
                        changed))
      return;
    return spec.forbidden(
        "updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', "
        "'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and "
        "'minReadySeconds' are forbidden");
  }
  if (kind == Kind::ReplicationController || kind == Kind::CronJob) return;
  check_immutable(spec["selector"], old["spec"]["selector"]);
  if (kind != Kind::Job) return;
  check_immutable(spec["completionMode"], old["spec"]["completionMode"]);
  if (spec["completionMode"].text() != "Indexed")
    check_immutable(spec["completions"], old["spec"]["completions"]);

  // Until a suspended Job first starts, a queue may still choose where its pods go.
  Value allowed = old["spec"]["template"];
  if (old["spec"]["suspend"].boolean() && !old["status"].has("startTime")) {
    const Value& wanted = *spec["template"];
    allowed.set("metadata", wanted["metadata"]);
    for (const auto* key : {"affinity", "nodeSelector", "schedulingGates", "tolerations"}) {
      wanted["spec"].has(key) ? allowed.edit("spec").set(key, wanted["spec"][key])
                              : allowed.edit("spec").erase(key);
    }
  }
  check_immutable(spec["template"], allowed);
}

}  // namespace berth::validation
