#include "fixture.hpp"

using namespace berth;
using namespace berth::test;
using doctest::Contains;

namespace {

std::string enabling(std::string_view name, std::string_view args = "") {
  return fmt::format(
      "plugins: {{multiPoint: {{enabled: [{{name: {0}}}]}}}}, pluginConfig: [{{name: {0}, args: {{{1}}}}}]",
      name, args);
}

std::string refusal_of(std::string_view profile) {
  try {
    config_with(profile);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

std::string with_disks(std::string_view name, std::string_view spec, std::string_view source, int count) {
  std::vector<std::string> volumes;
  volumes.reserve(count);
  for (int at = 0; at < count; ++at) {
    volumes.push_back(fmt::format("{{name: d{}, {}}}", at,
                                  fmt::format(fmt::runtime(source), fmt::format("{}{}", name, at))));
  }
  return pod(name, fmt::format("volumes: [{}], {}", join(volumes, ", "), spec));
}

}  // namespace

TEST_CASE("an old name is refused with today's") {
  for (const auto* row : {"HostName NodeName",
                          "PodFitsHostPorts NodePorts",
                          "MatchNodeSelector NodeAffinity",
                          "PodFitsResources NodeResourcesFit",
                          "GeneralPredicates NodeResourcesFit",
                          "CheckNodeCondition NodeUnschedulable",
                          "CheckNodeMemoryPressure TaintToleration",
                          "CheckNodeDiskPressure TaintToleration",
                          "CheckNodePIDPressure TaintToleration",
                          "PodToleratesNodeTaints TaintToleration",
                          "PodToleratesNodeNoExecuteTaints TaintToleration",
                          "NoDiskConflict VolumeRestrictions",
                          "CheckVolumeBinding VolumeBinding",
                          "NoVolumeZoneConflict VolumeZone",
                          "MaxEBSVolumeCount EBSLimits",
                          "MaxGCEPDVolumeCount GCEPDLimits",
                          "MaxAzureDiskVolumeCount AzureDiskLimits",
                          "MatchInterPodAffinity InterPodAffinity",
                          "InterPodAffinityPriority InterPodAffinity",
                          "LeastRequestedPriority LeastAllocated",
                          "MostRequestedPriority MostAllocated",
                          "RequestedToCapacityRatioPriority NodeResourcesFit",
                          "BalancedResourceAllocation NodeResourcesBalancedAllocation",
                          "NodeAffinityPriority NodeAffinity",
                          "TaintTolerationPriority TaintToleration",
                          "ImageLocalityPriority ImageLocality",
                          "SelectorSpreadPriority PodTopologySpread",
                          "CheckNodeLabelPresence NodeLabel",
                          "CheckServiceAffinity ServiceAffinity",
                          "NodePreferAvoidPodsPriority NodePreferAvoidPods"}) {
    const auto names = split(row, " ");
    CHECK(doctest::String(split(refusal_of(enabling(names[0])), ", use ").back().c_str()) ==
          Contains(names[1].c_str()));
  }
}

TEST_CASE("a mistake in a configuration names its line, its place and the mend") {
  CHECK(
      refusal_of("pluginConfig: [{name: NodeResourcesFit, args: {scoringStrategy: {type: MostAlocated}}}]") ==
      "line 4: profiles[0].pluginConfig[0].args.scoringStrategy.type: unsupported value \"MostAlocated\"\n  "
      "Did you mean MostAllocated?");
  CHECK(doctest::String(refusal_of("plugin: {}").c_str()) == Contains("Did you mean plugins?"));
  CHECK(doctest::String(refusal_of("plugins: {score: {enabled: [{name: NodePorts}]}}").c_str()) ==
        Contains("NodePorts is not a score plugin"));
  CHECK(doctest::String(
            refusal_of("plugins: {score: {enabled: [{name: NodeAffinity, weight: high}]}}").c_str()) ==
        Contains("must be a whole number"));
}

TEST_CASE("a Policy is refused with what replaces each of its rules") {
  CHECK_THROWS_WITH(
      SchedulerConfig(parse_yaml("{kind: Policy, apiVersion: v1, predicates: [{name: NoDiskConflict}]}")),
      Contains("In place of NoDiskConflict, use VolumeRestrictions."));
}

TEST_CASE("the fixed disk limits are 39, 16 and 16, and off by default") {
  struct Row {
    const char* plugin;
    const char* source;
    int limit;
  };
  for (const Row row : {Row{"EBSLimits", "awsElasticBlockStore: {{volumeID: {}}}", 39},
                        Row{"GCEPDLimits", "gcePersistentDisk: {{pdName: {}}}", 16},
                        Row{"AzureDiskLimits",
                            "azureDisk: {{diskName: {0}, diskURI: 'https://disks.example.com/{0}'}}", 16}}) {
    const std::string files = node("a") + node("b") +
                              with_disks("full", "nodeName: a", row.source, row.limit) +
                              with_disks("nearly", "nodeName: b", row.source, row.limit - 1) +
                              with_disks("incoming", "", row.source, 1);
    CHECK(fitting(assess(files)) == "a b");
    CHECK(fitting(assess(files, enabling(row.plugin))) == "b");
  }
}

TEST_CASE("NodeLabel filters and scores by whether labels are there") {
  const std::string files = node("a", "rack: r1, ssd: x") + node("b", "rack: r2") +
                            node("c", "rack: r3, retiring: x") + node("d") + pod("incoming");
  const Assessment assessment =
      assess(files, enabling("NodeLabel",
                             "presentLabels: [rack], absentLabels: [retiring], presentLabelsPreference: "
                             "[ssd], absentLabelsPreference: [spot]"));
  CHECK(fitting(assessment) == "a b");
  CHECK(points(assessment, "NodeLabel") == std::vector{100, 50});
}

TEST_CASE("ServiceAffinity follows a Service's first pod, and can spread the rest") {
  const std::string files = node("a", "zone: x, rack: r1") + node("b", "zone: x, rack: r2") +
                            node("c", "zone: z, rack: r3") +
                            "---\n{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: "
                            "{app: web}, ports: [{port: 80}]}}\n" +
                            pod("incoming");
  const std::string profile =
      enabling("ServiceAffinity", "affinityLabels: [zone], antiAffinityLabelsPreference: [rack]");
  CHECK(fitting(assess(files, profile)) == "a b c");
  const Assessment assessment = assess(files + pod("first", "nodeName: a"), profile);
  CHECK(fitting(assessment) == "a b");
  CHECK(points(assessment, "ServiceAffinity") == std::vector{0, 100});
}

TEST_CASE("NodePreferAvoidPods scores 0 on a node that names the pod's controller") {
  const std::string files = node("b") + R"(---
apiVersion: v1
kind: Node
metadata:
  name: a
  annotations:
    scheduler.alpha.kubernetes.io/preferAvoidPods: '{"preferAvoidPods": [{"podSignature": {"podController": {"kind": "ReplicaSet", "uid": "u1"}}}]}'
status: {allocatable: {cpu: 4, memory: 8Gi, pods: 110}}
---
apiVersion: v1
kind: Pod
metadata: {name: incoming, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: u1, controller: true}]}
spec: {containers: [{name: main, image: app}]}
)";
  CHECK(points(assess(files), "NodePreferAvoidPods").empty());
  CHECK(points(assess(files, enabling("NodePreferAvoidPods")), "NodePreferAvoidPods") == std::vector{0, 100});
}
