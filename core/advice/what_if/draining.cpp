#include "advice/what_if/draining.hpp"

#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/drain.hpp"

namespace berth::forecast {
namespace {

using Holdouts = std::vector<const DrainResult::Holdout*>;

/// For the pods of one node that stay for one reason.
Hang hang_on(const Holdouts& holdouts, const ObjectSet& objects, Patience patience) {
  std::vector<std::string> pods;
  std::vector<std::string> subjects;
  for (const DrainResult::Holdout* holdout : holdouts) {
    pods.push_back(holdout->pod->id());
    subjects.push_back(gaps::subject_of(*holdout->pod, objects));
    append(subjects, map_to(holdout->budgets, &Budget::title));
  }
  const std::string& node = holdouts.front()->pod->node_name;
  const std::string fate =
      patience.timeout ? tr_plural(std::ssize(pods), "is still on {} when the drain times out after {}",
                                   "are still on {} when the drain times out after {}", node,
                                   format_duration(*patience.timeout))
                       : tr_plural(std::ssize(pods), "never leaves {}", "never leave {}", node);
  return {tr("{} {}: {}.", join_some(pods, 3), fate, holdouts.front()->why), std::move(subjects),
          map_to(holdouts, [](const DrainResult::Holdout* each) -> ObjectPtr { return each->pod; }),
          holdouts.front()->budgets};
}

void note_refusals(Run& run, const DrainResult& result) {
  std::set<std::string> told;
  for (const DrainResult::Step& step : result.steps) {
    if (step.what != DrainResult::Step::What::Refused || !told.insert(step.pod->uid).second) continue;
    run.log.moments.push_back({step.at, "blocked", step.pod->title(), step.pod->node_name,
                               tr("{} may not be evicted: {}", step.pod->id(), step.why)});
  }
}

}  // namespace

std::optional<Duration> drain_timeout_of(const WhatIf& question) {
  if (question.drain_timeout.empty()) return std::nullopt;
  const auto timeout = parse_duration(question.drain_timeout);
  if (!timeout || *timeout <= 0s) throw Misworded("--drain-timeout takes a time, such as 30m");
  return timeout;
}

void cordon(Run& run, const std::string& node, bool cordoned) {
  // An autoscaler may have removed it.
  const auto present = run.cluster.objects().find<Node>("", node);
  if (present) set_cordon(run.cluster, *present, cordoned);
  run.cluster.react();
}

bool empty_nodes(Run& run, const std::vector<std::string>& nodes, Patience patience) {
  const DrainOptions options{
      .ignore_daemon_sets = true, .delete_emptydir_data = true, .force = true, .timeout = patience.timeout};
  std::vector<Ptr<Pod>> pods;
  for (const std::string& node : nodes) append(pods, plan_drain(run.cluster, node, options).to_evict);
  const DrainResult result = drain(run.cluster, pods, options);
  note_refusals(run, result);

  std::map<std::pair<std::string, std::string>, Holdouts> held;
  for (const DrainResult::Holdout& holdout : result.holdouts) {
    const Pod& pod = *holdout.pod;
    run.touches->touch(gaps::Touch::Blocked, pod);
    if (!patience.forces) {
      held[{pod.node_name, holdout.why}].push_back(&holdout);
      continue;
    }
    run.log.moments.push_back({run.cluster.now(), "forced", pod.title(), pod.node_name,
                               tr("{} is forced off {}: {}", pod.id(), pod.node_name, holdout.why)});
    run.cluster.api().remove(pod, {.grace_seconds = 0});
  }
  // The pods that were forced off have to be counted as gone before their machine is.
  if (patience.forces) run.cluster.react();
  for (const auto& [key, holdouts] : held)
    run.hangs.push_back(hang_on(holdouts, run.cluster.objects(), patience));
  if (!held.empty()) return false;
  run.drained = run.cluster.now();
  for (const std::string& node : nodes)
    run.log.moments.push_back({*run.drained, "drained", "Node " + node, node, tr("{} is drained", node)});
  return true;
}

}  // namespace berth::forecast
