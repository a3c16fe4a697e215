#include "node/admission.hpp"

#include <doctest/doctest.h>

#include "base/lists.hpp"
#include "fixtures.hpp"
#include "node/eviction_order.hpp"

namespace berth {
namespace {

std::string verdict(const Ptr<Pod>& pod, const std::vector<Ptr<Pod>>& neighbours = {},
                    std::string_view spec = "", std::string_view pressure = "None") {
  const Node node(
      parse_yaml(fmt::format("{{metadata: {{name: n1}}, spec: {{{}}}, status: {{allocatable: {{cpu: '2', "
                             "pods: '2'}}, conditions: [{{type: {}, status: 'True'}}]}}}}",
                             spec, pressure)));
  const auto rejection = rejection_of(*pod, node, neighbours);
  return rejection ? rejection->reason + ": " + rejection->message : "";
}

Ptr<Pod> running(std::string_view container, std::string_view spec = "",
                 std::string_view metadata = "name: b") {
  return pod_with(container, spec, metadata, "phase: Running");
}

}  // namespace

TEST_CASE("only pods that the kubelet has admitted use up its node") {
  const auto* big = "resources: {requests: {cpu: 1500m}}";
  CHECK(verdict(pod_with(big), {pod_with(big), pod_with(big, "", "name: c", "phase: Failed")}) == "");
  CHECK(verdict(pod_with(big), {running(big)}) ==
        "OutOfcpu: Node didn't have enough resource: cpu, requested: 1500, used: 1500, capacity: 2000");
  CHECK(verdict(pod_with(""), {running(""), running("")}) ==
        "OutOfpods: Node didn't have enough resource: pods, requested: 1, used: 2, capacity: 2");
}

TEST_CASE("a kubelet checks selectors, ports and NoExecute taints, and not NoSchedule ones") {
  const auto* port = "ports: [{containerPort: 80, hostPort: 80, protocol: TCP}]";
  CHECK(verdict(pod_with("", "nodeSelector: {disk: ssd}"))
            .starts_with("NodeAffinity: Predicate NodeAffinity failed"));
  CHECK(verdict(pod_with(port), {running(port)}).starts_with("NodePorts: "));
  CHECK(verdict(pod_with(""), {}, "taints: [{key: a, effect: NoExecute}]").starts_with("TaintToleration: "));
  CHECK(verdict(pod_with(""), {}, "unschedulable: true, taints: [{key: a, effect: NoSchedule}]") == "");
}

TEST_CASE("memory pressure turns away BestEffort pods, and disk pressure all but critical ones") {
  const auto burstable = pod_with("resources: {requests: {cpu: 1m}}");
  CHECK(verdict(pod_with(""), {}, "", "MemoryPressure") ==
        "Evicted: The node had condition: [MemoryPressure]. ");
  CHECK(verdict(burstable, {}, "", "MemoryPressure") == "");
  CHECK(verdict(burstable, {}, "", "DiskPressure") == "Evicted: The node had condition: [DiskPressure]. ");
  CHECK(verdict(pod_with("", "priority: 2000000000"), {}, "", "DiskPressure") == "");
}

TEST_CASE("pods above their request are evicted first, then by priority, then by how far above") {
  const auto* request = "resources: {requests: {memory: 1Gi}}";
  const std::vector pods{
      running(request, "priority: -5", "name: within"),
      running("", "priority: 2000001000", "name: critical"),
      running(request, "priority: 10", "name: important, annotations: {berth/memory-usage: 4Gi}"),
      running("", "", "name: idle"),
      running(request, "", "name: greedy, annotations: {berth/memory-usage: 2Gi}"),
  };
  const auto order = eviction_order(pods, "memory");
  CHECK(names_of(order) == std::vector<std::string>{"greedy", "idle", "important", "within"});
  CHECK(
      eviction_message(*order.front(), {EvictionPolicy().thresholds.front(), {50 << 20, 1 << 30}}) ==
      "The node was low on resource: memory. Threshold quantity: 100Mi, available: 50Mi. Container main was "
      "using 2Gi, request is 1Gi, has larger consumption of memory. ");
}

}  // namespace berth
