#include <doctest/doctest.h>
#include <fmt/core.h>

#include <fstream>
#include <sstream>

#include "base/lists.hpp"
#include "base/parsing/reader.hpp"
#include "page/paste/indentation.hpp"
#include "page/paste/plan.hpp"
#include "shell/shell.hpp"

namespace berth::shell::paste {
namespace {

using Kinds = std::vector<Step::Kind>;
using enum Step::Kind;

struct Reader {
  Plan plan(std::string_view text, bool keeps_cluster = false) const {
    return plan_for(shell.environment(), text, keeps_cluster);
  }
  Kinds kinds(std::string_view text) const { return map_to(plan(text).steps, &Step::kind); }
  /// The commands of the plan, one after another.
  std::string commands(std::string_view text) const {
    std::vector<std::string> all = map_to(plan(text).steps, &Step::command);
    std::erase(all, "");
    return join(all, "\n");
  }
  /// Runs the plan, in which nothing may fail.
  void follow(std::string_view text) {
    for (const Exchange& exchange : shell.run(commands(text))) {
      INFO(exchange.command, "\n", exchange.output);
      CHECK(exchange.status == 0);
    }
  }
  std::string get(std::string_view what, std::string_view path) {
    return shell.run(fmt::format("kubectl get {} -o jsonpath='{}'", what, path)).front().output;
  }

  Shell shell{berth::Cluster(default_cluster_files())};
};

std::string sample(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream("unit/page/pastes/" + name).rdbuf();
  return text.str();
}

/// A whole pod, with `more` under its spec.
std::string pod(std::string_view name, std::string_view more = "") {
  return fmt::format(
      "apiVersion: v1\nkind: Pod\nmetadata:\n  name: {}\nspec:\n  containers:\n  - name: main\n    image: "
      "a\n{}",
      name, more);
}

}  // namespace

TEST_CASE_FIXTURE(Reader, "a transcript with its output gives its cluster, its file and its kubelet") {
  CHECK(kinds(sample("with-output.txt")) ==
        Kinds{Cluster, Command, Output, File, Command, Output, Command, Output, Command, Output, Command});
  follow(sample("with-output.txt"));

  CHECK(get("nodes", "{..metadata.name}") == "boss worker1 worker2");
  CHECK(get("pod cache", "{.spec.nodeName} {.status.phase}") == "worker2 Running");
  CHECK(get("node boss", "{.spec.taints[*].key}") == "node-role.kubernetes.io/master");
  // The next part of the same tutorial finds its cluster there.
  CHECK(kinds(sample("with-output.txt")).front() == Command);
}

TEST_CASE_FIXTURE(Reader, "a reader who keeps the cluster is offered the nodes that the commands name") {
  const Step first = plan(sample("with-output.txt"), true).steps.front();

  CHECK(first.kind == Nodes);
  CHECK(first.names == std::vector<std::string>{"worker1"});
}

TEST_CASE_FIXTURE(Reader, "YAML after a command is applied, on the node that the command names") {
  CHECK(kinds(sample("command-then-yaml.txt")) == Kinds{Nodes, Prose, Command, Manifests});
  follow(sample("command-then-yaml.txt"));

  CHECK(get("pod report", "{.spec.nodeName} {.status.phase}") == "node1 Running");
}

TEST_CASE_FIXTURE(Reader, "each fragment is completed under a name of its own") {
  SUBCASE("pasted in turn") {
    for (const std::string& part : split(sample("fragments.txt"), "\n\n")) follow(part);
  }
  SUBCASE("pasted together") { follow(sample("fragments.txt")); }

  CHECK(get("pod example", "{.spec.nodeSelector.rack}") == "west");
  CHECK(get("pod example-2", "{.spec.affinity.podAntiAffinity..topologyKey}") == "kubernetes.io/hostname");
  CHECK(get("pod example-3", "{.spec.tolerations[0].key}") == "team");
  CHECK(get("deployment example-4", "{..tolerations[0].value} {.status.readyReplicas}") == "data 1");
}

TEST_CASE_FIXTURE(Reader, "a fragment is put where its first field belongs") {
  follow("- key: gpu\n  operator: Exists\n");
  follow("resources:\n  requests: {cpu: 2}\n");
  follow("nodeSelectorTerms:\n- matchExpressions: [{key: a, operator: Exists}]\n");
  follow("apiVersion: v1\nkind: Pod\n...\nspec:\n  ......\n  nodeName: node-2\n");

  CHECK(get("pod example", "{.spec.tolerations[0].key}") == "gpu");
  CHECK(get("pod example-2", "{.spec.containers[0].resources.requests.cpu}") == "2");
  CHECK(get("pod example-3", "{.spec.affinity.nodeAffinity..key}") == "a");
  CHECK(get("pod example-4", "{.spec.nodeName}") == "node-2");
  CHECK(commands("- key: zone\n  operator: In\n  values: [a]\n").empty());
  CHECK(commands("- matchExpressions:\n  - key: zone\n    operator: Exists\n").empty());
  CHECK(commands("spec:\n  taints:\n  - {key: a, effect: NoSchedule}\n").empty());
}

TEST_CASE_FIXTURE(Reader, "a prompt is told from the command and from its output") {
  for (const std::string prompt :
       {"$ ", "# ", "% ", "> ", "[root@master ~]# ", "[root@master ~]#", "me@laptop:~/demo$ ",
        "root@k8s-1:~# ", "PS> ", "PS C:\\Users\\me> ", "C:\\work>", "master $ ", "(venv) me@host:~$ ",
        "me@mac ~ % ", "➜  demo git:(main) ", "controlplane ~ ➜  ", "bash-4.2$ ", "    $ ", "复制"}) {
    CAPTURE(prompt);
    CHECK(commands(prompt + "kubectl get pods\nNAME   READY\nweb    1/1\n") == "kubectl get pods");
  }
}

TEST_CASE_FIXTURE(Reader, "a command after # is shown first, and is a comment among other commands") {
  CHECK(commands("# kubectl get pods") == "kubectl get pods");
  CHECK_FALSE(plan("# kubectl get pods").is_plain);
  CHECK(commands("# kubectl delete pods --all\nkubectl get pods") == "kubectl get pods");
  CHECK(
      commands(pod("a", "  # kubectl delete pods --all\n  nodeName: node-1\n")).starts_with("kubectl apply"));
}

TEST_CASE_FIXTURE(Reader, "commands alone, or manifests alone, need no plan") {
  const std::string json = R"({
  "apiVersion": "v1",
  "kind": "Namespace",
  "metadata": {"name": "a"}
}
)";
  for (const std::string& text : std::vector<std::string>{
           "kubectl get pods", "web-795f887964-hrqq9", "# list\n$ kubectl get pods\nk get nodes\n",
           "kubectl apply -f - <<EOF", "for n in 1 2; do\n  echo $n\ndone\n", pod("a"),
           "# two\n---\n" + pod("a") + "\n---\n\n" + pod("b"),
           "kubectl apply -f - <<EOF\n" + pod("a") + "EOF\n", json}) {
    CAPTURE(text);
    CHECK(plan(text).is_plain);
  }
  CHECK_FALSE(plan("kubectl cordon node9").is_plain);
  CHECK_FALSE(plan("kubectl apply -f -\n" + pod("a")).is_plain);
}

TEST_CASE_FIXTURE(Reader, "what a web page did to a command is undone") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"kubectl\u00a0get\u3000pods\u200b", "kubectl get pods"},
      {"kubectl get pods –o wide —show-labels", "kubectl get pods -o wide --show-labels"},
      {"kubectl get pods -l ‘app=web’", "kubectl get pods -l 'app=web'"},
      {"kubectl get pods#查看", "kubectl get pods"},
      {"kubectl get pods   //查看", "kubectl get pods"},
      {"kubectl get pods -o wide 查看结果", "kubectl get pods -o wide"},
      {"kubectl drain node-1 --delete-local-data", "kubectl drain node-1 --delete-emptydir-data"},
      {"kubectl drain node-1 \\  # which\n  --force \\ \n  --timeout=1m",
       "kubectl drain node-1 \\\n  --force \\\n  --timeout=1m"},
  };
  for (const auto& each : cases) {
    CAPTURE(each.first);
    CHECK(commands(each.first) == each.second);
    CHECK_FALSE(plan(each.first).is_plain);
  }
  CHECK(plan("kubectl annotate node node-1 note='东边 – “机架”'").is_plain);
}

TEST_CASE_FIXTURE(Reader, "what a web page did to YAML is undone, but not inside a script") {
  follow(join(split(pod("spaced"), " "), "\u00a0"));
  follow(pod("odd", "  nodeSelector：\n\track: “east”#东边\n\trow: a  // first\n"));
  follow(pod("script", "    args:\n    - |\n      echo “a” //b\n      ...\n"));

  CHECK(get("pod spaced", "{.status.phase}") == "Running");
  CHECK(get("pod odd", "{.spec.nodeSelector}") == R"({"rack":"east","row":"a"})");
  CHECK(get("pod script", "{..args[0]}") == "echo “a” //b\n...\n");
}

TEST_CASE("YAML that has lost its indentation gets it back") {
  const std::string original = R"(apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app: web
    example.com/tier: front
  name: web
spec:
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
      - name: main
        ports:
        - containerPort: 80
        image: a
      - name: side
        image: b
      restartPolicy: Always
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: rack
                values:
                - east
                operator: In
            - matchExpressions:
              - key: gpu
                operator: Exists
  replicas: 2
)";
  const auto flat =
      map_to(split(original, "\n"), [](const std::string& line) { return std::string(trim(line)); });

  CHECK(reindented(join(flat, "\n")) == original);
  CHECK_FALSE(reindented(original));
  CHECK_FALSE(reindented("kind: Pod\nspec:\nnonsense: 1\n"));
}

TEST_CASE_FIXTURE(Reader, "sentences, templates and other programs are left out") {
  CHECK(kinds("kubectl drain evicts the pods, and then waits.\nkubectl taint 命令可以设置污点\nwhy is that "
              "so?\n") == Kinds{Prose});
  const std::vector<std::pair<std::string, std::string>> cases{
      {"kubectl cordon <node name>", "<node name>"},
      {"kubectl cordon node-name", "node-name"},
      {"kubectl cordon node名", "node名"},
      {"spec:\n  nodeName: <yours>", "<yours>"},
      {"kubectl taint node node-1 key:effect-", "key:effect-"},
      {"$ mkdir demo", "mkdir"},
      {"kubectl exec web -- ls", "kubectl exec"},
      {"kubectl get pods -o json | jq .", "jq"}};
  for (const auto& each : cases) {
    CAPTURE(each.first);
    CHECK(commands(each.first).empty());
    CHECK(plan(each.first).steps.front().names == std::vector{each.second});
  }
}

TEST_CASE_FIXTURE(Reader, "a manual's numbered marks are dropped from YAML, but not from a sentence") {
  follow(pod("marked", "  nodeSelector: (1)\n    rack: east  <2>\n  tolerations:\n  - key: gpu (3)\n"));
  follow(
      "apiVersion: scheduling.k8s.io/v1\nkind: PriorityClass\nmetadata: {name: a}\nvalue: 1\ndescription: "
      "See note (1)\n");

  CHECK(get("pod marked", "{.spec.nodeSelector.rack} {.spec.tolerations[0].key}") == "east gpu");
  CHECK(get("priorityclass a", "{.description}") == "See note (1)");
}

TEST_CASE_FIXTURE(Reader, "a list that explains a manifest's fields is not a manifest") {
  CHECK(kinds("apiVersion: v1 - the core group\nkind: Pod - what to make\n") == Kinds{Prose});
}

TEST_CASE_FIXTURE(Reader, "fragments between separators are completed one by one") {
  follow("nodeSelector:\nrack: east\n---\nnodeSelector:\n  rack: west\n");

  CHECK(get("pods", "{..nodeSelector.rack}") == "east west");
}

TEST_CASE_FIXTURE(Reader, "a fragment that quotes a whole manifest makes no pod, and is not its file") {
  follow(pod("a", "  nodeSelector:\n    rack: east  # here\n") +
         "\nThese lines matter:\n\nnodeSelector:\n  rack: east\n\nkubectl create -f web.yaml\n");

  CHECK(get("pods", "{..metadata.name}") == "a");
}

TEST_CASE_FIXTURE(Reader, "a command that ends a sentence is run, unless it is output or a comment") {
  CHECK(commands("First close the node: kubectl cordon node-1") == "kubectl cordon node-1");
  CHECK(commands("先封锁节点：kubectl cordon node-1") == "kubectl cordon node-1");
  CHECK_FALSE(plan("First close the node: kubectl cordon node-1").is_plain);
  CHECK(commands("$ kubectl get pods\nTo see more, run: kubectl get pods -A\n") == "kubectl get pods");
  CHECK(commands("# To undo it: kubectl uncordon node-1\nkubectl get pods\n") == "kubectl get pods");
}

TEST_CASE_FIXTURE(Reader, "commands that have lost the line breaks between them are parted") {
  const std::string text = "kubectl cordon node-1 kubectl get nodes kubectl uncordon node-1";

  CHECK(commands(text) == "kubectl cordon node-1; kubectl get nodes; kubectl uncordon node-1");
  CHECK_FALSE(plan(text).is_plain);
  CHECK(plan("kubectl run kubectl --image=a -- kubectl get pods").is_plain);
  CHECK(plan("kubectl annotate node node-1 hint='try kubectl get pods'").is_plain);
}

TEST_CASE_FIXTURE(Reader, "a variable that nothing sets is the reader's to fill in") {
  CHECK(plan("kubectl cordon ${target}").steps.front().names == std::vector<std::string>{"$target"});
  CHECK(kinds("tolerations:\n- key: ${name}\n") == Kinds{Placeholder});
  CHECK(kinds("TARGET=node-1\nkubectl cordon $TARGET") == Kinds{Command, Command});
  CHECK(kinds("for each in node-1; do kubectl cordon $each; done") == Kinds{Command});

  shell.run("target=node-1");
  CHECK(kinds("kubectl cordon ${target}") == Kinds{Command});
}

TEST_CASE_FIXTURE(Reader, "a manifest with a blank in it is written, and applied only once it is edited") {
  const std::string document = "<<EOF\n" + pod("a", "  nodeName: <yours>\n") + "EOF\n";

  CHECK(kinds("kubectl apply -f - " + document) == Kinds{Placeholder});
  CHECK(kinds("cat > a.yaml " + document + "kubectl apply -f a.yaml\n") == Kinds{Command, Placeholder});
  follow("cat > a.yaml " + document + "sed -i 's/<yours>/node-2/' a.yaml\nkubectl apply -f a.yaml\n");
  CHECK(get("pod a", "{.spec.nodeName}") == "node-2");
}

TEST_CASE_FIXTURE(Reader,
                  "a pod that is printed again replaces its first version, but not the reader's own") {
  follow(pod("a", "  nodeName: node-1\n") + "\nOr else:\n\n" + pod("a", "  nodeName: node-2\n"));

  CHECK(get("pod a", "{.spec.nodeName}") == "node-2");
  CHECK(commands(pod("a")).starts_with("kubectl apply"));
}

TEST_CASE_FIXTURE(Reader, "printed YAML becomes the file that a command wants") {
  SUBCASE("after vim") { follow("$ vim a.yaml\n" + pod("a") + "$ kubectl apply -f a.yaml\n"); }
  SUBCASE("after vim and cat") {
    follow("$ vi a.yaml\n$ cat a.yaml\n\n" + pod("a") + "\n$ kubectl apply -f a.yaml\n");
  }
  SUBCASE("before the command") { follow(pod("a") + "#创建\n[root@m ~]# kubectl create -f ./web.yaml\n"); }
  SUBCASE("before vim") {
    const std::string text = pod("a") + "\n$ vim web.yaml\n$ kubectl create -f web.yaml\n";
    CHECK(kinds(text) == Kinds{File, Prose, Command});
    follow(text);
  }
  SUBCASE("after the command") { follow("kubectl create -f web.yaml\n\nIt holds:\n\n" + pod("a")); }
  SUBCASE("in place of an address") {
    follow(pod("a") + "\nkubectl create -f https://example.com/pods/web.yaml\n");
  }
  SUBCASE("as standard input") {
    follow("```bash\nkubectl create -f -\n```\n```yaml\n" + pod("a") + "```\n");
  }
  SUBCASE("in an indented here-document") {
    follow(join(split("\n$ kubectl create -f - <<EOF\n" + pod("a") + "EOF\n", "\n"), "\n    "));
  }
  SUBCASE("in one that is cut short") {
    follow("$ kubectl create -f - <<EOF\n" + pod("a") + "$ kubectl get pod a\n");
  }
  SUBCASE("by its name, among others") {
    follow("# one.yaml\n" + pod("a") + "\n# two.yaml\n" + pod("b") +
           "\nkubectl create -f one.yaml\nkubectl create -f two.yaml\nkubectl delete -f two.yaml");
  }

  CHECK(get("pods", "{..metadata.name}") == "a");
}

TEST_CASE_FIXTURE(Reader, "a pod of the author's that a line names twice is the same pod of the reader's") {
  follow("kubectl create deployment web --image=nginx --replicas=2");
  follow("kubectl label pod web-795f887964-hrqq9 a=1 && kubectl label pod/web-795f887964-hrqq9 b=2");

  CHECK(get("pods -l a,b", "{.items[*].metadata.labels.app}") == "web");
  CHECK(
      commands("kubectl get pod web-hrqq9 -o yaml > web-hrqq9.yaml").ends_with(") -o yaml > web-hrqq9.yaml"));
}

TEST_CASE_FIXTURE(Reader, "a pasted here-document loses prompts, but keeps a quotation") {
  CHECK(commands("$ cat > notes.md <<EOF\n> text\n> EOF\n") == "cat > notes.md <<EOF\ntext\nEOF");
  CHECK(commands("$ cat > notes.md <<EOF\n> text\nEOF\n") == "cat > notes.md <<EOF\n> text\nEOF");
}

TEST_CASE_FIXTURE(Reader, "what get -o yaml and describe print is not applied") {
  CHECK(kinds("$ kubectl get pod a -o yaml\n" + pod("a")) == Kinds{Command, Output});
  CHECK(kinds("kubectl get pod a -o yaml\n\nIt prints:\n\n" + pod("a", "status: {phase: Running}\n")) ==
        Kinds{Command, Prose, Output});
  CHECK(kinds("$ kubectl get pod a -o yaml | grep -A1 tolerations\n  tolerations:\n  - key: a\n") ==
        Kinds{Command, Output});
}

TEST_CASE_FIXTURE(Reader, "a part that is printed under an editor is added to what it edits") {
  follow(
      "kubectl run bee --image=b --dry-run=client -o yaml > bee.yaml\nvi bee.yaml\n\nAdd:\n\ntolerations:\n- "
      "key: gpu\n\nkubectl create -f bee.yaml\n");
  follow(
      "kubectl create deployment web --image=w\nkubectl edit deployment web\n\nnodeSelector:\n  rack: "
      "east\n");

  CHECK(get("pod bee", "{.spec.containers[0].image} {.spec.tolerations[0].key}") == "b gpu");
  CHECK(get("deployment web", "{..image} {..nodeSelector.rack}") == "w east");
}

TEST_CASE_FIXTURE(Reader, "a table gives the cluster as it was before the commands") {
  follow(R"($ kubectl label node w1 disk=ssd
$ kubectl cordon w1
$ kubectl get nodes -L disk,topology.kubernetes.io/zone
NAME   STATUS                     ROLES           AGE   VERSION   DISK   ZONE
cp     Ready                      control-plane   1d    v1.30.0
w1     Ready,SchedulingDisabled   <none>          1d    v1.30.0   ssd    east
w2     Ready                      <none>          1d    v1.30.0          west
)");
  CHECK(get("nodes", R"({..labels.topology\.kubernetes\.io/zone} {..labels.disk})") == "east west ssd");
  CHECK(get("node cp", "{.spec.taints[*].key}") == "node-role.kubernetes.io/control-plane");

  follow(
      "NAME       STATUS   ROLES           AGE   VERSION\nminikube   Ready    control-plane   1d    "
      "v1.30.0\n");
  CHECK(get("nodes", "{..metadata.name}{..taints}") == "minikube");

  follow("NAME   STATUS     AGE\na      Ready      1d\nb      NotReady   1d\n");
  CHECK(get("nodes", R"({..conditions[?(@.type=="Ready")].status})") == "True Unknown");
}

TEST_CASE_FIXTURE(
    Reader, "a table of some nodes is not the cluster, and a node that a full table lacks stays missing") {
  const std::string table =
      "NAME   STATUS   ROLES    AGE   VERSION\nw1     Ready    <none>   1d    v1.30.0\n";

  CHECK(kinds("$ kubectl get node w1\n" + table) == Kinds{Nodes, Command, Output});
  CHECK(kinds("$ kubectl get nodes\n" + table + "\n" + pod("a", "  nodeName: w9\n")) ==
        Kinds{Cluster, Command, Output, Manifests});
}

TEST_CASE_FIXTURE(Reader, "namespaces that the text counts on are made, and not those that it makes") {
  const Step first =
      plan("kubectl create ns mine\nkubectl run a --image=a -n mine\nkubectl run b --image=b -n dev")
          .steps.front();

  CHECK(first.command == "kubectl create namespace dev");
}

TEST_CASE_FIXTURE(Reader, "the author's generated pod names stand for the reader's") {
  follow("kubectl create deployment web --image=a --replicas=2\nkubectl run web-httpd --image=a\n");
  follow("kubectl label pod web-5d8f7c9b4-x2x7z seen=yes");

  CHECK(get("pods -l seen", "{..labels.app}") == "web");
  CHECK(plan("kubectl describe pod web-httpd").is_plain);
}

TEST_CASE_FIXTURE(Reader, "systemctl acts on the machine that the prompt names, typed or pasted") {
  CHECK(commands("root@node-2:~# systemctl daemon-reload && sudo systemctl restart kubelet") ==
        "ssh node-2 systemctl daemon-reload && ssh node-2 sudo systemctl restart kubelet");
  CHECK(kinds("$ systemctl restart kubelet") == Kinds{Unsupported});

  shell.run("node add w1.example.com\n[root@w1 ~]# systemctl stop kubelet");
  CHECK(shell.run("ssh w1.example.com systemctl status kubelet").front().status == 3);
}

TEST_CASE_FIXTURE(Reader, "a paste that is cut off anywhere still gives a plan that shows every line") {
  const std::string text =
      sample("with-output.txt") + sample("fragments.txt") + "$ cat <<EOF | k apply -f - \\\n 'a\n";
  for (std::size_t length = 0; length < text.size(); length += 7) {
    for (const std::string& part : {text.substr(0, length), text.substr(length)}) {
      const std::string shown = join(map_to(plan(part).steps, &Step::source), "\n");
      for (const std::string& line : split(part, "\n")) {
        if (!trim(line).empty() && shown.find(line) == std::string::npos)
          FAIL_CHECK(line, " is lost from:\n", part);
      }
    }
  }
}

}  // namespace berth::shell::paste
