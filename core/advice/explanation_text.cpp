#include <fmt/core.h>

#include "advice/explanation.hpp"
#include "advice/stories.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth {
namespace {

using Nodes = std::vector<const NodeVerdict*>;

constexpr std::size_t most_verbose_rows = 200;
constexpr std::size_t most_groups_of_a_story = 3;
constexpr std::size_t most_score_columns = 5;
constexpr std::size_t most_lines_of_other_victims = 4;
constexpr std::size_t most_table_lines = 8;

std::string names_of(const Nodes& nodes, std::size_t most) {
  return join_some(map_to(nodes, [](const NodeVerdict* verdict) { return verdict->node->name; }), most);
}

/// A row for each failure, of which only the first names `who`.
void add_failures(Rows& rows, std::string who, const std::vector<Failure>& failures,
                  bool says_what_was_found = true) {
  for (const Failure& failure : failures) {
    rows.push_back({std::exchange(who, ""), std::string(failure.plugin),
                    says_what_was_found ? say(failure.evidence) : failure.evidence.wanted});
  }
}

/// The rows of one story: a few groups of its nodes, and the count of the others.
void add_story(Rows& rows, const Story& story, std::size_t most_groups) {
  std::int64_t left = story.node_count();
  const std::size_t told = story.groups.size() <= most_groups + 1 ? story.groups.size() : most_groups;
  for (const Story::SameEvidence& group : std::span(story.groups).first(told)) {
    add_failures(rows, names_of(group, 3), group.front()->failures);
    left -= std::ssize(group);
  }
  if (left > 0) add_failures(rows, tr("{} more", left), story.groups.front().front()->failures, false);
}

/// It starts no story past `most_rows`.
Lines failures_table(const Assessment& assessment, std::size_t most_rows, std::size_t most_groups) {
  Rows rows{{tr("NODE"), tr("RULE"), tr("WHY")}};
  add_failures(rows, tr("(any)"), assessment.refusals);
  std::int64_t untold = 0;
  for (const Story& story : stories_of(assessment)) {
    Rows longer = rows;
    add_story(longer, story, most_groups);
    if (untold == 0 && (longer.size() <= most_rows || rows.size() == 1)) {
      rows = std::move(longer);
    } else {
      untold += story.node_count();
    }
  }
  if (rows.size() == 1) return {};
  Lines lines = table_lines(rows);
  if (untold > 0) lines.push_back(tr("{} more nodes fail in other ways, and by more.", untold));
  return lines;
}

/// One column for each set of nodes that score alike, and one row for each rule.
Lines scores_table(const Assessment& assessment) {
  std::vector<Nodes> columns;
  std::int64_t untold = 0;
  for (const NodeVerdict* verdict : in_reading_order(assessment)) {
    if (verdict->scores.empty()) continue;
    const auto alike = ranges::find_if(
        columns, [&](const Nodes& column) { return column.front()->scores == verdict->scores; });
    if (alike != columns.end()) {
      alike->push_back(verdict);
    } else if (columns.size() < most_score_columns) {
      columns.push_back({verdict});
    } else {
      ++untold;
    }
  }
  if (columns.empty()) return {};

  Rows rows{{tr("SCORE"), tr("WEIGHT")}};
  for (const Score& score : columns.front().front()->scores)
    rows.push_back({std::string(score.plugin), std::to_string(score.weight)});
  rows.push_back({tr("Total"), ""});
  for (const Nodes& column : columns) {
    std::vector<std::string> cells{names_of(column, 2)};
    for (const Score& score : column.front()->scores)
      cells.push_back(std::to_string(score.points * score.weight));
    cells.push_back(std::to_string(column.front()->total()));
    for (std::size_t row = 0; row < cells.size(); ++row) rows[row].push_back(std::move(cells[row]));
  }
  Lines lines = table_lines(rows);
  if (untold > 0) lines.push_back(tr("{} more nodes fit, and score no better.", untold));
  return lines;
}

std::string say_victims(const Preemption& preemption) {
  const auto say_victim = [](const Victim& victim) {
    const std::string budget =
        victim.broken_budget.empty() ? "" : tr(", against the budget {}", victim.broken_budget);
    return tr("{} (priority {}{})", victim.pod->id(), victim.pod->spec->priority, budget);
  };
  return join_some(map_to(preemption.victims, say_victim), 3);
}

Lines victims_table(const Preemption& preemption) {
  Rows rows{{tr("VICTIM"), tr("PRIORITY"), tr("WHAT WOULD FAIL IF IT STAYED")}};
  for (const Victim& victim : preemption.victims) {
    auto causes = map_to(victim.if_spared, [](const Failure& failure) { return say(failure.evidence); });
    if (!victim.broken_budget.empty())
      causes.push_back(tr("(evicting it breaks the budget {})", victim.broken_budget));
    for (const std::string& cause : causes) {
      const bool is_first = &cause == causes.data();
      rows.push_back({is_first ? victim.pod->id() : "",
                      is_first ? std::to_string(victim.pod->spec->priority) : "", cause});
    }
  }
  return table_lines(rows);
}

Section choice_of_node(const Pod& pod, const Assessment& assessment) {
  const Preemption& preemption = *assessment.decision.preemption;
  const std::string priority = tr("The pod's own priority is {}.", pod.spec->priority);
  if (preemption.won_by.empty())
    return {Section::Place::Cause, "", {priority + " " + tr("Preemption would help on no other node.")}};
  Lines others;
  for (const NodeVerdict* verdict : in_reading_order(assessment)) {
    if (verdict->preemption && verdict->node->name != preemption.node)
      others.push_back(one_line(verdict->node->name + tr(": ") + say_victims(*verdict->preemption)));
  }
  const std::string choice =
      tr("{} is chosen because {}. Elsewhere it would take:", preemption.node, translated(preemption.won_by));
  return {Section::Place::Cause, one_line(priority + " " + choice), std::move(others),
          most_lines_of_other_victims};
}

}  // namespace

std::vector<Section> explanation_sections(const Pod& pod, const Assessment& assessment) {
  using Place = Section::Place;
  const Decision& decision = assessment.decision;
  std::vector<Section> sections{
      {Place::Cause, "", scores_table(assessment)},
      {Place::Cause, "", failures_table(assessment, most_verbose_rows, most_groups_of_a_story),
       most_table_lines, failures_table(assessment, most_table_lines - 1, 1)}};
  if (!pod.awaits_node()) return sections;
  if (decision.preemption) {
    sections.push_back({Place::Cause, "", victims_table(*decision.preemption), most_table_lines});
    sections.push_back(choice_of_node(pod, assessment));
  }
  const bool awaits_claim = decision.outcome == Decision::Outcome::Gated && pod.spec->gates.empty();
  if (!decision.message.empty() && decision.outcome != Decision::Outcome::Foreign && !awaits_claim)
    sections.push_back({Place::Aside, "", {one_line(tr("Kubernetes says: {}", decision.message))}});
  return sections;
}

}  // namespace berth
