// Expectations about where pods are, and where the next one could go.

#include "advice/find_pod.hpp"
#include "api/intake/admission.hpp"
#include "api/selector_syntax.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"
#include "shell/challenge/expect.hpp"
#include "shell/verbs.hpp"

namespace berth::shell {
namespace {

/// The one TYPE/NAME among the call's words, if there is one.
std::optional<Target> pod_owner(const Call& call) {
  if (call.args.words.empty()) return std::nullopt;
  Target target(call, call.args.words[0]);
  if (call.args.words.size() > 1 || target.name.empty() ||
      (target.kind != Kind::Pod && !is_workload(target.kind)))
    throw call.misuse("give one pod or workload, such as deployment/web");
  return target;
}

/// A pod's Ready condition outlives its node, and a workload's status outlives the condition.
bool is_serving(const Pod& pod, const ObjectSet& objects) {
  const auto node = objects.find<Node>("", pod.node_name);
  return pod.ready && pod.active() && node && node->ready();
}

std::vector<Ptr<Pod>> candidate_pods(const Call& call, const std::optional<Target>& owner) {
  const ObjectSet& objects = call.cluster().objects();
  if (!owner) {
    const bool is_narrowed = call.args.has("selector") || call.args.has("namespace");
    return objects.list<Pod>(is_narrowed ? expected_namespace(call) : "");
  }
  const ObjectPtr found = owner->find(objects);
  if (!found) return {};
  return found->kind == Kind::Pod ? std::vector{as<Pod>(found)} : pods_under(call.cluster().store(), *found);
}

std::string pods_in_words(std::int64_t count, bool are_ready) {
  if (count == 0) return are_ready ? tr("no ready pod") : tr("no pod");
  return are_ready ? count_of(count, "ready pod") : count_of(count, "pod");
}

/// Whether the count of `pods` on `nodes`, or anywhere if there are none, is in bounds. It reports one that
/// is not.
bool count_holds(Call& call, std::span<const Ptr<Pod>> pods, const std::optional<Target>& owner,
                 std::span<const std::string> nodes) {
  const std::vector<std::string> excluded = call.args.list("not-on");
  const Selector selector = parse_selector(call.args.text("selector"));
  std::vector<std::string> names;
  for (const Ptr<Pod>& pod : pods) {
    const bool is_there =
        (nodes.empty() || contains(nodes, pod->node_name)) &&
        (excluded.empty() || (!pod->node_name.empty() && !contains(excluded, pod->node_name)));
    if (!is_there || pod->finished() || !selector.matches(pod->labels)) continue;
    if (!call.args.on("ready") || is_serving(*pod, call.cluster().objects())) names.push_back(pod->name);
  }
  const Bounds bounds(call.args);
  const std::string bound = bounds.missed_by(std::ssize(names));
  if (bound.empty()) return true;

  std::string found = pods_in_words(std::ssize(names), call.args.on("ready"));
  if (owner && owner->kind == Kind::Pod) found = tr("{} called {}", found, owner->name);
  if (owner && owner->kind != Kind::Pod) found = tr("{} of {}", found, owner->name);
  if (call.args.has("selector")) found = tr("{} with {}", found, call.args.text("selector"));
  if (!nodes.empty()) found += tr(" on {}", join(nodes, tr(" or ")));
  if (!excluded.empty()) found += tr(" away from {}", join(excluded, tr(" and ")));
  if (bounds.must_be_none()) found += tr(" ({})", join_some(names, 3));
  report_unmet(call, tr("Found {}, but there must be {}.", found, bound));
  return false;
}

/// What the scheduler makes of one more pod of the call's workload, or of a pod with no rules.
struct NextPod {
  std::string title;
  /// The node that its spec names, which no scheduler would be asked about.
  std::string node_name;
  Assessment assessment;
};

/// It reports a workload that is missing.
std::optional<NextPod> assess_next_pod(Call& call) {
  const ObjectSet& objects = call.cluster().objects();
  const std::optional<Target> owner = pod_owner(call);
  Value json{{"spec", {{"containers", Value::array({{{"name", "main"}, {"image", "none"}}})}}}};
  if (owner) {
    if (owner->kind == Kind::Pod) throw call.misuse("give a workload, such as deployment/web");
    const ObjectPtr workload = owner->find(objects);
    if (!workload) {
      report_unmet(call, tr("Found no {}.", owner->title()));
      return std::nullopt;
    }
    json = as<Workload>(workload)->pod_template();
    // By default the scheduler spreads the pods that have one owner.
    auto siblings = pods_under(call.cluster().store(), *workload);
    sort_by(siblings, &Pod::created);
    if (!siblings.empty()) {
      json.edit("metadata").set("ownerReferences", siblings.back()->owner_references);
      json.edit("metadata").set("labels", siblings.back()->labels);
    }
  }
  json.set("apiVersion", "v1");
  json.set("kind", "Pod");
  Value& metadata = json.edit("metadata");
  metadata.set("namespace", expected_namespace(call));
  metadata.set("uid", "next");
  std::string name = "next";
  while (objects.find<Pod>(expected_namespace(call), name)) name += "0";
  metadata.set("name", name);
  const Pod pod(admit_create(Kind::Pod, std::move(json), objects));
  return NextPod{owner ? tr("A new pod of {}", owner->name) : tr("A new pod with no rules"), pod.node_name,
                 call.cluster().assess(pod)};
}

/// Why the pod cannot go to `node`, or nothing if it can.
std::string obstacle_on(const NextPod& pod, const std::string& node) {
  if (!pod.node_name.empty()) return pod.node_name == node ? "" : tr("its nodeName is {}", pod.node_name);
  if (!pod.assessment.refusals.empty()) return pod.assessment.refusals.front().reason;
  for (const NodeVerdict& verdict : pod.assessment.nodes) {
    if (verdict.node->name != node) continue;
    if (verdict.feasible) return "";
    return verdict.failures.empty() ? pod.assessment.decision.message : verdict.failures.front().reason;
  }
  return tr("there is no such node");
}

}  // namespace

void verbs::expect_pods(Call& call) {
  if (!Bounds(call.args).is_given()) throw call.misuse("give --at-least, --at-most or --exactly");
  const std::optional<Target> owner = pod_owner(call);
  const Speaking speaking(call.wording);
  const std::vector<Ptr<Pod>> pods = candidate_pods(call, owner);
  const std::vector<std::string> nodes = call.args.list("on");
  if (!call.args.on("each")) {
    count_holds(call, pods, owner, nodes);
    return;
  }
  if (nodes.empty()) throw call.misuse("--each needs --on");
  for (const std::string& node : nodes) {
    if (!count_holds(call, pods, owner, {&node, 1})) return;
  }
}

void verbs::expect_fits(Call& call) {
  if (!call.args.has("on") && !call.args.has("not-on")) throw call.misuse("give --on or --not-on");
  const Speaking speaking(call.wording);
  const std::optional<NextPod> pod = assess_next_pod(call);
  if (!pod) return;
  for (const std::string& node : call.args.list("on")) {
    const std::string obstacle = obstacle_on(*pod, node);
    if (obstacle.empty()) continue;
    return report_unmet(call, tr("{} could not go to {}: {}.", pod->title, node, obstacle));
  }
  for (const std::string& node : call.args.list("not-on")) {
    if (!obstacle_on(*pod, node).empty()) continue;
    return report_unmet(call, tr("{} could go to {}, but must be kept off it.", pod->title, node));
  }
}

void verbs::expect_lands(Call& call) {
  const std::vector<std::string> wanted = call.args.list("on");
  if (wanted.empty()) throw call.misuse("give --on");
  const Speaking speaking(call.wording);
  const std::optional<NextPod> pod = assess_next_pod(call);
  if (!pod) return;
  std::int64_t top_score = 0;
  for (const NodeVerdict& verdict : pod->assessment.nodes) {
    if (verdict.feasible) top_score = std::max(top_score, verdict.total());
  }
  std::vector<std::string> best;
  for (const NodeVerdict& verdict : pod->assessment.nodes) {
    if (verdict.feasible && verdict.total() == top_score) best.push_back(verdict.node->name);
  }
  if (!pod->node_name.empty()) best = {pod->node_name};
  if (best.empty()) return report_unmet(call, tr("{} would stay Pending.", pod->title));
  if (ranges::all_of(best, [&](const std::string& node) { return contains(wanted, node); })) return;
  report_unmet(call, tr("{} would go to {}, but must go to {}.", pod->title, join(best, tr(" or ")),
                        join(wanted, tr(" or "))));
}

}  // namespace berth::shell
