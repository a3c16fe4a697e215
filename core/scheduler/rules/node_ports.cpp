#include "api/lists.hpp"
#include "scheduler/rules/table.hpp"

namespace berth {
namespace {

class PortFilter final : public Filter {
 public:
  using Filter::Filter;

  void check(NodeId node, Objections& objections) const override {
    for (const HostPort& port : cycle_.spec.host_ports) {
      const auto holders = culprits({&node, 1}, [&](const Pod& other) {
        return ranges::any_of(other.spec->host_ports,
                              [&](const HostPort& held) { return held.collides_with(port); });
      });
      if (holders.empty()) continue;
      objections.add("node(s) didn't have free ports for the requested pod ports", Remedy::Eviction, [&] {
        return Evidence{"needs host port " + port.text(), say_where(holders, "using it"), titles(holders),
                        "spec.containers[*].ports"};
      });
    }
  }

  void narrow(NodeSet& nodes) const override {
    for (const HostPort& port : cycle_.spec.host_ports) {
      narrow_among(nodes, cycle_.placement.census.holding_port(port.port));
    }
  }
};

class NodePorts final : public Rule {
  std::unique_ptr<Filter> filter(const Cycle& cycle) const override {
    return cycle.spec.host_ports.empty() ? nullptr : std::make_unique<PortFilter>(cycle);
  }
};

}  // namespace

Ptr<Rule> node_ports(const Setting& /*args*/) { return std::make_shared<NodePorts>(); }

}  // namespace berth
