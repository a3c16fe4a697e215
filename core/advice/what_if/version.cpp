#include <fmt/core.h>

#include "advice/what_if/actions.hpp"
#include "api/intake/decode.hpp"
#include "api/retiring_api.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth::forecast {
namespace {

/// A kubelet may be this many releases behind its API server, and none ahead.
constexpr int greatest_skew = 3;

/// One kind of finding, as a table and as JSON.
struct UpgradeSection {
  void add(std::vector<std::string> row, Value item) {
    rows.push_back(std::move(row));
    json.push(std::move(item));
  }

  std::int64_t size() const { return std::ssize(json.items()); }

  Section section() const { return {Section::Place::Cause, "", size() == 0 ? Lines() : table_lines(rows)}; }

  /// The first has the headings.
  std::vector<std::vector<std::string>> rows;
  Value json = Value::array();
};

/// Places each pod by both versions, in the cluster as it is without that pod.
class PlacementChanges {
 public:
  PlacementChanges(const Baseline& baseline, Features target, gaps::Finder& finder)
      : cluster_(baseline.start),
        finder_(finder),
        before_(scheduler_for(cluster_.features())),
        after_(scheduler_for(target)) {
    for (const auto& pod : cluster_.objects().list<Pod>()) {
      if (pod->active() && !pod->is_mirror()) compare(*pod);
    }
  }

  UpgradeSection stranded{{{tr("NO LONGER PLACED"), tr("WHY")}}};
  UpgradeSection moved{{{tr("PLACED ELSEWHERE"), tr("NOW"), tr("THEN")}}};

 private:
  Scheduler scheduler_for(Features features) const {
    return {cluster_.objects(), cluster_.options().scheduler, features, cluster_.options().seed};
  }

  static std::string node_of(const Decision& decision) {
    return decision.preemption ? decision.preemption->node : decision.node;
  }

  void compare(const Pod& pod) {
    const std::string now = node_of(before_.decide(cluster_.objects(), pod));
    const Decision decision = after_.decide(cluster_.objects(), pod);
    const std::string then = node_of(decision);
    if (now == then) return;
    finder_.touch(then.empty() ? gaps::Touch::TurnedDown : gaps::Touch::Placed, pod, cluster_.store(), then);
    if (then.empty())
      return stranded.add({pod.id(), decision.message},
                          {{"pod", pod.id()}, {"now", now}, {"message", decision.message}});
    moved.add({pod.id(), now.empty() ? "<pending>" : now, then},
              {{"pod", pod.id()}, {"now", unless_empty(now)}, {"then", then}});
  }

  const Cluster& cluster_;
  gaps::Finder& finder_;
  Scheduler before_;
  Scheduler after_;
};

/// The gates that an object's kind or fields need, and that `target` has off.
std::string gates_lost(const Object& object, Features current, Features target) {
  if (target.version() >= current.version() || !is_modelled(object.kind) || object.owner) return "";
  std::vector<Problem> warnings;
  const FeatureSet gates = decode(object.json, {Unknown::Ignore, current}, warnings).gates;
  return join(map_to(target.lacking(gates).list(), [](Feature gate) { return std::string(name_of(gate)); }),
              ", ");
}

UpgradeSection lost_apis(const Cluster& cluster, Features target) {
  UpgradeSection section{{{tr("API GOES AWAY"), tr("IT USES"), tr("GONE IN")}}};
  for (const ObjectPtr& object : cluster.objects().all()) {
    const auto add = [&](const std::string& api, KubernetesVersion gone_in) {
      section.add({object->title(), api, gone_in.text()},
                  {{"object", object->title()}, {"api", api}, {"goneIn", gone_in.text()}});
    };
    const auto retiring = retiring_api_of(object->json);
    // An API that went long ago may linger in the annotation of an object that nobody has applied since.
    const bool is_history = retiring && retiring->gone_in <= cluster.features().version() &&
                            retiring->api_version != object->json["apiVersion"].text();
    if (retiring && !is_history && retiring->gone_in <= target.version())
      add(retiring->api_version, retiring->gone_in);
    if (const std::string gates = gates_lost(*object, cluster.features(), target); !gates.empty())
      add(gates, target.version());
  }
  return section;
}

UpgradeSection skewed_kubelets(const Cluster& cluster, KubernetesVersion target) {
  UpgradeSection section{{{"KUBELET", tr("VERSION"), tr("WHY")}}};
  for (const auto& node : cluster.objects().list<Node>()) {
    const auto version = kubelet_version_of(node->json);
    if (!version || (*version <= target && target.minor - version->minor <= greatest_skew)) continue;
    const std::string why = *version > target ? tr("newer than its API server")
                                              : tr("more than {} releases behind", greatest_skew);
    section.add({node->name, version->text(), why},
                {{"node", node->name}, {"version", version->text()}, {"why", why}});
  }
  return section;
}

std::vector<std::string> notes_on_path(KubernetesVersion from, KubernetesVersion to) {
  if (from == to)
    return {tr("The cluster is taken to be on {} already. If it is not, give --kubernetes-version.",
               from.text())};
  if (to < from) return {tr("Kubernetes does not support going back to an earlier release.")};
  std::vector<std::string> notes{
      tr("Running pods stay where they are. Only the objects in the input were checked for their API, and no "
         "client was.")};
  if (to.minor > from.minor + 1)
    notes.push_back(
        tr("The control plane goes one release at a time, so this is {} upgrades.", to.minor - from.minor));
  return notes;
}

KubernetesVersion target_in(const WhatIf& question) {
  const auto target =
      question.words.size() == 2 ? KubernetesVersion::reported_as(question.words[1]) : std::nullopt;
  if (!target)
    throw Misworded(fmt::format("give one version of Kubernetes, as in: version {}", versions::usual.text()));
  return *target;
}

}  // namespace

Answer change_version(const Baseline& baseline, const WhatIf& question) {
  const KubernetesVersion from = baseline.start.features().version();
  const KubernetesVersion to = target_in(question);
  const Features target = baseline.start.features().at(to);
  gaps::Finder finder = baseline.new_finder();
  if (auto gap = ChosenVersion{to}.gap()) finder.count(std::move(*gap));

  for (const Feature gate : question.dropped_gates.list()) {
    if (!target.has(gate)) continue;
    finder.count({Gap::Reason::Version, Gap::Could::Harm,
                  tr("A manifest has fields of {}, which count from its first apply after the upgrade.",
                     name_of(gate)),
                  tr("Ask `berth schedule --kubernetes-version {}` about the same files.", to.text())});
  }

  const PlacementChanges placements(baseline, target, finder);
  const UpgradeSection apis = lost_apis(baseline.start, target);
  const UpgradeSection kubelets = skewed_kubelets(baseline.start, to);
  std::vector<std::string> findings;
  if (const auto count = placements.stranded.size())
    findings.push_back(tr("{} would not be placed again", count_of(count, "pod")));
  if (const auto count = apis.size())
    findings.push_back(tr("{} would be left without an API", count_of(count, "object")));
  if (const auto count = kubelets.size())
    findings.push_back(tr("{} would be out of step", count_of(count, "kubelet")));
  const bool is_harmful = !findings.empty();
  if (const auto count = placements.moved.size())
    findings.push_back(tr("{} would be placed elsewhere", count_of(count, "pod")));

  const std::string step = tr("from Kubernetes {} to {}", from.text(), to.text());
  const std::string summary =
      tr("Going {} is {}: {}.", step, is_harmful ? tr("not safe") : tr("safe"),
         findings.empty() ? tr("every pod would be placed as it is now") : join_list(findings));
  Answer answer{
      Answer::Status::Yes,
      summary,
      {placements.stranded.section(), apis.section(), kubelets.section(), placements.moved.section()},
      {{"summary", summary},
       {"verdict", "safe"},
       {"targetVersion", to.text()},
       {"unplaced", placements.stranded.json},
       {"moved", placements.moved.json},
       {"apis", apis.json},
       {"kubelets", kubelets.json}}};
  if (is_harmful || finder.could_harm()) {
    answer.status = is_harmful ? Answer::Status::No : Answer::Status::Unknown;
    answer.json.set("verdict", is_harmful ? "short" : "unknown");
  }
  answer.add_gaps(tr("Berth cannot tell whether going {} is safe.", step), finder.counted(),
                  finder.uncounted());
  answer.add_notes(notes_on_path(from, to));
  return answer;
}

}  // namespace berth::forecast
