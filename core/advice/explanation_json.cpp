#include "advice/explanation.hpp"
#include "advice/stories.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"

namespace berth {
namespace {

Value failures_json(const std::vector<Failure>& failures) {
  return Value::array(map_to(failures, [](const Failure& failure) {
    const Evidence& evidence = failure.evidence;
    return Value{{"rule", failure.plugin},
                 {"reason", failure.reason},
                 {"why", say(evidence)},
                 {"wanted", evidence.wanted},
                 {"found", evidence.found},
                 {"blame", Value::array_of(evidence.blame)},
                 {"field", unless_empty(evidence.field)}};
  }));
}

Value victim_names(const Preemption& preemption) {
  return Value::array(
      map_to(preemption.victims, [](const Victim& victim) { return Value(victim.pod->id()); }));
}

Value preemption_json(const Preemption& preemption) {
  const auto victim_json = [](const Victim& victim) {
    return Value{{"pod", victim.pod->id()},
                 {"priority", victim.pod->spec->priority},
                 {"breaksBudget", unless_empty(victim.broken_budget)},
                 {"ifSpared", failures_json(victim.if_spared)}};
  };
  return {{"node", preemption.node},
          {"chosenBecause", unless_empty(translated(preemption.won_by))},
          {"victims", Value::array(map_to(preemption.victims, victim_json))}};
}

Value node_json(const NodeVerdict* verdict) {
  Value scores = Value::map();
  for (const Score& score : verdict->scores) scores.set(score.plugin, score.points * score.weight);
  return {{"name", verdict->node->name},
          {"feasible", verdict->feasible},
          {"failures", failures_json(verdict->failures)},
          {"scores", scores},
          {"total", verdict->total()},
          {"victims", verdict->preemption ? victim_names(*verdict->preemption) : Value()}};
}

Value groups_json(const Assessment& assessment) {
  Value groups = Value::array();
  for (const Story& story : stories_of(assessment)) {
    for (const Story::SameEvidence& group : story.groups) {
      const auto names = map_to(group, [](const NodeVerdict* verdict) { return verdict->node->name; });
      groups.push({{"nodes", Value::array_of(names)}, {"failures", failures_json(group.front()->failures)}});
    }
  }
  return groups;
}

}  // namespace

Value decision_json(const Pod& pod, const Decision& decision) {
  constexpr std::array<std::string_view, 5> outcomes{"placed", "unschedulable", "gated", "foreign", "failed"};
  const auto& preemption = decision.preemption;
  return Value::map(
      std::vector<Member>{{"pod", pod.id()},
                          {"outcome", preemption ? "preempts" : outcomes[static_cast<int>(decision.outcome)]},
                          {"node", unless_empty(decision.node)},
                          {"ties", decision.tied > 1 ? decision.tied : 0},
                          {"message", unless_empty(decision.message)},
                          {"nominatedNode", preemption ? Value(preemption->node) : Value()},
                          {"victims", preemption ? victim_names(*preemption) : Value::array()}});
}

Value explanation_json(const Pod& pod, const Assessment& assessment) {
  const auto verdicts = in_reading_order(assessment);
  Value weights = Value::map();
  for (const Score& score : verdicts.empty() ? std::vector<Score>() : verdicts.front()->scores)
    weights.set(score.plugin, score.weight);

  Value json = decision_json(pod, assessment.decision);
  json.set("summary", summary_of(pod, assessment));
  json.set("currentNode", unless_empty(pod.node_name));
  json.set("tiedNodes", Value::array_of(tied_nodes(assessment)));
  json.set("refusals", failures_json(assessment.refusals));
  json.set("nodes", Value::array(map_to(verdicts, node_json)));
  json.set("groups", groups_json(assessment));
  json.set("weights", std::move(weights));
  json.set("preemption",
           assessment.decision.preemption ? preemption_json(*assessment.decision.preemption) : Value());
  return json;
}

}  // namespace berth
