#include "advice/what_if/what_if.hpp"

#include <fmt/core.h>

#include "advice/what_if/actions.hpp"
#include "advice/what_if/harms.hpp"
#include "advice/what_if/notes.hpp"
#include "advice/what_if/outcome.hpp"
#include "advice/what_if/report.hpp"
#include "advice/what_if/trial.hpp"
#include "advice/what_if/ways_out/search.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/node_groups/groups.hpp"

namespace berth {
namespace {

using namespace forecast;
using Notes = std::vector<std::string>;

struct Verb {
  std::string_view name;
  std::string_view arguments;
  std::string_view summary;
  /// One of these two: a verb either does something to the cluster or asks a question of its own.
  ReadAction* read = nullptr;
  Answer (*ask)(const Baseline&, const WhatIf&) = nullptr;
};

constexpr auto verbs = std::to_array<Verb>({
    {"drain", "NODE... | -l SELECTOR", "Cordon the nodes, and evict their pods", drain_nodes},
    {"upgrade", "[NODE... | -l SELECTOR]", "Drain and uncordon each node in turn, or with --surge replace it",
     upgrade_nodes},
    {"fail", "NODE... | -l SELECTOR", "The machines stop, all at once", fail_nodes},
    {"delete", "NODE... | -l SELECTOR", "The machines go, and their Nodes are deleted", delete_nodes},
    {"taint", "NODE... KEY[=VALUE]:EFFECT", "Add a taint, or remove one with KEY-", taint_nodes},
    {"scale", "WORKLOAD --replicas=N", "Change a workload's size", scale_workload},
    {"apply", "FILE", "Apply manifests, and follow their rollouts", apply_files},
    {"add", "GROUP [N]", "Add nodes to a group", add_nodes},
    {"replace", "GROUP [TYPE] [--nodes=N]", "Move a group to another machine type", replace_nodes},
    {"survive", "[-l SELECTOR]", "Fail each node and each zone in turn, and rank them", nullptr, survive},
    {"fit", "FILE", "Count how many more replicas of a pod or workload fit", nullptr, fit},
    {"version", "VERSION", "Say what an upgrade of Kubernetes changes", nullptr, change_version},
});

std::string say_seeds(const std::vector<Verdict>& verdicts, Verdict worst, std::uint64_t seed) {
  const auto alike = std::count(verdicts.begin(), verdicts.end(), worst);
  if (alike == std::ssize(verdicts))
    return tr("The scheduler breaks ties at random. {} seeds were tried, and all give this verdict.", alike);
  return tr(
      "Ties decide the verdict: {} of {} seeds give this one, and the others a better one. This is seed {}.",
      alike, verdicts.size(), seed);
}

/// Only English has a capital to lose.
std::string in_mid_sentence(const std::string& title) {
  return is_speaking_english() ? lower_case(title.substr(0, 1)) + title.substr(1) : title;
}

Answer answer_from(const Action& action, Trial& trial, const Review& review) {
  const Report report(action.title, trial.outcome, trial.run, trial.baseline);
  Answer answer{status_of(trial.outcome.verdict), report.summary(), report.sections(), report.json(),
                report.harms};
  hold_to_policy(answer, review, trial.run.cluster.objects());
  const gaps::Finder& finder = trial.run.touches->finder;
  const std::string doubt = tr("Berth cannot tell whether {} is safe.", in_mid_sentence(action.title));
  answer.add_gaps(doubt, finder.counted(), finder.uncounted());
  answer.json.set("seed", trial.seed);
  return answer;
}

/// What would have happened anyway is left out of a timeline, and so needs room of its own.
std::int64_t moments_needed(const WhatIf& question, const Baseline& baseline) {
  constexpr std::int64_t more_than_a_screen = 100;
  return question.is_for_one_screen ? more_than_a_screen + std::ssize(baseline.under_way())
                                    : RunLog::every_moment;
}

/// Answers with the worst that any seed gives.
Answer act(const Action& action, const Rerun& rerun, const Baseline& baseline, const WhatIf& question) {
  Answer answer{};
  Notes notes;
  std::uint64_t seed = 0;
  // These three are about the trial that was studied last.
  bool ends_badly = false;
  std::optional<Lead> lead;
  std::optional<Mends> ways;
  const auto study = [&](Trial& trial) {
    answer = answer_from(action, trial, question.review);
    seed = trial.seed;
    notes = notes_on(trial.baseline);
    append(notes, action.notes);
    append(notes, notes_on(trial.run, trial.outcome));
    lead = &trial.baseline == &baseline ? std::optional(Lead::from(trial)) : std::nullopt;
    ends_badly = trial.outcome.verdict >= Verdict::Short;
    ways.reset();
  };
  const auto find_ways_out = [&] {
    if (ends_badly && !ways) ways = ways_out(rerun, baseline, seed, lead);
  };
  const Reseeding reseeding{rerun.make_cluster, rerun.workers, question.review.policy,
                            moments_needed(question, baseline), find_ways_out};
  const std::vector<Verdict> verdicts = worst_of_seeds(action, baseline, reseeding, study);
  const Verdict worst = *std::max_element(verdicts.begin(), verdicts.end());
  if (verdicts.size() > 1) notes.insert(notes.begin(), say_seeds(verdicts, worst, seed));
  answer.json.set("verdictsBySeed",
                  Value::array(map_to(verdicts, [](Verdict each) { return Value(name_of(each)); })));
  find_ways_out();
  if (ways) add_ways_out(answer, *ways);
  answer.add_notes(notes);
  return answer;
}

}  // namespace

bool leaves_workloads_alone(const WhatIf& question) {
  constexpr std::array about_workloads{"scale", "apply", "fit", "version"};
  return !question.words.empty() && !contains(about_workloads, question.words.front());
}

std::vector<std::string> what_if_actions() {
  return map_to(verbs, [](const Verb& verb) { return std::string(verb.name); });
}

std::string what_if_usage() {
  return align_columns(map_to(verbs,
                              [](const Verb& verb) {
                                return std::vector{fmt::format("  {} {}", verb.name, verb.arguments),
                                                   std::string(verb.summary)};
                              }),
                       2);
}

Answer what_if(const std::function<Cluster()>& make_cluster, const WhatIf& question) {
  const std::string name = question.words.empty() ? "" : question.words.front();
  const auto* verb = ranges::find_if(verbs, [&](const Verb& each) { return each.name == name; });
  if (verb == verbs.end()) {
    throw Misworded(fmt::format("{}. There are:\n{}",
                                name.empty() ? "give an action" : "there is no action \"" + name + "\"",
                                what_if_usage().substr(0, what_if_usage().size() - 1)));
  }
  const WhatIf::Upgrade& upgrade = question.upgrade;
  if (verb->read != upgrade_nodes && !(upgrade.preset + upgrade.surge + upgrade.max_unavailable).empty())
    throw Misworded("only upgrade takes --preset, --surge and --max-unavailable");
  const auto fresh = [&] {
    Cluster cluster = make_cluster();
    if (question.is_at_peak) scale_to_peak(cluster);
    return cluster;
  };
  const Baseline baseline(fresh(), question.accepted);
  require_distinct_groups(baseline.start.objects());
  if (verb->read) {
    const Action action = verb->read(question, baseline.start);
    const auto action_on = [&](const Cluster& cluster) {
      // Standard input can be read only once.
      if (verb->read == apply_files) return Action(action);
      WhatIf quiet = question;
      quiet.workers = question.workers.quiet();
      return verb->read(quiet, cluster);
    };
    Answer answer = act(action, {action_on, fresh, question.workers}, baseline, question);
    answer.name_version(baseline.start.features());
    return answer;
  }
  Answer answer = verb->ask(baseline, question);
  answer.name_version(baseline.start.features());
  answer.add_notes(notes_on(baseline));
  answer.add_notes(notes_on_pending(baseline));
  return answer;
}

}  // namespace berth
