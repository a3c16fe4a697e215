#include "base/lists.hpp"
#include "base/wording.hpp"
#include "scheduler/plugins/registry.hpp"

namespace berth {
namespace {

Edits give_up_port(const UnfitNode& unfit) {
  if (unfit.pod.spec->host_network) return {};
  return map_to(unfit.pod.spec->host_ports, [](const HostPort& held) {
    const auto release = [number = held.port](Value& container) {
      if (!container.has("ports")) return;
      for (Value& port : container.edit("ports").edit_items()) {
        if (port["hostPort"].integer() == number) port.erase("hostPort");
      }
    };
    return Edit{tr("do without host port {}", held.port),
                [=](Value& spec) { for_each_container(spec, release); }};
  });
}

constexpr Cause port_is_taken{.message = "node(s) didn't have free ports for the requested pod ports",
                              .code = Code::Unschedulable,
                              .propose_edits = give_up_port};

class PortFilter final : public Filter {
 public:
  using Filter::Filter;

  void check(NodeId node, Status& status) const override {
    for (const HostPort& port : cycle_.spec.host_ports) {
      if (!counts(port)) continue;
      const auto holders = pods_to_blame({&node, 1}, [&](const Pod& other) {
        return ranges::any_of(other.spec->host_ports,
                              [&](const HostPort& held) { return counts(held) && held.collides_with(port); });
      });
      if (holders.empty()) continue;
      status.add(port_is_taken, [&] {
        return Evidence{tr("needs host port {}", port.text()), say_where(holders, tr("using it")),
                        titles(holders), "spec.containers[*].ports"};
      });
    }
  }

  void narrow(NodeSet& nodes) const override {
    for (const HostPort& port : cycle_.spec.host_ports) {
      narrow_among(nodes, cycle_.cache.pod_index.holding_port(port.port));
    }
  }

 private:
  bool counts(const HostPort& port) const {
    return !port.belongs_to_sidecar || cycle_.features.has(Feature::SidecarHostPorts);
  }
};

class NodePorts final : public Plugin {
  std::unique_ptr<Filter> filter(const CycleState& cycle) const override {
    return cycle.spec.host_ports.empty() ? nullptr : std::make_unique<PortFilter>(cycle);
  }
};

}  // namespace

PluginInfo node_ports() {
  return {.name = "NodePorts", .points = point::filters, .make = make_without_args<NodePorts>};
}

}  // namespace berth
