#include "base/lists.hpp"
#include "base/text.hpp"
#include "rest/api_fixture.hpp"

namespace berth {
namespace {

std::string names_in(const Response& list) {
  return join(
      map_to(list.body["items"].items(), [](const Value& item) { return item["metadata"]["name"].text(); }),
      " ");
}

std::string message_of(const Response& response) { return response.body["message"].text(); }

TEST_CASE_FIXTURE(ApiFixture, "discovery lists every kind, and the group of a subresource's body") {
  const Value groups = send("GET", "/apis").body["groups"];
  std::vector<std::string> roots{"/api/v1"};
  for (const Value& group : groups.items())
    roots.push_back("/apis/" + group["preferredVersion"]["groupVersion"].text());
  std::vector<std::string> kinds;
  for (const std::string& root : roots) {
    const Value resources = send("GET", root).body["resources"];
    for (const Value& resource : resources.items()) kinds.push_back(resource["kind"].text());
  }
  for (const KindInfo& kind : modelled_kinds()) CHECK(contains(kinds, kind.name));
  CHECK(send("GET", "/api/v1").body["resources"].item_with("name", "pods/eviction")["group"].text() ==
        "policy");
}

TEST_CASE_FIXTURE(ApiFixture, "a path or a method that the API lacks is refused") {
  for (const char* path : {"/", "/api/v2/pods", "/api/v1/pods/a", "/api/v1/namespaces/default/nodes",
                           "/api/v1//pods", "/api/v1/namespaces/default/teapots"}) {
    CHECK(send("GET", path).status == 404);
  }
  CHECK(send("POST", "/api/v1/pods", "{}").status == 405);
  CHECK(send("DELETE", "/api/v1/namespaces").status == 405);
  CHECK(send("GET", pod("a/eviction")).status == 405);
  CHECK(message_of(send("GET", pod("a/log"))) ==
        "pods/log is not supported: Berth places pods, but runs no containers");
}

TEST_CASE_FIXTURE(ApiFixture, "a refusal names the object, and keeps each cause with its mend") {
  const Response invalid = send("POST", pods, "{metadata: {name: a}, spec: {containers: [{name: main}]}}");
  CHECK(invalid.status == 422);
  CHECK(message_of(invalid) == R"(Pod "a" is invalid: spec.containers[0].image: Required value)");
  CHECK(invalid.body["details"]["causes"].items()[0]["reason"].text() == "FieldValueRequired");

  const char* misspelt = "{metadata: {name: a}, spec: {nodename: x, containers: [{name: main, image: x}]}}";
  const Response strict = send("POST", pods, misspelt, {{"fieldValidation", "Strict"}});
  CHECK(
      message_of(strict) ==
      R"(Pod in version "v1" cannot be handled as a Pod: strict decoding error: unknown field "spec.nodename")");
  CHECK(strict.body["details"]["causes"].items()[0]["mend"].text().find("nodeName") != std::string::npos);
  CHECK(send("POST", pods, misspelt).warnings ==
        std::vector<std::string>{R"(unknown field "spec.nodename")"});

  CHECK(message_of(send(
            "POST", pods,
            "{metadata: {name: b}, spec: {priorityClassName: x, containers: [{name: main, image: x}]}}")) ==
        R"(pods "b" is forbidden: no PriorityClass with name x was found)");
  CHECK(send("POST", "/api/v1/namespaces/gone/pods", misspelt).body["details"]["kind"].text() ==
        "namespaces");
}

TEST_CASE_FIXTURE(ApiFixture, "a dry run changes nothing") {
  add_pod("a");
  const std::int64_t version = world.api.store.version();
  const std::map<std::string, std::string> dry{{"dryRun", "All"}};
  CHECK(send("POST", "/api/v1/nodes", "metadata: {name: n1}", dry).status == 201);
  CHECK(send("PATCH", pod("a"), "metadata: {labels: {x: z}}", dry).body["metadata"]["labels"].has("x"));
  CHECK(send("POST", pod("a/binding"), "{metadata: {name: a}, target: {name: n1}}", dry).status == 201);
  CHECK(send("POST", pod("a/eviction"), "{metadata: {name: a}, deleteOptions: {dryRun: [All]}}").status ==
        201);
  CHECK(send("DELETE", pod("a"), "dryRun: [All]").status == 200);
  CHECK(send("DELETE", pod("a"), "dryRun: ['']", dry).status == 200);
  CHECK(world.api.store.version() == version);
}

TEST_CASE_FIXTURE(ApiFixture, "a binding that was meant for an earlier pod of that name is a conflict") {
  add_pod("a");
  CHECK(send("POST", pod("a/binding"), "{metadata: {name: a, uid: old}, target: {name: n1}}").status == 409);
}

TEST_CASE_FIXTURE(ApiFixture, "orphanDependents counts in a query too") {
  add_pod("a");
  const Response deleted = send("DELETE", pod("a"), "", {{"orphanDependents", "true"}});
  CHECK(deleted.body["metadata"]["finalizers"].texts() == std::vector<std::string>{"orphan"});
}

TEST_CASE_FIXTURE(ApiFixture, "a write from a stale version is a conflict") {
  add_pod("a");
  CHECK(send("PATCH", pod("a"), "metadata: {resourceVersion: '1', labels: {x: z}}").status == 409);
  CHECK(send("DELETE", pod("a"), "preconditions: {uid: other}").status == 409);
  CHECK(send("GET", pod("a")).status == 200);
}

TEST_CASE_FIXTURE(ApiFixture, "a PUT creates a Lease, but not a Node") {
  CHECK(
      send("PUT", "/apis/coordination.k8s.io/v1/namespaces/default/leases/a", "metadata: {name: a}").status ==
      201);
  CHECK(send("PUT", "/api/v1/nodes/a", "metadata: {name: a}").status == 404);
}

TEST_CASE_FIXTURE(ApiFixture, "a patch that breaks the schema is invalid") {
  add_pod("a");
  CHECK(send("PATCH", pod("a"), "spec: {hostNetwork: x}").status == 422);
}

TEST_CASE_FIXTURE(ApiFixture, "lists select by label and by field") {
  add_pod("a", "web", "n1");
  add_pod("b", "web");
  add_pod("c", "db", "n1");
  const auto selected = [&](const char* labels, const char* fields) {
    return names_in(send("GET", "/api/v1/pods", "", {{"labelSelector", labels}, {"fieldSelector", fields}}));
  };
  CHECK(selected("app=web", "") == "a b");
  CHECK(selected("", "spec.nodeName==n1,metadata.name!=a") == "c");
  CHECK(selected("", "spec.nodeName=,spec.hostNetwork=false") == "b");
  CHECK(message_of(send("GET", pods, "", {{"fieldSelector", "spec.x=1"}})) ==
        "field label not supported: spec.x");
  CHECK(names_in(send("DELETE", pods, "gracePeriodSeconds: 0", {{"labelSelector", "app=web"}})) == "a b");
  CHECK(selected("", "") == "c");
}

TEST_CASE_FIXTURE(ApiFixture, "the pages of a list come from one snapshot, until the log forgets it") {
  for (const char* name : {"a", "b", "c"}) add_pod(name);
  const Response first = send("GET", pods, "", {{"limit", "2"}});
  CHECK(names_in(first) == "a b");
  send("DELETE", pod("c"));
  add_pod("d");
  const std::map<std::string, std::string> rest{{"continue", first.body["metadata"]["continue"].text()}};
  CHECK(names_in(send("GET", pods, "", rest)) == "c");
  world.api.store.forget(100);
  CHECK(send("GET", pods, "", rest).status == 410);
}

TEST_CASE_FIXTURE(ApiFixture, "scale changes the replicas and nothing else") {
  const std::string sets = "/apis/apps/v1/namespaces/default/replicasets";
  send("POST", sets, R"({metadata: {name: web}, spec: {selector: {matchLabels: {app: web}},
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: x}]}}}})");
  CHECK(send("PATCH", sets + "/web/scale", "spec: {replicas: 0}").body["status"]["selector"].text() ==
        "app=web");
  CHECK(send("GET", sets + "/web").body["spec"]["replicas"] == Value(0));
  CHECK(send("PATCH", sets + "/web/scale", "spec: {replicas: -1}").status == 422);
}

TEST_CASE_FIXTURE(ApiFixture, "a budget refuses an eviction with its arithmetic") {
  add_pod("a", "web", "n1");
  send("PATCH", pod("a/status"), "status: {phase: Running, conditions: [{type: Ready, status: 'True'}]}");
  send("POST", "/apis/policy/v1/namespaces/default/poddisruptionbudgets",
       "{metadata: {name: web}, spec: {minAvailable: 1, selector: {}}}");
  const Response refused = send("POST", pod("a/eviction"), "metadata: {name: a}");
  CHECK(refused.status == 429);
  CHECK(message_of(refused) == "Cannot evict pod as it would violate the pod's disruption budget.");
  CHECK(refused.body["details"]["causes"].items()[0]["reason"].text() == "DisruptionBudget");
}

TEST_CASE_FIXTURE(ApiFixture, "a terminating namespace goes once it is finalized") {
  send("POST", "/api/v1/namespaces", "metadata: {name: shop}");
  CHECK(send("DELETE", "/api/v1/namespaces/shop").body["status"]["phase"].text() == "Terminating");
  CHECK(send("PUT", "/api/v1/namespaces/shop/finalize", "metadata: {name: shop}").status == 200);
  CHECK(send("GET", "/api/v1/namespaces/shop").status == 404);
}

}  // namespace
}  // namespace berth
