#include "input/loader.hpp"

#include "api/budget.hpp"
#include "api/pod.hpp"
#include "api/workload.hpp"
#include "base/text.hpp"
#include "refusal.hpp"

using namespace berth;
using doctest::Contains;

namespace {

Loaded load(const std::string& text) {
  Loader loader;
  loader.add("f.yaml", text);
  return std::move(loader).finish();
}

/// One document, on two lines with its separator.
std::string pod(const std::string& metadata, const std::string& spec = "", const std::string& rest = "") {
  return "{apiVersion: v1, kind: Pod, metadata: {" + metadata +
         "}, spec: {containers: [{name: c, image: i}], " + spec + "}, " + rest + "}\n---\n";
}

doctest::String notes_of(const std::string& text) { return join(load(text).notes, "\n").c_str(); }
doctest::String refusal(const std::string& text) {
  return refusal_of([&] { load(text); }).c_str();
}

}  // namespace

TEST_CASE("a pod may come before the class that it names") {
  const Loaded loaded =
      load(pod("name: a", "priorityClassName: high") +
           "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 7}");
  CHECK(as<Pod>(loaded.order[0])->spec->priority == 7);
  CHECK(loaded.place(*loaded.order[1]) == "f.yaml:3");
  CHECK_FALSE(loaded.origin(*loaded.order[0])->had_status);
}

TEST_CASE("an object with a uid is taken as it is, and its unknown fields are counted") {
  const std::string text = pod("name: a, uid: u", "priorityClassName: gone, priority: 9, novel: 1");
  const auto loaded = as<Pod>(load(text).order[0]);
  CHECK(loaded->spec->priority == 9);
  CHECK(loaded->spec->tolerations.empty());
  CHECK(notes_of(text) == Contains("1 novel"));
}

TEST_CASE("a dump that was edited to a negative count is refused") {
  CHECK(refusal("apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: a, uid: u}\nspec: {replicas: -1}") ==
        "f.yaml:4: Deployment a: spec.replicas: Invalid value: -1: must be greater than or equal to 0");
}

TEST_CASE("a StatefulSet may have a negative history limit, as in Kubernetes") {
  const Loaded loaded = load(R"({apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a}, spec: {
    revisionHistoryLimit: -1, selector: {matchLabels: {a: b}},
    template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}})");
  CHECK(loaded.order[0]->json["spec"]["revisionHistoryLimit"].integer() == -1);
}

TEST_CASE("the pods of a dump share what they have in common") {
  const Loaded loaded = load(pod("name: a, uid: u", "nodeName: n1") + pod("name: b, uid: v", "nodeName: n2"));
  CHECK(loaded.order[0]->json["spec"]["containers"].identity() ==
        loaded.order[1]->json["spec"]["containers"].identity());
  CHECK(as<Pod>(loaded.order[0])->spec == as<Pod>(loaded.order[1])->spec);
}

TEST_CASE("pods share a PodSpec despite their token volumes, but not while one is being resized") {
  const auto running = [](const std::string& name, const std::string& cpu) {
    return pod("uid: u, name: " + name, "volumes: [{projected: {}, name: " + name + "}]",
               "status: {containerStatuses: [{name: c, resources: {requests: {cpu: " + cpu + "}}}]}");
  };
  const auto pods = load(running("a", "1") + running("b", "1") + running("c", "2")).objects.list<Pod>();
  CHECK(pods[0]->spec == pods[1]->spec);
  CHECK(pods[2]->spec->requests["cpu"].text() == "2");
}

TEST_CASE("a snapshot keeps status and deletion, and its time is the newest that it states") {
  const Loaded loaded =
      load(pod("name: a, deletionTimestamp: 2030-01-01T00:00:00Z, creationTimestamp: 2025-01-01T00:00:00Z",
               "", "status: {phase: Failed}") +
           "{apiVersion: v1, kind: Node, metadata: {name: n1}, status: {allocatable: {cpu: 2}, "
           "conditions: [{type: Ready, status: 'True', lastHeartbeatTime: 2025-02-01T00:00:00Z}]}}");
  CHECK(as<Pod>(loaded.order[0])->phase == Phase::Failed);
  CHECK(loaded.order[0]->deleted.has_value());
  CHECK(format_time(*loaded.newest) == "2025-02-01T00:00:00Z");
  CHECK(loaded.order[1]->json["status"]["capacity"]["cpu"].text() == "2");
}

TEST_CASE("a repeated object counts once, and a different one replaces it with a note") {
  CHECK(notes_of(pod("name: a") + pod("name: a, namespace: default")) == "");
  const std::string text = pod("name: a") + pod("name: a", "nodeName: n1");
  CHECK(notes_of(text) == "f.yaml:3: Pod a: replaces the one at f.yaml:1");
  CHECK(as<Pod>(load(text).order.at(0))->node_name == "n1");
}

TEST_CASE("generated names differ, and a Job gets a selector but no uid") {
  CHECK(load(pod("generateName: a-") + pod("generateName: a-")).objects.count(Kind::Pod) == 2);
  const auto job =
      as<Workload>(load("{apiVersion: batch/v1, kind: Job, metadata: {name: a}, spec: {template: "
                        "{spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}")
                       .order[0]);
  CHECK(job->uid.empty());
  CHECK(job->selector.matches(job->json["spec"]["template"]["metadata"]["labels"]));
}

TEST_CASE("an empty selector in an old budget still means no pods") {
  const Loaded loaded = load(
      "{apiVersion: policy/v1beta1, kind: PodDisruptionBudget, metadata: {name: a}, spec: {selector: {}}}");
  CHECK(as<Budget>(loaded.order[0])->selector.matches_nothing());
}

TEST_CASE("other kinds are skipped, but a misspelt kind or version is refused") {
  CHECK(notes_of("{apiVersion: serving.knative.dev/v1, kind: Service}") ==
        Contains("does not model: 1 Service"));
  CHECK(notes_of("{apiVersion: discovery.example.com/v1, kind: DeviceClass}") ==
        Contains("does not model: 1 DeviceClass"));
  CHECK(refusal("{apiVersion: v1, kind: Ｐｏｄ}") == Contains("ASCII"));
  CHECK(refusal("// a note\n{}") == Contains("// comments"));
  CHECK(refusal("{apiVersion: v1, kind: pod}") == Contains("did you mean Pod?"));
  CHECK(refusal("{apiVersion: v1, kind: Deployment}") == Contains("apiVersion: apps/v1"));
}

TEST_CASE("an error gives the file, the line, the object and every problem") {
  CHECK(refusal("\n" + pod("name: a", "restartPolicy: never,\n activeDeadlineSeconds: 0")) ==
        "f.yaml:2: Pod a: spec.restartPolicy: Unsupported value: \"never\": supported values: \"Always\", "
        "\"OnFailure\", \"Never\"\n  did you mean Never?\n"
        "f.yaml:3: Pod a: spec.activeDeadlineSeconds: Invalid value: 0: must be between 1 and 2147483647, "
        "inclusive");
  CHECK(refusal(pod("name: a", "nodeSelector: {disk: “ssd”}")) == Contains("smart quote"));
}

TEST_CASE("one node past the limit is refused") {
  std::string nodes;
  for (int at = 0; at <= 10'000; ++at)
    nodes += R"({"apiVersion":"v1","kind":"Node","metadata":{"name":"n)" + std::to_string(at) + "\"}}";
  CHECK(refusal(nodes) == Contains("limit of 10000 nodes"));
}

TEST_CASE("a question about nodes is spared only the ReplicaSets that nothing can come of") {
  const auto workload = [](const std::string& kind, const std::string& metadata, const std::string& image,
                           const std::string& spec) {
    return "{apiVersion: apps/v1, kind: " + kind + ", metadata: {" + metadata + "}, spec: {" + spec +
           ", selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: "
           "[{name: c, image: " +
           image + "}]}}}}\n---\n";
  };
  const auto set = [&](const std::string& name, const std::string& image, int replicas) {
    return workload("ReplicaSet",
                    "name: " + name + ", uid: " + name + ", labels: {pod-template-hash: " + name +
                        "}, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, uid: web, "
                        "controller: true}]",
                    image, "replicas: " + std::to_string(replicas));
  };
  const auto kept = [&](const std::string& spec, const std::string& more = "") {
    Loader loader({.skips_history = true});
    loader.add("f.yaml", set("old", "v1", 0) + set("busy", "v2", 1) + set("current", "v3", 0) + more +
                             workload("Deployment", "name: web, uid: web", "v3", spec));
    const Loaded files = std::move(loader).finish();
    CHECK(files.origin(*files.objects.find(Kind::ReplicaSet, "default", "current"))->line == 5);
    return join(names_of(files.objects.list(Kind::ReplicaSet)), " ");
  };
  CHECK(kept("replicas: 1") == "busy current");
  std::string rewritten = set("old", "v0", 0);
  rewritten.erase(rewritten.find("uid: old, "), std::string("uid: old, ").size());
  CHECK(kept("replicas: 1", rewritten) == "busy current old");
  CHECK(kept("paused: true") == "busy current old");
  CHECK(kept("replicas: 1", pod("name: p, uid: p, labels: {pod-template-hash: old}")) == "busy current old");
  CHECK(kept("replicas: 1",
             "{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: "
             "{count/replicasets.apps: 3}}}\n---\n") == "busy current old");
}
