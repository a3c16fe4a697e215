#include "api/validation/validate.hpp"

#include <fmt/core.h>

#include "api/intake/admission.hpp"
#include "api/lists.hpp"
#include "api/quantity.hpp"
#include "api/validation/checks.hpp"
#include "api/workload.hpp"

namespace berth {
namespace validation {
namespace {

void check_node(const Field& node) {
  check_taints(node["spec"]["taints"].at(node["metadata"]["taints"]));
  for (const Field& amounts : {node["status"]["capacity"], node["status"]["allocatable"]}) {
    for (const Member& each : amounts->members()) check_amount(amounts[each.key], each.key);
  }
}

void check_priority_class(const Field& priority_class) {
  constexpr std::int64_t highest = 1'000'000'000;
  const Field name = priority_class["metadata"]["name"];
  const auto is_it = [&](const Value& built_in) {
    return built_in["metadata"]["name"] == *name && built_in["value"] == *priority_class["value"];
  };
  if (!name.text().starts_with("system-")) {
    if (priority_class["value"]->integer() > highest) {
      priority_class["value"].forbidden(
          fmt::format("maximum allowed value of a user defined priority is {}", highest));
    }
  } else if (ranges::none_of(system_priority_classes(), is_it)) {
    name.forbidden(
        fmt::format("priority class names with 'system-' prefix are reserved for system use only. error: "
                    "{} is not a known system priority class",
                    name.text()));
  }
  priority_class["preemptionPolicy"].one_of({"PreemptLowerPriority", "Never"});
}

void check_runtime_class(const Field& runtime_class) {
  check_name(runtime_class["handler"], dns_label_faults);
  const Value overhead{{"limits", *runtime_class["overhead"]["podFixed"]}};
  check_container_resources(runtime_class["overhead"].showing(overhead));
  check_labels(runtime_class["scheduling"]["nodeSelector"]);
  check_tolerations(runtime_class["scheduling"]["tolerations"]);
}

/// Two fields of a LimitRange's item that must be in order.
struct Ordering {
  std::string_view lower;
  std::string_view upper;
  std::string_view blamed;
  std::string_view message;
};

constexpr std::array<Ordering, 6> limit_orderings{{
    {"min", "max", "min", "min value {} is greater than max value {}"},
    {"min", "defaultRequest", "defaultRequest", "min value {} is greater than default request value {}"},
    {"defaultRequest", "max", "defaultRequest", "default request value {} is greater than max value {}"},
    {"defaultRequest", "default", "defaultRequest",
     "default request value {} is greater than default limit value {}"},
    {"min", "default", "default", "min value {} is greater than default value {}"},
    {"default", "max", "default", "default value {} is greater than max value {}"},
}};

void check_limit(const Field& limit) {
  const Field type = limit["type"];
  if (type.text().find('/') == std::string::npos &&
      !contains(Choices{"Container", "Pod", "PersistentVolumeClaim"}, type.text())) {
    type.invalid("must be a standard limit type or fully qualified",
                 "use Container, Pod or PersistentVolumeClaim");
  }
  for (const Field& defaults : {limit["default"], limit["defaultRequest"]}) {
    if (type.text() == "Pod" && !defaults->empty())
      defaults.forbidden("may not be specified when `type` is 'Pod'");
  }
  for (const auto& [lower, upper, blamed, message] : limit_orderings) {
    for (const auto& [name, low] : (*limit)[lower].members()) {
      const Value& high = (*limit)[upper][name];
      if (high.is_null() || *Quantity::from(low) <= *Quantity::from(high)) continue;
      // Kubernetes shows the minimum, whichever bound the default breaks.
      const Value& shown = (*limit)[blamed == "default" && (*limit)["min"].has(name) ? "min" : blamed][name];
      limit[blamed].entry(name).showing(shown).invalid(
          fmt::format(fmt::runtime(message), low.text(), high.text()));
    }
  }
}

void check_limit_range(const Field& spec) {
  Seen types;
  for (const Field& limit : spec["limits"].items()) {
    if (!types.insert(limit["type"].text()).second) limit["type"].duplicate();
    check_limit(limit);
  }
}

void check_budget(const Field& spec) {
  if (spec["minAvailable"] && spec["maxUnavailable"])
    spec.invalid("minAvailable and maxUnavailable cannot be both set");
  check_count_or_percent(spec["minAvailable"], true);
  check_count_or_percent(spec["maxUnavailable"], true);
  check_label_selector(spec["selector"]);
  if (const Field policy = spec["unhealthyPodEvictionPolicy"])
    policy.one_of({"AlwaysAllow", "IfHealthyBudget"});
}

void check_service(const Field& spec) {
  const Field ports = spec["ports"];
  if (spec["clusterIP"].text() != "None" && spec["type"].text() != "ExternalName") ports.require();
  Seen names;
  for (const Field& port : ports.items()) {
    if (ports->items().size() > 1 || !port["name"]->empty()) check_unique_name(port["name"], names);
    check_port(port["port"]);
    port["protocol"].one_of({"SCTP", "TCP", "UDP"});
    check_port_or_name(port["targetPort"]);
    if (port["nodePort"]->integer() != 0 && spec["type"].text() == "ClusterIP") {
      port["nodePort"].forbidden("may not be used when `type` is 'ClusterIP'");
    }
  }
  check_labels(spec["selector"]);
  spec["sessionAffinity"].one_of({"ClientIP", "None"});
  spec["type"].one_of({"ClusterIP", "ExternalName", "LoadBalancer", "NodePort"});
}

void check_object(Kind kind, const Field& object) {
  check_metadata(kind, object["metadata"]);
  if (is_workload(kind) || kind == Kind::CronJob) return check_workload(kind, object);
  switch (kind) {
    case Kind::Pod: return check_pod(object);
    case Kind::Node: return check_node(object);
    case Kind::PriorityClass: return check_priority_class(object);
    case Kind::RuntimeClass: return check_runtime_class(object);
    case Kind::StorageClass: return check_storage_class(object);
    case Kind::LimitRange: return check_limit_range(object["spec"]);
    case Kind::CSINode: return check_csi_node(object["spec"]);
    case Kind::PersistentVolume: return check_volume(object["spec"]);
    case Kind::PersistentVolumeClaim: return check_claim_spec(object["spec"]);
    case Kind::Service: return check_service(object["spec"]);
    case Kind::PodDisruptionBudget: return check_budget(object["spec"]);
    default: return;
  }
}

struct Frozen {
  Kind kind;
  std::string_view key;
  /// Empty where Kubernetes says only that the field is immutable.
  std::string_view message = {};
};

constexpr std::array<Frozen, 8> frozen_fields{{
    {Kind::PriorityClass, "value", "may not be changed in an update."},
    {Kind::PriorityClass, "preemptionPolicy"},
    {Kind::RuntimeClass, "handler"},
    {Kind::StorageClass, "parameters", "updates to parameters are forbidden."},
    {Kind::StorageClass, "provisioner", "updates to provisioner are forbidden."},
    {Kind::StorageClass, "reclaimPolicy", "updates to reclaimPolicy are forbidden."},
    {Kind::StorageClass, "volumeBindingMode"},
    {Kind::ControllerRevision, "data"},
}};

void check_update(Kind kind, const Field& object, const Value& old) {
  for (const auto* key : {"name", "namespace", "uid"})
    check_immutable(object["metadata"][key], old["metadata"][key]);
  for (const auto& [of_kind, key, message] : frozen_fields) {
    if (of_kind != kind || *object[key] == old[key]) continue;
    message.empty() ? check_immutable(object[key], old[key]) : object[key].forbidden(message);
  }
  const Field spec = object["spec"];
  const auto freeze_once_set = [&](std::string_view key) {
    if (!old["spec"][key].empty()) check_immutable(spec[key], old["spec"][key]);
  };
  if (is_workload(kind)) return check_workload_update(kind, object, old);
  switch (kind) {
    case Kind::Pod: return check_pod_update(object, old);
    case Kind::PersistentVolumeClaim: return check_claim_update(spec, old);
    case Kind::PersistentVolume: freeze_once_set("volumeMode"); return freeze_once_set("nodeAffinity");
    case Kind::Node: freeze_once_set("podCIDRs"); return freeze_once_set("providerID");
    default: return;
  }
}

}  // namespace
}  // namespace validation

void validate(Kind kind, const Value& object) {
  validation::Report report;
  validation::check_object(kind, report.root(object));
  report.finish();
}

void validate_update(Kind kind, const Value& object, const Value& old) {
  validation::Report report;
  // What a real cluster once accepted stays acceptable while only its metadata changes.
  if (object.has("spec") && object["spec"] == old["spec"]) {
    validation::check_metadata(kind, report.root(object)["metadata"]);
  } else {
    validation::check_object(kind, report.root(object));
  }
  validation::check_update(kind, report.root(object), old);
  report.finish();
}

}  // namespace berth
