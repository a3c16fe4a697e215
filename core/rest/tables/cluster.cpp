#include <fmt/core.h>

#include <set>

#include "api/lists.hpp"
#include "api/text.hpp"
#include "rest/age.hpp"
#include "rest/tables/columns.hpp"

namespace berth::tables {
namespace {

Value node_status(const Row& row) {
  std::string status = row.object.condition_holds("Ready") ? "Ready" : "NotReady";
  if (row.object.condition("Ready").is_null()) status = "Unknown";
  return row.spec["unschedulable"].boolean() ? status + ",SchedulingDisabled" : status;
}

Value node_roles(const Row& row) { return roles_of(row.object); }

Column node_address(std::string_view title, std::string_view type) {
  return {title, [type](const Row& row) {
            return or_else(row.status["addresses"].item_with("type", type)["address"].text());
          }};
}

Value first_seen(const Row& row) {
  const Value& event = row.object.json;
  return age_of(event[event.has("firstTimestamp") ? "firstTimestamp" : "eventTime"], row.now);
}

Value last_seen(const Row& row) {
  const Value& event = row.object.json;
  if (event.has("series")) return age_of(event["series"]["lastObservedTime"], row.now);
  return event.has("lastTimestamp") ? age_of(event["lastTimestamp"], row.now) : first_seen(row);
}

Value event_count(const Row& row) {
  const Value& event = row.object.json;
  return event["series"]["count"].integer(event["count"].integer(1));
}

Value event_object(const Row& row) {
  const Value& about = row.object.json["involvedObject"];
  return lower_case(about["kind"].text()) + (about["name"].empty() ? "" : "/" + about["name"].text());
}

Value event_source(const Row& row) {
  const Value& event = row.object.json;
  const std::string component =
      or_else(event["source"]["component"].text(), event["reportingComponent"].text());
  const std::string host = or_else(event["source"]["host"].text(), event["reportingInstance"].text());
  return host.empty() ? component : component + ", " + host;
}

Value external_addresses(const Row& row) {
  const std::string& type = row.spec["type"].text();
  if (type == "ExternalName") return row.spec["externalName"].text();
  auto addresses = map_to(row.status["loadBalancer"]["ingress"].items(), [](const Value& ingress) {
    return or_else(ingress["ip"].text(), ingress["hostname"].text());
  });
  std::sort(addresses.begin(), addresses.end());
  append(addresses, row.spec["externalIPs"].texts());
  return or_else(join(addresses, ","), type == "LoadBalancer" ? "<pending>" : "<none>");
}

Value service_ports(const Row& row) {
  const auto spelt = [](const Value& port) {
    const std::string on_node = port.has("nodePort") ? fmt::format(":{}", port["nodePort"].integer()) : "";
    return fmt::format("{}{}/{}", port["port"].integer(), on_node, port["protocol"].text());
  };
  return or_else(join(map_to(row.spec["ports"].items(), spelt), ","));
}

}  // namespace

std::string roles_of(const Object& node) {
  constexpr std::string_view prefix = "node-role.kubernetes.io/";
  std::set<std::string> roles{node.labels["kubernetes.io/role"].text()};
  for (const Member& label : node.labels.members()) {
    if (label.key.starts_with(prefix)) roles.insert(label.key.substr(prefix.size()));
  }
  roles.erase("");
  return or_else(join(std::vector(roles.begin(), roles.end()), ","));
}

Columns node_columns() {
  return {name(),
          {"Status", node_status},
          {"Roles", node_roles},
          age(),
          text("Version", "status.nodeInfo.kubeletVersion"),
          wide(node_address("Internal-IP", "InternalIP")),
          wide(node_address("External-IP", "ExternalIP")),
          wide(text("OS-Image", "status.nodeInfo.osImage", "<unknown>")),
          wide(text("Kernel-Version", "status.nodeInfo.kernelVersion", "<unknown>")),
          wide(text("Container-Runtime", "status.nodeInfo.containerRuntimeVersion", "<unknown>"))};
}

Columns event_columns() {
  return {{"Last Seen", last_seen},
          text("Type", "type"),
          text("Reason", "reason"),
          {"Object", event_object},
          wide(text("Subobject", "involvedObject.fieldPath")),
          wide({"Source", event_source}),
          {"Message", [](const Row& row) { return trim(row.object.json["message"].text()); }},
          wide({"First Seen", first_seen}),
          wide({"Count", event_count}),
          wide(name())};
}

Columns service_columns() {
  return {name(),
          text("Type", "spec.type"),
          text("Cluster-IP", "spec.clusterIP", "<none>"),
          {"External-IP", external_addresses},
          {"Port(s)", service_ports},
          age(),
          wide({"Selector", [](const Row& row) { return or_else(format_labels(row.spec["selector"])); }})};
}

}  // namespace berth::tables
