// The live cluster at size: 1,000 nodes start 30,000 pods from Deployments, and then lose a zone.

#include "cluster/cluster.hpp"

#include <fmt/core.h>

#include <chrono>
#include <functional>

#include "api/lists.hpp"
#include "cluster/kubelets.hpp"

namespace berth {
namespace {

constexpr int nodes = 1'000;
constexpr int zones = 4;
constexpr int deployments = 600;
constexpr int replicas = 50;

std::string node_name(int number) { return fmt::format("node-{:04}", number); }

Loaded manifests() {
  std::string text;
  for (int number = 0; number < nodes; ++number) {
    text += fmt::format(R"(---
apiVersion: v1
kind: Node
metadata: {{name: {}, labels: {{topology.kubernetes.io/zone: zone-{}}}}}
status: {{allocatable: {{cpu: "16", memory: 64Gi, pods: "110"}}}}
)",
                        node_name(number), number % zones);
  }
  for (int number = 0; number < deployments; ++number) {
    text += fmt::format(R"(---
apiVersion: apps/v1
kind: Deployment
metadata: {{name: app-{0}}}
spec:
  replicas: {1}
  selector: {{matchLabels: {{app: app-{0}}}}}
  template:
    metadata: {{labels: {{app: app-{0}}}}}
    spec: {{containers: [{{name: main, image: app, resources: {{requests: {{cpu: 250m, memory: 512Mi}}}}}}]}}
)",
                        number, replicas);
  }
  Loader loader;
  loader.add("the benchmark", text);
  return std::move(loader).finish();
}

void measure(std::string_view what, const Cluster& cluster, const std::function<void()>& work) {
  const std::int64_t version = cluster.store().version();
  const auto start = std::chrono::steady_clock::now();
  work();
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  const auto pods = cluster.objects().list<Pod>();
  fmt::print("{:<48}{:6.2f} s  {:7} writes; {} pods ready, {} terminating\n", what, taken.count(),
             cluster.store().version() - version, ranges::count_if(pods, &Pod::ready),
             ranges::count_if(pods, [](const Ptr<Pod>& pod) { return pod->deleted.has_value(); }));
}

}  // namespace
}  // namespace berth

int main() {
  using namespace berth;
  Cluster cluster(manifests());
  measure("create and start 30,000 pods on 1,000 nodes", cluster, [&] { cluster.settle(); });
  for (int number = 0; number < nodes; number += zones)
    cluster.kubelets().stop(cluster.world(), node_name(number));
  measure("lose one zone of four, and run ten minutes", cluster,
          [&] { cluster.advance_to(cluster.now() + 10min); });
  measure("run on until the zone's pods are replaced", cluster,
          [&] { cluster.advance_to(cluster.now() + 1h); });
  measure("sleep for ten years", cluster, [&] { cluster.advance_to(cluster.now() + 3650 * 24h); });
}
