// Random commands, judged by a plain recount over the store's log that asks the scheduler nothing.

#include <doctest/doctest.h>

#include <map>
#include <set>

#include "api/node.hpp"
#include "api/workload.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "controllers/plans/daemon_pods.hpp"
#include "shell/random_commands.hpp"
#include "shell/shell.hpp"

namespace berth {
namespace {

constexpr int commands_in_a_run = 40;

Shell new_shell(std::uint64_t seed) {
  Shell shell(Cluster(default_cluster_files(), {.seed = seed, .keeps_log = true}));
  shell.run(RandomCommands::preparation());
  return shell;
}

std::string transcript_of(const std::vector<Exchange>& exchanges) {
  return join(map_to(exchanges, &Exchange::output), "");
}

std::string state_of(const Cluster& cluster) {
  std::string text = format_time(cluster.now());
  for (const KindInfo& kind : modelled_kinds()) {
    for (const ObjectPtr& object : cluster.objects().list(kind.kind)) text += to_json(object->json);
  }
  return text;
}

const std::string& app_of(const Object& pod) { return pod.labels["app"].text(); }

/// Replays a cluster's log, and judges each binding and eviction by the objects as they then were.
class Auditor {
 public:
  explicit Auditor(const Cluster& cluster)
      : objects_(cluster.objects()), read_(cluster.store().log().size()) {}

  void audit(const Cluster& cluster) {
    for (const auto& log = cluster.store().log(); read_ < log.size(); ++read_) {
      const Change& change = log[read_];
      if (change.kind() == Kind::Pod && change.before && change.after)
        judge(*as<Pod>(change.before), *as<Pod>(change.after));
      const Object& object = change.object();
      change.after ? objects_.put(change.after) : objects_.erase(object.kind, object.ns, object.name);
    }
  }

  /// The first reason why `pod` may not go to `node`, or "".
  std::string objection(const Pod& pod, const Node& node) const {
    for (const Member& wanted : pod.json["spec"]["nodeSelector"].members()) {
      if (node.labels[wanted.key] != wanted.value) return "nodeSelector";
    }
    for (const Taint& taint : node.taints) {
      if (pod.json["spec"]["tolerations"].item_with("key", taint.key).is_null()) return "taint";
      if (taint.effect == Effect::NoSchedule &&
          (taint.key == system_taint::unreachable || taint.key == system_taint::not_ready))
        return "taint";
    }
    for (const std::string_view resource : {"cpu", "memory"}) {
      std::int64_t used = request(pod, resource);
      for (const auto& other : placed())
        used += other->node_name == node.name ? request(*other, resource) : 0;
      if (used > node.allocatable[resource].millis()) return std::string(resource);
    }
    return company_objection(pod, node);
  }

  int bindings = 0;
  int guarded_evictions = 0;

 private:
  static std::int64_t request(const Pod& pod, std::string_view resource) {
    return ResourceList(pod.json["spec"]["containers"].items()[0]["resources"]["requests"])[resource]
        .millis();
  }

  static std::span<const Value> terms(const Pod& pod, std::string_view kind) {
    return pod.json["spec"]["affinity"][kind]["requiredDuringSchedulingIgnoredDuringExecution"].items();
  }

  static bool names(const Value& term, const Pod& pod) {
    return term["labelSelector"]["matchLabels"]["app"].text() == app_of(pod);
  }

  std::vector<Ptr<Pod>> placed() const {
    auto pods = objects_.list<Pod>();
    std::erase_if(pods, [&](const Ptr<Pod>& pod) {
      return pod->finished() || !objects_.find<Node>("", pod->node_name);
    });
    return pods;
  }

  std::string company_objection(const Pod& pod, const Node& node) const {
    const auto is_near = [&](const Value& term, const Pod& other) {
      const std::string& key = term["topologyKey"].text();
      return node.labels[key] == objects_.find<Node>("", other.node_name)->labels[key];
    };
    const auto others = placed();
    for (const auto& other : others) {
      for (const Value& term : terms(pod, "podAntiAffinity")) {
        if (names(term, *other) && is_near(term, *other)) return "its own anti-affinity";
      }
      for (const Value& term : terms(*other, "podAntiAffinity")) {
        if (names(term, pod) && is_near(term, *other)) return "another's anti-affinity";
      }
    }
    for (const Value& term : terms(pod, "podAffinity")) {
      const auto is_named = [&](const Ptr<Pod>& other) { return names(term, *other); };
      const bool is_first = names(term, pod) && ranges::none_of(others, is_named);
      if (!is_first && ranges::none_of(others, [&](const Ptr<Pod>& other) {
            return is_named(other) && is_near(term, *other);
          }))
        return "affinity";
    }
    return "";
  }

  void judge(const Pod& before, const Pod& after) {
    INFO(after.name);
    if (before.node_name.empty() && !after.node_name.empty()) {
      ++bindings;
      CHECK(objection(before, *objects_.find<Node>("", after.node_name)) == "");
    }
    const bool is_evicted = after.condition("DisruptionTarget").reason() == "EvictionByEvictionAPI";
    if (is_evicted && before.ready && !before.deleted && after.deleted) judge_eviction(before);
  }

  /// A budget, like a workload, is named after the app that it selects.
  void judge_eviction(const Pod& pod) {
    const ObjectPtr budget = objects_.find(Kind::PodDisruptionBudget, pod.ns, app_of(pod));
    if (!budget) return;
    std::int64_t healthy_after = -1;
    std::map<std::string, std::int64_t> replicas;
    for (const auto& each : objects_.list<Pod>()) {
      if (app_of(*each) != app_of(pod)) continue;
      healthy_after += each->ready && !each->deleted ? 1 : 0;
      if (!each->owner) continue;
      const auto owner = objects_.find<Workload>(
          each->owner->kind == Kind::ReplicaSet ? Kind::Deployment : Kind::StatefulSet, pod.ns, app_of(pod));
      if (owner) replicas[owner->name] = owner->replicas;
    }
    const std::int64_t expected = replicas[app_of(pod)];
    const auto amount = [&](const Value& given) {
      return given.text() == "50%" ? (expected + 1) / 2 : given.integer();
    };
    const Value& spec = budget->json["spec"];
    ++guarded_evictions;
    CHECK(healthy_after >= (spec.has("minAvailable") ? amount(spec["minAvailable"])
                                                     : expected - amount(spec["maxUnavailable"])));
  }

  ObjectSet objects_;
  std::size_t read_;
};

/// At rest, a pod is pending only if no node would take it.
void check_at_rest(const Cluster& cluster, const Auditor& auditor) {
  CHECK_FALSE(cluster.next_timer());
  const auto pods = cluster.objects().list<Pod>();
  if (ranges::any_of(pods, [](const Ptr<Pod>& pod) { return !pod->nominated_node.empty(); })) return;
  for (const auto& pod : pods) {
    if (!pod->awaits_node() || !pod->json["spec"]["affinity"]["nodeAffinity"].is_null()) continue;
    for (const auto& node : cluster.objects().list<Node>()) {
      INFO(pod->name, " on ", node->name);
      CHECK(auditor.objection(*pod, *node) != "");
    }
  }
}

TEST_CASE("random commands break no required rule and no budget, and the cluster then comes to rest") {
  int bindings = 0;
  int guarded_evictions = 0;
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    Shell shell = new_shell(seed);
    Auditor auditor(shell.cluster());
    RandomCommands commands(seed);
    for (int count = 0; count < commands_in_a_run; ++count) {
      const std::string command = commands.next();
      INFO("seed ", seed, ", command ", count, ": ", command);
      CHECK(transcript_of(shell.run(command)).find("does not come to rest") == std::string::npos);
      auditor.audit(shell.cluster());
    }
    INFO("seed ", seed);
    // Memory that no eviction can free would keep a DaemonSet and a kubelet at odds for ever.
    shell.run(
        "node fill node-1 memory 10%; node fill node-2 memory 10%; node fill node-3 memory 10%; sleep 1d");
    auditor.audit(shell.cluster());
    check_at_rest(shell.cluster(), auditor);
    bindings += auditor.bindings;
    guarded_evictions += auditor.guarded_evictions;
  }
  CHECK(bindings > 100);
  CHECK(guarded_evictions > 0);
}

/// What the DaemonSet's status should count, from a look at every node.
std::vector<std::int64_t> recount(const DaemonSet& set, const Cluster& cluster) {
  const DaemonPlan plan(set);
  std::int64_t wanted = 0;
  std::int64_t misplaced = 0;
  std::int64_t ready = 0;
  for (const auto& node : cluster.objects().list<Node>()) {
    const auto pods = cluster.store().pods_on(node->name);
    const auto own =
        ranges::find_if(pods, [&](const Ptr<Pod>& pod) { return pod->owner && pod->owner->uid == set.uid; });
    const bool is_wanted = plan.should_start_on(*node);
    wanted += is_wanted ? 1 : 0;
    if (own == pods.end()) continue;
    misplaced += is_wanted ? 0 : 1;
    ready += is_wanted && (*own)->ready ? 1 : 0;
  }
  return {wanted, misplaced, ready};
}

TEST_CASE("a DaemonSet's status follows its nodes through random failures, taints and labels") {
  const std::vector<std::string> commands{"ssh NODE systemctl stop kubelet",
                                          "ssh NODE systemctl restart kubelet",
                                          "ssh NODE systemctl restart kubelet",
                                          "kubectl taint node NODE team:NoSchedule",
                                          "kubectl taint node NODE team:NoExecute",
                                          "kubectl taint node NODE team-",
                                          "kubectl taint node NODE team-",
                                          "kubectl label node NODE logs-",
                                          "kubectl label node NODE --overwrite logs=on",
                                          "kubectl label node NODE --overwrite logs=on"};
  for (const std::string tolerations : {"[]", "[{key: node.kubernetes.io/unreachable, operator: Exists}]"}) {
    Shell shell = new_shell(1);
    shell.run(R"(kubectl label node node-1 node-2 node-3 logs=on
kubectl apply -f - <<EOF
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: logs}
spec:
  selector: {matchLabels: {app: logs}}
  template:
    metadata: {labels: {app: logs}}
    spec: {containers: [{name: main, image: nginx}], nodeSelector: {logs: "on"}, tolerations: )" +
              tolerations + "}\nEOF");
    std::set<std::vector<std::int64_t>> seen;
    for (std::uint64_t step = 0; step < 80; ++step) {
      const std::string node = "node-" + std::to_string(1 + scramble(step + 1000) % 3);
      const std::string command = join(split(commands[scramble(step) % commands.size()], "NODE"), node);
      INFO(tolerations, ", step ", step, ": ", command);
      shell.run(command + "; sleep 60");
      const auto set = shell.cluster().objects().find<DaemonSet>("default", "logs");
      const Value& status = set->json["status"];
      const std::vector reported{status["desiredNumberScheduled"].integer(),
                                 status["numberMisscheduled"].integer(), status["numberReady"].integer()};
      REQUIRE(reported == recount(*set, shell.cluster()));
      seen.insert(reported);
    }
    CHECK(seen.size() > 4);
  }
}

TEST_CASE("undo restores the exact state, and the same seed gives the same transcript") {
  for (std::uint64_t seed = 21; seed <= 23; ++seed) {
    Shell straight = new_shell(seed);
    Shell wavering = new_shell(seed);
    RandomCommands commands(seed);
    RandomCommands detours(seed + 100);
    for (int count = 0; count < commands_in_a_run / 2; ++count) {
      const std::string command = commands.next() + "\nkubectl get pods,nodes,events -o wide";
      INFO("seed ", seed, ", command ", count, ": ", command);
      const std::string before = state_of(wavering.cluster());
      // The sleep makes sure that each line changes something, and so has something to undo.
      wavering.run("sleep 1; " + detours.next());
      wavering.run("undo");
      REQUIRE((state_of(wavering.cluster()) == before));
      REQUIRE(transcript_of(wavering.run(command)) == transcript_of(straight.run(command)));
    }
  }
}

}  // namespace
}  // namespace berth
