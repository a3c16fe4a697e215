#include <doctest/doctest.h>
#include <fmt/core.h>

#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/parsing/reader.hpp"
#include "base/text.hpp"
#include "page/session.hpp"

namespace berth {
namespace {

struct Sandbox {
  explicit Sandbox(std::string_view files = {}) {
    if (!files.empty()) ask({{"op", "file"}, {"name", "cluster.yaml"}}, files);
    ask({{"op", "start"}});
  }

  Value ask(const Value& request, std::string_view payload = {}) {
    return parse_json(session.call(to_json(request), payload));
  }
  void run(std::string_view text) { ask({{"op", "run"}, {"text", text}}); }
  Value exchange(std::string_view line) {
    return ask({{"op", "run"}, {"text", line}, {"editor", true}})["exchanges"].items().front();
  }
  Value view(Value viewpoint = {}) {
    viewpoint.set("op", "view");
    return ask(viewpoint);
  }
  Value check(std::string_view text) { return ask({{"op", "check"}, {"text", text}}); }

  std::vector<double> progress;
  Session session{[this](double fraction) { progress.push_back(fraction); }};
};

/// Nodes n100, n101, ..., of which every second has the label rack=odd.
std::string nodes(int count) {
  std::string text;
  for (int at = 0; at < count; ++at) {
    text += fmt::format(
        "---\napiVersion: v1\nkind: Node\nmetadata: {{name: n{}, labels: {{{}}}}}\n"
        "status: {{allocatable: {{cpu: 4, memory: 8Gi, pods: 110}}}}\n",
        100 + at, at % 2 == 1 ? "rack: odd" : "");
  }
  return text;
}

constexpr std::string_view web = R"(---
apiVersion: v1
kind: Pod
metadata: {name: web}
spec: {containers: [{name: a, image: a, resources: {requests: {cpu: 1500m, memory: 1536Mi}}}]}
)";

}  // namespace

TEST_CASE("a node's card sums what its pods request") {
  Sandbox sandbox(nodes(1) + std::string(web));
  const Value card = sandbox.view()["picture"]["groups"].items()[0]["nodes"].items()[0];

  CHECK(card["resources"] == parse_yaml(R"([{name: cpu, requested: "1.5", allocatable: "4", percent: 38},
                                            {name: memory, requested: 1.5Gi, allocatable: 8Gi, percent: 19}])"));
  CHECK(card["pods"]["shown"].items()[0]["status"].text() == "Running");
}

TEST_CASE("a picture has one page of the nodes that its search finds, with the unlabelled last") {
  Sandbox sandbox(nodes(60));
  const Value second = sandbox.view({{"groupBy", "rack"}, {"page", 1}})["picture"];
  const auto groups = second["groups"].items();

  CHECK(second["pages"].integer() == 3);
  REQUIRE(groups.size() == 2);
  CHECK(groups[0]["value"].text() == "odd");
  CHECK(groups[0]["nodes"].items().size() == 6);
  CHECK(!groups[1].has("value"));
  CHECK(groups[1]["size"].integer() == 30);
  CHECK(sandbox.view({{"search", "rack=odd"}})["picture"]["found"].integer() == 30);
  CHECK(sandbox.view({{"search", "n159"}, {"page", 99}})["picture"]["page"].integer(-1) == 0);
}

TEST_CASE("a search finds any object by any part of its name, labels or state, in any letter case") {
  Sandbox sandbox(nodes(3) + std::string(web));
  sandbox.run(R"(kubectl label pod web tier=Front; kubectl expose pod web --port=80 --name=door
                 kubectl run waits --image=a --overrides='{"spec":{"nodeSelector":{"a":"b"}}}'
                 ssh n102 systemctl stop kubelet; sleep 1m)");
  const auto found = [&](const char* words) {
    const Value hits = sandbox.view({{"search", words}})["picture"]["hits"]["shown"];
    return join(map_to(hits.items(), [](const Value& hit) { return hit["name"].text(); }), " ");
  };

  CHECK(found("default/WE") == "web");
  CHECK(found("pod TIER=front") == "web");
  CHECK(found("oor") == "door");
  CHECK(found("pending") == "waits");
  CHECK(found("Ready") == "n100 n101");
  CHECK(found("notready") == "n102");
  CHECK(found("node down unreachable") == "n102");
}

TEST_CASE("an overview has a tile for every node, in place of the pages") {
  Sandbox sandbox(nodes(60) + std::string(web));
  const Value picture = sandbox.view({{"overview", true}, {"groupBy", "rack"}, {"search", "web"}})["picture"];
  std::vector<Value> found;
  for (const Value& group : picture["overview"].items()) {
    CHECK(group["tiles"].items().size() == 30);
    for (const Value& tile : group["tiles"].items()) {
      if (tile["found"].boolean()) found.push_back(tile["level"]);
    }
  }

  CHECK(picture["groups"].empty());
  CHECK(picture["overview"].items().front()["value"].text() == "odd");
  CHECK(found == std::vector<Value>{38});
}

TEST_CASE("a question for a view runs on a copy, after the commands before it, and reports its progress") {
  Sandbox sandbox;
  const Value before = sandbox.view();
  const Value answer =
      sandbox.ask({{"op", "answer"}, {"text", "kubectl run bare --image=a\nwhat-if survive"}});

  CHECK(answer["verdict"].text() == "short");
  CHECK(!sandbox.progress.empty());
  CHECK(sandbox.view() == before);
  CHECK(sandbox.ask({{"op", "answer"}, {"text", "what-if drain absent"}})["error"].text().find("no node") !=
        std::string::npos);
}

TEST_CASE("a pod's details count every node, and list only the best") {
  Sandbox sandbox(nodes(60) + std::string(web));
  sandbox.run("kubectl cordon n100");
  const Value pod =
      sandbox.view({{"selected", {{"kind", "Pod"}, {"ns", "default"}, {"name", "web"}}}})["pod"];

  CHECK(pod["explanation"]["fitCount"].integer() == 59);
  CHECK(pod["explanation"]["nodes"].items().size() == 6);
  CHECK(pod["verdicts"].items().size() == 24);
  CHECK(pod["verdicts"].item_with("node", "n100")["rules"].items()[0].text() == "NodeUnschedulable");
}

TEST_CASE("a query changes nothing") {
  Sandbox sandbox;
  const Value before = sandbox.view({{"events", true}});
  sandbox.ask({{"op", "query"}, {"text", "kubectl run web --image=nginx; sleep 1h"}});

  CHECK(sandbox.view({{"events", true}}) == before);
}

TEST_CASE("reading a file reports its progress, at most once for each hundredth") {
  const Sandbox sandbox(nodes(300));

  REQUIRE(sandbox.progress.size() > 50);
  CHECK(sandbox.progress.size() <= 100);
  CHECK(std::is_sorted(sandbox.progress.begin(), sandbox.progress.end()));
}

TEST_CASE("the editor's check goes on after a bad document, and knows the cluster's classes") {
  Sandbox sandbox;
  sandbox.run("kubectl create priorityclass high --value=9");
  const auto pod = [](std::string_view field) {
    return fmt::format(
        "---\napiVersion: v1\nkind: Pod\nmetadata: {{name: a}}\nspec:\n  {}\n"
        "  containers: [{{name: a, image: a}}]\n",
        field);
  };
  const Value check =
      sandbox.check(pod("nodeselector: {}") + pod("priorityClassName: high") + pod("priority: x"));

  REQUIRE(check["findings"].items().size() == 2);
  CHECK(check["findings"].items()[0]["line"].integer() == 6);
  CHECK(check["findings"].items()[1]["line"].integer() == 20);
  CHECK(check["holds"].text() == "manifests");
  CHECK(sandbox.check(nodes(1))["holds"].text() == "cluster");
  CHECK(sandbox.check("# a lesson\n$ kubectl get pods\n")["holds"].text() == "scenario");
}

TEST_CASE("a file is examined without a change to the cluster") {
  Sandbox sandbox;
  const auto examined = [&](std::string_view bytes) {
    return sandbox.ask({{"op", "examine"}, {"name", "given"}}, bytes);
  };
  const std::string space = "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n";

  CHECK(examined(space + nodes(1))["holds"].text() == "cluster");
  CHECK(examined("\xef\xbb\xbf$ sleep 1\n")["text"].text() == "$ sleep 1\n");
  CHECK(examined("")["holds"].text() == "nothing");
  CHECK(examined("a: [")["error"].text().starts_with("given:"));
  CHECK(examined(space)["commands"].texts() ==
        std::vector<std::string>{"cat > given <<'EOF'\n" + space + "EOF", "kubectl apply -f given"});
  CHECK(sandbox.exchange("kubectl get namespace a")["status"].integer() == 1);
}

TEST_CASE("a folder with no manifests does not open as the default cluster") {
  Sandbox sandbox;
  const Value part{{"name", "notes/a.yaml"}, {"size", 4}};
  sandbox.ask({{"op", "file"}, {"name", "notes"}, {"parts", Value::array({part})}}, "a: b");
  sandbox.ask({{"op", "start"}});

  CHECK(sandbox.view()["picture"]["nodeCount"].integer() == 0);
}

TEST_CASE("a fragment wraps into a valid Pod, however it is indented") {
  Sandbox sandbox;
  for (const std::string_view fragment :
       {"spec:\n  nodeName: a\n", "    spec:\r\n        tolerations:\r\n        - key: gpu\r\n",
        "---\nmetadata: {name: a}\nspec: # why\n  containers: [{name: a, image: a}]"}) {
    CAPTURE(fragment);
    const std::string wrapped = sandbox.check(fragment)["wrapped"].text();
    CHECK(parse_yaml(wrapped)["kind"].text() == "Pod");
    CHECK(sandbox.check(wrapped)["findings"].empty());
  }
}

TEST_CASE("a part of a manifest keeps its comments, and gets a name that is free") {
  Sandbox sandbox;
  sandbox.run("kubectl run example --image=a");
  const std::string wrapped = sandbox.check("tolerations: # for the GPU\n- key: gpu\n")["wrapped"].text();

  CHECK(parse_yaml(wrapped)["metadata"]["name"].text() == "example-2");
  CHECK(wrapped.ends_with("  tolerations: # for the GPU\n  - key: gpu\n"));
  CHECK_FALSE(sandbox.check(wrapped).has("wrapped"));
}

TEST_CASE("a pod that no scheduler will see again is shown no choice of node") {
  Sandbox sandbox;
  sandbox.run(R"(kubectl run lost --image=a --overrides='{"spec":{"nodeName":"absent"}}'
kubectl run evicted --image=a --overrides='{"spec":{"nodeName":"node-1"}}'
kubectl run healthy --image=a --overrides='{"spec":{"nodeName":"node-2"}}'
node fill node-1 memory 100%
sleep 15)");
  const auto details = [&](const char* name) {
    return sandbox.view({{"selected", {{"kind", "Pod"}, {"ns", "default"}, {"name", name}}}})["pod"];
  };

  CHECK(details("evicted")["explanation"]["summary"].text().starts_with(
      "default/evicted was evicted from node-1"));
  for (const char* name : {"lost", "evicted"}) {
    CAPTURE(name);
    CHECK(details(name)["beyondScheduling"].boolean());
    CHECK_FALSE(details(name)["explanation"].has("node"));
  }
  CHECK(details("healthy")["explanation"].has("node"));
}

TEST_CASE("a deleted node stays in the zone that it last had") {
  Sandbox sandbox;
  sandbox.run(
      "kubectl label node node-2 topology.kubernetes.io/zone=zone-c --overwrite\nkubectl delete node node-2");
  const Value groups = sandbox.view()["picture"]["groups"];

  CHECK(groups.item_with("value", "zone-c")["nodes"].item_with("name", "node-2")["state"].text() ==
        "deleted");
}

TEST_CASE("vim opens a file, and its save command writes that file") {
  Sandbox sandbox;
  const Value empty = sandbox.exchange("vim 'my pod.yaml'")["edit"];
  CHECK(empty["text"] == Value(""));

  sandbox.run(empty["save"].text() + " <<'EOF'\na: 1\nEOF");
  CHECK(sandbox.exchange("nano 'my pod.yaml'")["edit"]["text"].text() == "a: 1\n");
}

TEST_CASE("kubectl edit saves what the reader changed, and keeps what changed in the meantime") {
  Sandbox sandbox;
  sandbox.run("kubectl create ns dev && kubectl create deployment web --image=a -n dev");
  const Value edit = sandbox.exchange("kubectl edit deploy web -n dev")["edit"];
  sandbox.run("kubectl scale deploy web -n dev --replicas=3");
  const std::string text = join(split(edit["text"].text(), "image: a"), "image: b");

  CHECK(sandbox.exchange(edit["save"].text() + " <<'EOF'\n" + text + "EOF")["output"].text() ==
        "deployment.apps/web edited\n");
  CHECK(sandbox.exchange("kubectl get deploy web -n dev -o jsonpath={.spec.replicas}{..image}")["output"]
            .text() == "3b");
}

TEST_CASE("a change that a pod refuses comes with a command that replaces the pod") {
  const std::string changed = join(split(web, "1500m"), "1");
  for (const std::string command :
       {"kubectl apply -f -", "kubectl replace -f -", "kubectl replace -n default -f -"}) {
    CAPTURE(command);
    Sandbox sandbox;
    sandbox.run("kubectl apply -f - <<EOF\n" + std::string(web) + "EOF");
    const Value offer = sandbox.exchange(command + " <<EOF\n" + changed + "EOF")["replace"];
    CHECK(offer["pods"].texts() == std::vector<std::string>{"web"});

    sandbox.run(offer["command"].text());
    CHECK(sandbox.exchange("kubectl get pod web -o jsonpath={.spec..cpu}")["output"].text() == "1");
  }
}

TEST_CASE("a fix is carried over to the editor's text, without the defaults") {
  Sandbox sandbox;
  const std::string text = join(split(web, "1500m"), "9");
  sandbox.run("kubectl apply -f - <<EOF\n" + text + "EOF");
  const Value fixes =
      sandbox.view({{"selected", {{"kind", "Pod"}, {"ns", "default"}, {"name", "web"}}}})["pod"]["fixes"];
  const auto fixed = [&](const Value& command) {
    return sandbox.ask({{"op", "fixed"}, {"text", text}, {"command", command}});
  };

  CHECK(parse_yaml(fixed(fixes.items()[0]["command"])["text"].text()) ==
        parse_yaml(join(split(web, "1500m"), "'4'")));
  CHECK_FALSE(fixed("node add big --cpu 16").has("text"));
}

TEST_CASE("only a line that changes nothing is a question") {
  Sandbox sandbox;
  for (const char* line : {"kubectl get nodes | head -1", "what-if drain node-1", "echo $(kubectl get ns)"}) {
    CAPTURE(line);
    CHECK(sandbox.exchange(line)["question"].boolean());
  }
  for (const char* line :
       {"sleep 1", "A=1", "echo a > f", "echo a | tee g", "rm g", "undo", "for a in 1; do echo; done",
        "kubectl config set-context --current --namespace=kube-system"}) {
    CAPTURE(line);
    CHECK_FALSE(sandbox.exchange(line).has("question"));
  }
}

TEST_CASE("undo does not reach what was run sealed") {
  Sandbox sandbox;
  sandbox.ask({{"op", "run"}, {"text", "kubectl cordon node-1"}, {"sealed", true}});

  CHECK(sandbox.exchange("undo")["output"].text() == "undo: there is nothing to undo\n");
}

}  // namespace berth
