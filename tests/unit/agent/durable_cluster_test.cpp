#include "server/durable_cluster.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <cstdlib>

#include "base/parsing/reader.hpp"
#include "cluster/machines/kubelets.hpp"
#include "rest/http.hpp"
#include "server/record.hpp"

namespace berth::server {
namespace {

/// A server's state in a folder, on a clock that the test moves, with one node of each sort.
struct Lab {
  Lab() {
    REQUIRE(mkdtemp(folder.data()) != nullptr);
    restart();
    state->transact([](Cluster& cluster) {
      handle(cluster,
             {"POST",
              "/api/v1/nodes",
              {},
              parse_yaml("{metadata: {name: real}, status: {conditions: [{type: Ready, status: 'True'}]}}")});
    });
  }
  ~Lab() { std::filesystem::remove_all(folder); }

  void restart() {
    Loader loader;
    loader.add("nodes.yaml", "apiVersion: v1\nkind: Node\nmetadata: {name: simulated}");
    state.reset();
    database.emplace(folder);
    state.emplace(
        *database, std::move(loader).finish(), ClusterOptions{}, [this] { return now; },
        [this] { return used += cost_of_a_step; });
  }

  void run_for(Duration time) {
    for (const Time end = now + time; now < end;) {
      now += 1s;
      REQUIRE(state->transact([](Cluster&) {}));
    }
  }

  void send(std::string method, std::string path, std::string_view body = "{}") {
    const Request request{
        .method = method,
        .path = std::move(path),
        .body = parse_yaml(body),
        .content_type = method == "PATCH" ? "application/merge-patch+json" : "application/json"};
    REQUIRE(state->transact([&](Cluster& cluster) { REQUIRE(handle(cluster, request).ok()); }));
  }

  /// Gives the controllers slices until they have caught up. Returns the most changes that one of them made.
  std::int64_t catch_up() {
    std::int64_t most = 0;
    for (int slices = 0; state->cluster().world().pace.is_behind; ++slices) {
      REQUIRE(slices < 2000);
      const std::int64_t before = state->cluster().store().version();
      now += 1ms;
      REQUIRE(state->transact([](Cluster&) {}));
      most = std::max(most, state->cluster().store().version() - before);
    }
    return most;
  }

  std::size_t pods() { return state->cluster().objects().count(Kind::Pod); }
  ObjectPtr node(std::string_view name) { return state->cluster().objects().find(Kind::Node, "", name); }
  std::string readiness(std::string_view name) { return node(name)->condition("Ready").status(); }

  std::string folder = std::filesystem::temp_directory_path() / "berth-XXXXXX";
  Time now = *parse_time("2026-01-01T00:00:00Z");
  /// The processor time that goes by between two readings of it.
  std::chrono::microseconds cost_of_a_step{0};
  std::chrono::microseconds used{0};
  std::optional<Database> database;
  std::optional<DurableCluster> state;
};

TEST_CASE_FIXTURE(Lab, "after a restart or a sleep, a real node gets a full grace period and no more") {
  run_for(40s);
  now += 1h;
  SUBCASE("restart") { restart(); }
  SUBCASE("sleep") {}
  run_for(45s);
  CHECK(readiness("real") == "True");
  run_for(15s);
  CHECK(readiness("real") == "Unknown");
  CHECK(readiness("simulated") == "True");
  CHECK(state->cluster().kubelets().machines() == std::vector<std::string>{"simulated"});
}

TEST_CASE_FIXTURE(Lab, "a restart changes no node") {
  const std::array before{node("real")->json, node("simulated")->json};
  restart();
  CHECK(before == std::array{node("real")->json, node("simulated")->json});
}

TEST_CASE_FIXTURE(Lab, "a transaction that fails leaves no trace, and a later one works") {
  const std::int64_t version = state->cluster().store().version();
  CHECK_FALSE(state->transact([](Cluster& cluster) {
    handle(cluster, {"DELETE", "/api/v1/nodes/real"});
    throw Error("the test's own fault");
  }));
  CHECK(node("real") != nullptr);
  CHECK(state->cluster().store().version() == version);
  run_for(1s);
  CHECK(node("real") != nullptr);
}

/// Each step takes so long that a few dozen fill a slice.
struct SlowLab : Lab {
  SlowLab() { cost_of_a_step = 300us; }

  /// `more` goes into the pods' spec. Without it, no node takes them.
  static std::string workload(std::string_view spec, std::string_view more = "nodeSelector: {pool: none}") {
    return fmt::format(
        "{{metadata: {{name: web}}, spec: {{{}, template: {{metadata: {{labels: {{app: web}}}}, "
        "spec: {{containers: [{{name: main, image: nginx}}], {}}}}}}}}}",
        spec, more);
  }

  const std::string deployments = "/apis/apps/v1/namespaces/default/deployments";
  const std::string three_hundred = "replicas: 300, selector: {matchLabels: {app: web}}";
};

TEST_CASE_FIXTURE(SlowLab, "a large workload grows, shrinks and goes a slice at a time") {
  std::string path = deployments;
  std::string spec = three_hundred;
  SUBCASE("Deployment") {}
  SUBCASE("StatefulSet") {
    path = "/apis/apps/v1/namespaces/default/statefulsets";
    spec += ", podManagementPolicy: Parallel";
  }
  send("POST", path, workload(spec));
  CHECK(pods() < 50);
  CHECK(catch_up() < 100);
  CHECK(pods() == 300);

  send("PATCH", path + "/web", "spec: {replicas: 150}");
  CHECK(pods() > 250);
  CHECK(catch_up() < 100);
  CHECK(pods() == 150);

  send("DELETE", path + "/web");
  CHECK(pods() > 100);
  CHECK(catch_up() < 100);
  CHECK(pods() == 0);
}

TEST_CASE_FIXTURE(SlowLab, "a scale-down that is under way follows a new size") {
  send("POST", deployments, workload(three_hundred));
  catch_up();
  const std::size_t size = 200;
  send("PATCH", deployments + "/web", "spec: {replicas: 10}");
  send("PATCH", deployments + "/web", fmt::format("spec: {{replicas: {}}}", size));
  const auto before = state->cluster().objects();
  catch_up();
  CHECK(pods() == size);
  for (const ObjectPtr& pod : state->cluster().objects().list(Kind::Pod))
    CHECK(before.find(Kind::Pod, pod->ns, pod->name));
}

TEST_CASE_FIXTURE(SlowLab, "a restart between two slices finishes a scale and a deletion") {
  send("POST", deployments, workload(three_hundred));
  restart();
  CHECK(pods() == 300);
  send("DELETE", deployments + "/web");
  REQUIRE(pods() > 0);
  restart();
  CHECK(pods() == 0);
  CHECK(database->notes("gone owners").empty());
}

TEST_CASE_FIXTURE(SlowLab, "a workload whose pods are all rejected comes to rest, though the clock moves") {
  send("POST", deployments, workload(three_hundred, "nodeName: simulated, nodeSelector: {pool: none}"));
  catch_up();
  const auto set = state->cluster().objects().list(Kind::ReplicaSet).front();
  CHECK(set->condition_holds("ReplicaFailure"));
  CHECK(pods() < 1000);
}

TEST_CASE_FIXTURE(SlowLab, "a Job counts each pod once, whenever the server restarts") {
  for (int slices = 0; slices < 8; ++slices) {
    const std::string jobs = "/apis/batch/v1/namespaces/default/jobs";
    send("POST", jobs, workload("parallelism: 40, completions: 80", "restartPolicy: Never, nodeName: real"));
    catch_up();
    state->transact([](Cluster& cluster) {
      for (const ObjectPtr& pod : cluster.objects().list(Kind::Pod))
        cluster.api().write_status(*pod, {{"phase", "Succeeded"}});
    });
    for (int slice = 0; slice < slices; ++slice) state->transact([](Cluster&) {});
    restart();
    CHECK(state->cluster().objects().list(Kind::Job).front()->json["status"]["succeeded"].integer() == 40);
    send("DELETE", jobs + "/web", "propagationPolicy: Background");
    catch_up();
    send("DELETE", "/api/v1/namespaces/default/pods", "gracePeriodSeconds: 0");
    catch_up();
    REQUIRE(pods() == 0);
  }
}

TEST_CASE("a record gives back every type of value, and a cut one is refused") {
  const Value value = parse_json(R"({"a": [null, true, false, -1, 300, 1.5, "é\u0000"], "b": {}, "c": []})");
  const std::string record = to_record(value);
  CHECK(from_record(record) == value);
  for (std::size_t size = 0; size < record.size(); ++size)
    CHECK_THROWS_AS(from_record(record.substr(0, size)), Error);
}

}  // namespace
}  // namespace berth::server
