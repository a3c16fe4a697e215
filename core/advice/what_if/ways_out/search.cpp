#include "advice/what_if/ways_out/search.hpp"

#include <fmt/core.h>

#include <set>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth::forecast {
namespace {

constexpr auto proposers = std::to_array<ProposeMends*>(
    {mends_for_budgets, mends_for_lost_machines, mends_for_refusals, mends_for_rollouts, mends_for_jobs,
     mends_for_rejections, mends_for_pending_pods});

constexpr std::size_t most_ways = 3;
constexpr int most_mends_in_a_way = 5;

int guesses_for(const Trial& trial) {
  const std::int64_t pods = trial.baseline.start.objects().count(Kind::Pod);
  if (trial.run.log.departed.size() > 2'000) return 1;
  if (pods <= 500) return 30;
  return pods <= 2'000 ? 12 : 4;
}

using Harms = decltype(Lead::harms);

Harms harms_in(const Outcome& outcome) {
  Harms harms;
  for (const Hang& hang : outcome.hangs) harms[join(hang.subjects, " ")] = 1;
  for (const Shortfall& shortfall : outcome.shortfalls)
    harms[shortfall.workload->title() + " short"] = shortfall.missing;
  for (const Loss& loss : outcome.losses) harms[loss.object] = 1;
  for (const Refused& refusal : outcome.refusals) harms[refusal.text] = 1;
  return harms;
}

Mends guesses_at(Trial& trial) {
  const auto is_beyond_mending = [](const Loss& loss) { return loss.is_harm() && loss.of != Loss::Of::Job; };
  Mends guesses;
  if (trial.outcome.verdict < Verdict::Short || ranges::any_of(trial.outcome.losses, is_beyond_mending))
    return guesses;
  for (ProposeMends* propose : proposers)
    append(guesses, propose({trial.run, trial.outcome, trial.baseline}));
  return guesses;
}

/// A drain that gets past one budget may well stop at the next, so new harms do not count against it.
bool is_a_step_on(const Harms& before, const Harms& after) {
  return ranges::any_of(before, [&](const auto& harm) {
    return !after.contains(harm.first) || after.at(harm.first) < harm.second;
  });
}

/// The pods that are not ready where a cluster comes to rest by itself, and its refusals.
std::int64_t ailments_of(const Baseline& baseline) {
  const Cluster& cluster = baseline.left_alone();
  const auto is_ailing = [](const Ptr<Pod>& pod) {
    return pod->awaits_node() ||
           (pod->active() && !pod->ready && !(pod->owner && pod->owner->kind == Kind::Job));
  };
  return ranges::count_if(cluster.objects().list<Pod>(), is_ailing) + std::ssize(cluster.world().refusals);
}

Mend joined(Mend first, const Mend& second) {
  first.description += (first.steps.empty() ? "" : tr(", and ")) + second.description;
  append(first.steps, second.steps);
  first.family = second.family;
  return first;
}

/// Adds one mend after another, each of which removes some of the harm, until none is left.
class WaySearch {
 public:
  WaySearch(const Rerun& rerun, const Baseline& baseline, std::uint64_t seed)
      : rerun_(rerun), baseline_(baseline), seed_(seed), ailments_(ailments_of(baseline)) {}

  Mends find(std::optional<Lead> lead) {
    std::optional<Stage> stage = lead ? Stage{std::move(*lead), {}} : stage_after({});
    guesses_left_ = stage ? stage->guesses_worth : 0;
    for (int depth = 0; stage && depth < most_mends_in_a_way && ways_.empty(); ++depth)
      stage = go_on_from(*stage);
    return ways_;
  }

 private:
  /// Where some mends have led.
  struct Stage : Lead {
    Mend way;
  };

  /// Keeps the guesses that are ways out. Returns the first that only helps.
  std::optional<Stage> go_on_from(const Stage& stage) {
    std::optional<Stage> next;
    std::set<std::string> settled;
    for (const Mend& guess : stage.guesses) {
      if (ways_.size() == most_ways || guesses_left_ == 0) break;
      if (!guess.family.empty() && settled.contains(guess.family)) continue;
      --guesses_left_;
      std::optional<Stage> tried = stage_after(joined(stage.way, guess));
      const bool is_way_out = tried && tried->verdict == Verdict::Safe;
      const bool helps = tried && tried->verdict >= Verdict::Short && is_a_step_on(stage.harms, tried->harms);
      // Nodes like one model are as good as nodes like another.
      const bool is_more_of_the_same =
          !guess.family.empty() && !ways_.empty() && !ways_.back().family.empty();
      if (is_way_out && !is_more_of_the_same) ways_.push_back(tried->way);
      if (!helps) settled.insert(guess.family);
      if (helps && !next) next = std::move(tried);
    }
    return next;
  }

  /// Absent if the API server refuses a step, or the steps do harm of their own.
  std::optional<Stage> stage_after(const Mend& way) const {
    const auto take = [&](Cluster& cluster, bool afterwards) {
      for (const Step& step : way.steps) {
        if (step.is_afterwards == afterwards) step.take(cluster);
      }
    };
    const auto mended = [&] {
      // Where pods had to be placed first, each seed places them in its own way.
      Cluster cluster = baseline_.preparation.placed.empty() ? baseline_.start : rerun_.make_cluster();
      take(cluster, false);
      return cluster;
    };
    try {
      const Baseline baseline(mended(), baseline_.accepted());
      if (ailments_of(baseline) > ailments_) return std::nullopt;
      const Action plain = rerun_.action_on(baseline.start);
      const auto perform = [&](Run& run) {
        plain.perform(run);
        take(run.cluster, true);
      };
      const Action action{plain.title, perform};
      Stage stage{};
      const auto study = [&](Trial& trial) { stage = {Lead::from(trial), way}; };
      {
        Trial first(action, baseline, seed_);
        study(first);
      }
      if (stage.verdict == Verdict::Safe) worst_of_seeds(action, baseline, {mended, rerun_.workers}, study);
      return stage;
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  const Rerun& rerun_;
  const Baseline& baseline_;
  std::uint64_t seed_;
  int guesses_left_ = 0;
  std::int64_t ailments_;
  Mends ways_;
};

std::vector<std::string> commands_of(const Mend& way, bool afterwards) {
  std::vector<std::string> commands;
  for (const Step& step : way.steps) {
    if (step.is_afterwards == afterwards) commands.push_back(step.command);
  }
  return commands;
}

Value way_json(const Mend& way) {
  return {{"description", way.description},
          {"before", Value::array_of(commands_of(way, false))},
          {"after", Value::array_of(commands_of(way, true))}};
}

std::string way_entry(const Mend& way) {
  Lines commands = commands_of(way, false);
  if (const Lines afterwards = commands_of(way, true); !afterwards.empty()) {
    commands.push_back("# " + tr("after the action:"));
    append(commands, afterwards);
  }
  return one_line(way.description) + "\n" + indented(join(commands, "\n"), "    ");
}

}  // namespace

Lead Lead::from(Trial& trial) {
  return {trial.outcome.verdict, harms_in(trial.outcome), guesses_at(trial), guesses_for(trial)};
}

Mends ways_out(const Rerun& rerun, const Baseline& baseline, std::uint64_t seed, std::optional<Lead> lead) {
  return WaySearch(rerun, baseline, seed).find(std::move(lead));
}

void add_ways_out(Answer& answer, const Mends& ways, const std::string& loss) {
  constexpr std::size_t most_lines = 14;
  answer.json.set("waysOut", Value::array(map_to(ways, way_json)));
  if (ways.empty()) {
    const std::string none =
        loss.empty() ? tr("Berth found no way out.") : tr("Berth found no way out of the loss of {}.", loss);
    return answer.sections.push_back({Section::Place::WayOut, "", {one_line(none)}});
  }
  const std::string heading =
      loss.empty() ? tr_plural(std::ssize(ways), "A way out (it was tried):", "Ways out (each was tried):")
                   : tr_plural(std::ssize(ways), "A way out of the loss of {} (it was tried):",
                               "Ways out of the loss of {} (each was tried):", loss);
  answer.sections.push_back({Section::Place::WayOut, one_line(heading), map_to(ways, way_entry), most_lines});
}

}  // namespace berth::forecast
