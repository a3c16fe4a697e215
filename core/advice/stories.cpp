#include "advice/stories.hpp"

#include <unordered_map>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth {
namespace {

double distance_of(const NodeVerdict& verdict) {
  double distance = 0;
  // Any one failure is nearer than any two.
  for (const Failure& failure : verdict.failures) distance += 1 + failure.evidence.distance / 2;
  return distance;
}

std::string say_fit(const Assessment& assessment) {
  const auto fitting = ranges::count_if(assessment.nodes, &NodeVerdict::feasible);
  const std::int64_t all = std::ssize(assessment.nodes);
  return tr_plural(all == 1 ? 1 : fitting, "{} of {} fits", "{} of {} fit", fitting, count_of(all, "node"));
}

std::string say_choice(const Pod& pod, const Assessment& assessment) {
  const Decision& decision = assessment.decision;
  if (decision.node == pod.nominated_node) return tr("it was nominated there, and now fits");
  if (decision.tied > 1)
    return tr("{}, and the seed broke a tie between {} of them", say_fit(assessment), decision.tied);
  const bool is_alone = ranges::count_if(assessment.nodes, &NodeVerdict::feasible) == 1;
  return is_alone ? say_fit(assessment) : tr("{}, and it has the best score", say_fit(assessment));
}

std::string say_failure(const Pod& pod) {
  const std::string& reason = pod.json["status"]["reason"].text();
  if (pod.node_name.empty()) return tr("failed");
  if (reason == "Evicted") return tr("was evicted from {}", pod.node_name);
  return tr("failed on {}{}", pod.node_name, reason.empty() ? "" : tr(" ({})", reason));
}

std::string say_assigned(const Pod& pod, const Assessment& assessment) {
  const auto own = ranges::find_if(assessment.nodes,
                                   [&](const NodeVerdict& each) { return each.node->name == pod.node_name; });
  if (own == assessment.nodes.end())
    return tr("{} names the node {}, which does not exist.", pod.id(), pod.node_name);
  const std::string start = tr("{} is on {}", pod.id(), pod.node_name);
  if (!own->feasible)
    return tr("{}, where the scheduler would not put it now: {}.", start, say_fit(assessment));
  if (assessment.decision.node == pod.node_name)
    return tr("{}, and would go there again: {}.", start, say_choice(pod, assessment));
  if (contains(tied_nodes(assessment), pod.node_name))
    return tr("{}, which ties for the best score: {}.", start, say_fit(assessment));
  return tr("{}, which still fits. If it were placed now, it would go to {}.", start,
            assessment.decision.node);
}

}  // namespace

std::string say(const Evidence& evidence) {
  return evidence.found.empty() ? evidence.wanted : tr("{}: {}", evidence.wanted, evidence.found);
}

std::vector<const NodeVerdict*> in_reading_order(const Assessment& assessment) {
  const Decision& decision = assessment.decision;
  const std::string& chosen = decision.preemption ? decision.preemption->node : decision.node;
  auto verdicts = map_to(assessment.nodes, [](const NodeVerdict& verdict) { return &verdict; });
  sort_by(verdicts, [](const NodeVerdict* verdict) { return std::string_view(verdict->node->name); });
  sort_by(verdicts, [&](const NodeVerdict* verdict) {
    if (verdict->node->name == chosen) return -1e18;
    return verdict->feasible ? -1.0 - static_cast<double>(verdict->total()) : distance_of(*verdict);
  });
  return verdicts;
}

std::optional<NodeFailure> nearest_miss(const Assessment& assessment, bool (*counts)(const Node&)) {
  if (!assessment.refusals.empty()) return NodeFailure{nullptr, assessment.refusals.front()};
  for (const NodeVerdict* verdict : in_reading_order(assessment)) {
    if (verdict->failures.empty() || (counts && !counts(*verdict->node))) continue;
    return NodeFailure{verdict->node, verdict->failures.front()};
  }
  return std::nullopt;
}

std::int64_t Story::node_count() const {
  std::int64_t count = 0;
  for (const SameEvidence& group : groups) count += std::ssize(group);
  return count;
}

std::vector<Story> stories_of(const Assessment& assessment) {
  std::vector<Story> stories;
  std::unordered_map<std::string, std::size_t> story_places;
  std::unordered_map<std::string, std::size_t> group_places;
  for (const NodeVerdict* verdict : in_reading_order(assessment)) {
    if (verdict->failures.empty()) continue;
    std::string demands;
    std::string found;
    for (const Failure& failure : verdict->failures) {
      demands += failure.evidence.wanted + '\n';
      found += failure.evidence.found + '\n';
    }
    const auto [story, is_new_story] = story_places.try_emplace(demands, stories.size());
    if (is_new_story) stories.emplace_back();
    auto& groups = stories[story->second].groups;
    const auto [group, is_new_group] = group_places.try_emplace(demands + found, groups.size());
    if (is_new_group) groups.emplace_back();
    groups[group->second].push_back(verdict);
  }
  return stories;
}

std::vector<std::string> tied_nodes(const Assessment& assessment) {
  auto verdicts = in_reading_order(assessment);
  verdicts.resize(assessment.decision.tied > 1 ? assessment.decision.tied : 0);
  return map_to(verdicts, [](const NodeVerdict* verdict) { return verdict->node->name; });
}

std::string summary_of(const Pod& pod, const Assessment& assessment) {
  const Decision& decision = assessment.decision;
  if (pod.phase == Phase::Failed) {
    return tr("{} {}, and will not run again. For a new pod like it, {}.", pod.id(), say_failure(pod),
              say_fit(assessment));
  }
  if (pod.finished())
    return tr("{} has finished, and needs no node. If it did, {}.", pod.id(), say_fit(assessment));
  if (!pod.node_name.empty()) return say_assigned(pod, assessment);
  switch (decision.outcome) {
    case Decision::Outcome::Placed:
      return tr("{} goes to {}: {}.", pod.id(), decision.node, say_choice(pod, assessment));
    case Decision::Outcome::Gated:
      if (pod.spec->gates.empty())
        return tr("{} waits for a claim, and is not tried yet: {}.", pod.id(), decision.message);
      return tr("{} is held by its scheduling gates: {}. Without them, {}.", pod.id(),
                join_list(pod.spec->gates), say_fit(assessment));
    case Decision::Outcome::Foreign:
      return tr("{} waits for the scheduler {}. By the default rules, {}.", pod.id(),
                pod.spec->scheduler_name, say_fit(assessment));
    case Decision::Outcome::Failed: return tr("{} cannot be placed: the scheduler fails on it.", pod.id());
    case Decision::Outcome::Unschedulable: break;
  }
  if (assessment.nodes.empty()) return tr("{} cannot be placed: there are no nodes.", pod.id());
  if (decision.awaits_victims)
    return tr("{} waits for the pods that it preempted to leave {}.", pod.id(), pod.nominated_node);
  if (!decision.preemption) return tr("{} cannot be placed: {}.", pod.id(), say_fit(assessment));
  return tr("{} fits nowhere yet. It preempts {} on {}, and goes there.", pod.id(),
            count_of(std::ssize(decision.preemption->victims), "pod"), decision.preemption->node);
}

}  // namespace berth
