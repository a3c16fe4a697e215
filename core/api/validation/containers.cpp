#include <fmt/core.h>

#include "api/validation/checks.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace berth::validation {
namespace {

constexpr std::array<std::string_view, 3> probe_keys{"livenessProbe", "readinessProbe", "startupProbe"};

void check_ports(const Field& ports) {
  Seen names;
  for (const Field& port : ports.items()) {
    if (const Field name = port["name"]; !name->empty()) {
      check_name(name, port_name_faults);
      if (!names.insert(name.text()).second) name.duplicate();
    }
    const Field number = port["containerPort"];
    if (number->integer() == 0) {
      number.required();
    } else {
      check_port(number);
    }
    if (port["hostPort"]->integer() != 0) check_port(port["hostPort"]);
    port["protocol"].one_of({"SCTP", "TCP", "UDP"});
  }
}

void check_host_ports(const Field& container, bool host_network, Seen& taken) {
  for (const Field& port : container["ports"].items()) {
    const Field host_port = port["hostPort"];
    if (host_port->integer() == 0) continue;
    const Value address =
        fmt::format("{}/{}/{}", port["protocol"].text(), port["hostIP"].text(), host_port->integer());
    if (!taken.insert(address.text()).second) host_port.showing(address).duplicate();
    if (host_network && *host_port != *port["containerPort"]) {
      host_port.invalid("must match `containerPort` when `hostNetwork` is true");
    }
  }
}

void check_environment(const Field& variables) {
  for (const Field& variable : variables.items()) {
    if (variable["name"].require() && variable["name"].text().find('=') != std::string::npos) {
      variable["name"].invalid(
          "a valid environment variable name must consist only of printable ASCII characters other than '='");
    }
    const Value blank;
    const Field source = variable["valueFrom"].showing(blank);
    const auto sources = (*variable)["valueFrom"].members().size();
    if (sources > 0 && !variable["value"]->empty()) {
      source.invalid("may not be specified when `value` is not empty");
    } else if (sources > 1) {
      source.invalid("may not have more than one field specified at a time");
    }
  }
}

void check_mounts(const Field& mounts, const Seen& volumes) {
  Seen paths;
  for (const Field& mount : mounts.items()) {
    if (const Field name = mount["name"]; !name.require() || !volumes.contains(name.text())) {
      const auto meant = closest(name.text(), std::vector(volumes.begin(), volumes.end()));
      name.not_found(meant ? fmt::format("did you mean {}?", *meant)
                           : "add a volume of this name to the pod's volumes");
    }
    if (const Field path = mount["mountPath"]; path.require() && !paths.insert(path.text()).second) {
      path.invalid("must be unique");
    }
  }
}

void check_probe(const Field& probe, bool may_need_several_successes) {
  int handlers = 0;
  for (const auto* key : {"exec", "httpGet", "tcpSocket", "grpc"}) {
    const Field handler = probe[key];
    if (!handler) continue;
    if (++handlers > 1) {
      handler.forbidden("may not specify more than 1 handler type");
    } else if (probe->has("exec")) {
      handler["command"].require();
    } else {
      check_port_or_name(handler["port"]);
    }
  }
  if (handlers == 0) probe.required("must specify a handler type");
  for (const auto* key :
       {"initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold"}) {
    probe[key].at_least(0);
  }
  if (!may_need_several_successes && probe["successThreshold"]->integer() != 1)
    probe["successThreshold"].invalid("must be 1");
}

void check_container(const Field& container, const Seen& volumes, bool runs_once) {
  container["image"].require();
  container["imagePullPolicy"].one_of({"Always", "IfNotPresent", "Never"});
  container["terminationMessagePolicy"].one_of({"File", "FallbackToLogsOnError"});
  check_ports(container["ports"]);
  check_environment(container["env"]);
  check_mounts(container["volumeMounts"], volumes);
  check_container_resources(container["resources"]);
  constexpr std::string_view only_sidecars =
      "may not be set for init containers without restartPolicy=Always";
  if (runs_once && container->has("lifecycle")) container["lifecycle"].forbidden(only_sidecars);
  for (const std::string_view key : probe_keys) {
    if (!container->has(key)) continue;
    if (runs_once) {
      container[key].forbidden(only_sidecars);
    } else {
      check_probe(container[key], key == "readinessProbe");
    }
  }
}

}  // namespace

void check_containers(const Field& spec, const Seen& volumes) {
  const bool host_network = (*spec)["hostNetwork"].boolean();
  Seen names;
  Seen host_ports;
  spec["containers"].require();
  for (const Field& container : spec["containers"].items()) {
    check_unique_name(container["name"], names);
    check_container(container, volumes, false);
    check_host_ports(container, host_network, host_ports);
  }
  for (const Field& container : spec["initContainers"].items()) {
    check_unique_name(container["name"], names);
    check_container(container, volumes, container["restartPolicy"].text() != "Always");
    // Init containers run one at a time, so each may reuse a port.
    Seen own_ports;
    check_host_ports(container, false, own_ports);
  }
}

}  // namespace berth::validation
