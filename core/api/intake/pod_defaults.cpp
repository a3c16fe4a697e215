#include "api/intake/defaults.hpp"
#include "api/intake/editing.hpp"
#include "api/pod_spec.hpp"

namespace berth {
namespace {

/// An image with no tag and no digest, or with the tag `latest`, is pulled every time.
const Value& pull_policy_for(std::string_view image) {
  static const Value always = "Always";
  static const Value if_not_present = "IfNotPresent";
  const auto digest = image.find('@');
  std::string_view name = image.substr(0, digest);
  name.remove_prefix(name.rfind('/') + 1);
  const bool untagged =
      !image.empty() && digest == std::string_view::npos && name.find(':') == std::string_view::npos;
  return untagged || name.ends_with(":latest") ? always : if_not_present;
}

void default_field_ref(Value& parent) {
  static const Value field{{"apiVersion", "v1"}};
  static const Value resource{{"divisor", "0"}};
  static const Value file_key{{"optional", false}};
  update(parent, "fieldRef", [](Value& reference) { fill(reference, field); });
  update(parent, "resourceFieldRef", [](Value& reference) { fill(reference, resource); });
  update(parent, "fileKeyRef", [](Value& reference) { fill(reference, file_key); });
}

void default_handler(Value& handler) {
  static const Value http{{"path", "/"}, {"scheme", "HTTP"}};
  static const Value grpc{{"service", ""}};
  update(handler, "httpGet", [](Value& action) { fill(action, http); });
  update(handler, "grpc", [](Value& action) { fill(action, grpc); });
}

void default_probe(Value& probe) {
  static const Value defaults{
      {"failureThreshold", 3}, {"periodSeconds", 10}, {"successThreshold", 1}, {"timeoutSeconds", 1}};
  for (const auto& [key, value] : defaults.members()) {
    if (probe[key].integer() == 0) probe.set(key, value);
  }
  default_handler(probe);
}

void round_up_requirements(Value& resources) {
  round_up_resources(resources, "limits");
  round_up_resources(resources, "requests");
}

void default_container(Value& container) {
  static const Value defaults{{"resources", Value::map()},
                              {"terminationMessagePath", "/dev/termination-log"},
                              {"terminationMessagePolicy", "File"}};
  static const Value port_defaults{{"protocol", "TCP"}};
  fill(container, defaults);
  if (container["imagePullPolicy"].empty())
    container.set("imagePullPolicy", pull_policy_for(container["image"].text()));
  update(container, "resources", round_up_requirements);
  update_each(container, "ports", [](Value& port) { fill(port, port_defaults); });
  update_each(container, "env", [](Value& variable) { update(variable, "valueFrom", default_field_ref); });
  for (const auto* probe : {"livenessProbe", "readinessProbe", "startupProbe"})
    update(container, probe, default_probe);
  update(container, "lifecycle", [](Value& hooks) {
    update(hooks, "postStart", default_handler);
    update(hooks, "preStop", default_handler);
  });
}

void default_downward_api(Value& parent) {
  update(parent, "downwardAPI", [](Value& source) { update_each(source, "items", default_field_ref); });
}

void default_projection(Value& projection) {
  static const Value token{{"expirationSeconds", 3600}};
  default_downward_api(projection);
  update(projection, "serviceAccountToken", [](Value& source) { fill(source, token); });
}

void default_volume(Value& volume) {
  static const Value file_mode{{"defaultMode", 0644}};
  static const Value by_source{
      {"configMap", file_mode}, {"downwardAPI", file_mode}, {"projected", file_mode}, {"secret", file_mode}};
  if (volume.members().size() == 1 && volume.has("name")) volume.set("emptyDir", Value::map());
  for (const Member& source : by_source.members()) {
    update(volume, source.key, [&](Value& fields) { fill(fields, source.value); });
  }
  default_volume_source(volume);
  default_downward_api(volume);
  update(volume, "projected", [](Value& source) { update_each(source, "sources", default_projection); });
  update(volume, "ephemeral", [](Value& source) {
    update(source, "volumeClaimTemplate", [](Value& claim) {
      fill(claim, {{"metadata", Value::map()}});
      update(claim, "spec", default_claim_spec);
    });
  });
}

void request_the_limits(Value& resources) {
  if (!resources["limits"].empty()) fill(resources, {{"requests", resources["limits"]}});
}

/// A pod with limits of its own requests what its containers do, or else those limits.
void default_pod_level_resources(Value& spec) {
  if (spec["resources"]["limits"].empty()) return;
  const PodSpec containers({{"containers", spec["containers"]}, {"initContainers", spec["initContainers"]}},
                           "");
  Value requests;
  for (const auto& [name, amount] : containers.requests) {
    if (name == "cpu" || name == "memory") requests.set(name, amount.text());
  }
  update(spec, "resources", [&](Value& resources) {
    fill(resources, {{"requests", requests}});
    request_the_limits(resources);
  });
}

void expose_ports(Value& container) {
  update_each(container, "ports", [](Value& port) {
    if (port["hostPort"].integer() == 0 && port.has("containerPort"))
      port.set("hostPort", port["containerPort"]);
  });
}

/// Kubernetes drops it before 1.35, with the rules. Since then it keeps both, but no pod's place turns on it.
void drop_lone_restart_policy(Value& container) {
  if (!container.has("restartPolicyRules")) container.erase("restartPolicy");
}

}  // namespace

void round_up_resources(Value& parent, std::string_view key) {
  const Value amounts = parent[key];
  for (const auto& [name, amount] : amounts.members()) {
    // In canonical form, only these can be finer than a thousandth.
    if (amount.text().find_first_of("nu-") == std::string::npos) continue;
    Value rounded = Quantity::from(amount).value_or(Quantity()).rounded_up_to_millis().text();
    rounded.set_line(amount.line());
    parent.edit(key).set(name, std::move(rounded));
  }
}

void default_volume_source(Value& volume) {
  static const Value by_source{
      {"azureDisk",
       {{"cachingMode", "ReadWrite"}, {"fsType", "ext4"}, {"kind", "Shared"}, {"readOnly", false}}},
      {"hostPath", {{"type", ""}}},
      {"iscsi", {{"iscsiInterface", "default"}}},
      {"rbd", {{"keyring", "/etc/ceph/keyring"}, {"pool", "rbd"}, {"user", "admin"}}},
      {"scaleIO", {{"fsType", "xfs"}, {"storageMode", "ThinProvisioned"}}}};
  for (const Member& source : by_source.members()) {
    update(volume, source.key, [&](Value& fields) { fill(fields, source.value); });
  }
}

void default_claim_spec(Value& spec) {
  static const Value defaults{{"resources", Value::map()}, {"volumeMode", "Filesystem"}};
  fill(spec, defaults);
  update(spec, "resources", round_up_requirements);
}

void default_pod_spec(Value& spec) {
  static const Value defaults{{"dnsPolicy", "ClusterFirst"},
                              {"restartPolicy", "Always"},
                              {"schedulerName", "default-scheduler"},
                              {"securityContext", Value::map()},
                              {"terminationGracePeriodSeconds", 30}};
  fill(spec, defaults);
  // The two names are one field, and the newer wins.
  const Value account = spec[spec["serviceAccountName"].empty() ? "serviceAccount" : "serviceAccountName"];
  for (const auto* key : {"serviceAccount", "serviceAccountName"}) {
    if (!account.empty() && spec[key] != account) spec.set(key, account);
  }
  update_containers(spec, default_container);
  update_each(spec, "containers", drop_lone_restart_policy);
  update_each(spec, "initContainers", [](Value& container) {
    if (container["restartPolicy"].text() != "Always") drop_lone_restart_policy(container);
  });
  update_each(spec, "ephemeralContainers", default_container);
  update_each(spec, "volumes", default_volume);
  update(spec, "resources", round_up_requirements);
  round_up_resources(spec, "overhead");
}

void default_pod(Value& pod) {
  static const Value defaults{{"spec", {{"enableServiceLinks", true}}}};
  fill(pod, defaults);
  update(pod, "spec", [](Value& spec) {
    default_pod_spec(spec);
    update_containers(spec, [](Value& container) { update(container, "resources", request_the_limits); });
    if (spec["hostNetwork"].boolean()) update_containers(spec, expose_ports);
    if (spec["terminationGracePeriodSeconds"].integer() < 0) spec.set("terminationGracePeriodSeconds", 1);
    default_pod_level_resources(spec);
  });
}

}  // namespace berth
