#include "advice/what_if/trial.hpp"

#include "advice/what_if/harms.hpp"
#include "base/lists.hpp"

namespace berth::forecast {
namespace {

/// A pod that was open to this many more nodes than there were pods to place had room to spare.
constexpr int ample_choice = 100;

std::size_t seeds_for(const Cluster& cluster) { return cluster.objects().count(Kind::Pod) <= 2'000 ? 10 : 3; }

bool ties_may_matter(const Cluster& cluster, const RunLog& log) {
  const auto narrowest = cluster.world().narrowest_tie;
  return narrowest && *narrowest <= std::ssize(log.placed) + ample_choice;
}

struct Badness {
  friend auto operator<=>(const Badness&, const Badness&) = default;

  static Badness of(const Outcome& outcome, const Policy& policy) {
    const auto fails = [&](const Finding& outage) { return policy.fails(outage); };
    return {outcome.verdict, ranges::count_if(outages_in(outcome), fails)};
  }
  static Badness from_record(const Value& record) {
    return {static_cast<Verdict>(record["verdict"].integer()), record["failingOutages"].integer()};
  }
  Value record() const {
    return {{"verdict", static_cast<int>(verdict)}, {"failingOutages", failing_outages}};
  }

  Verdict verdict;
  std::int64_t failing_outages;
};

}  // namespace

Trial::Trial(const Action& action, const Baseline& start, std::uint64_t tie_seed, std::int64_t most_moments)
    : baseline(start), seed(tie_seed), run(start.start, start.new_finder(), most_moments) {
  run.cluster.reseed(seed);
  run.cluster.world().has_races = true;
  run.cluster.world().narrowest_tie.reset();
  run.within_allowance([&] { action.perform(run); });
  outcome = conclude(run, baseline);
}

std::vector<Verdict> worst_of_seeds(const Action& action, const Baseline& baseline,
                                    const Reseeding& reseeding, const std::function<void(Trial&)>& study) {
  const std::uint64_t first_seed = baseline.start.options().seed;
  const bool prepares_anew = reseeding.make_cluster && ties_may_matter(baseline.start, baseline.preparation);
  const auto try_seed = [&](std::uint64_t seed, std::int64_t most_moments,
                            const std::function<void(Trial&)>& look) {
    std::optional<Baseline> own;
    if (prepares_anew) {
      Cluster cluster = reseeding.make_cluster();
      cluster.reseed(seed);
      own.emplace(std::move(cluster), baseline.accepted());
    }
    Trial trial(action, own ? *own : baseline, seed, most_moments);
    look(trial);
  };
  const auto weigh_seed = [&](std::size_t index) {
    Workers::Records records;
    try_seed(first_seed + 1 + index, 0,
             [&](Trial& trial) { records.push_back(Badness::of(trial.outcome, reseeding.policy).record()); });
    return records;
  };

  std::vector<Badness> results;
  std::size_t seeds = 1;
  const auto try_first_seed = [&] {
    Trial first(action, baseline, first_seed, reseeding.most_moments);
    study(first);
    results.push_back(Badness::of(first.outcome, reseeding.policy));
    // Another seed would only use up its allowance too.
    const bool hinges_on_ties = !first.run.is_unfinished && ties_may_matter(first.run.cluster, first.run.log);
    if (prepares_anew || hinges_on_ties)
      seeds = std::min(seeds_for(first.run.cluster), seeds_for(baseline.start));
  };
  // Only the first trial tells how many seeds are needed. Idle workers start on the usual number at once.
  const Workers workers = reseeding.workers.quiet();
  const std::size_t usual = seeds_for(baseline.start);
  auto others = workers.run(usual - 1, weigh_seed, [&] {
    try_first_seed();
    if (seeds == usual && reseeding.meanwhile) reseeding.meanwhile();
    return seeds == usual;
  });
  if (seeds != usual) others = workers.run(seeds - 1, weigh_seed);
  for (const Workers::Records& records : others) results.push_back(Badness::from_record(records.front()));
  // A worker gives back only its verdict, so the worst is played once more.
  const auto worst = std::max_element(results.begin(), results.end());
  if (worst != results.begin())
    try_seed(first_seed + (worst - results.begin()), reseeding.most_moments, study);
  return map_to(results, &Badness::verdict);
}

}  // namespace berth::forecast
