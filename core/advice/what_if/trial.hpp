#pragma once

#include "advice/what_if/actions.hpp"
#include "advice/what_if/outcome.hpp"

namespace berth::forecast {

/// An action, run to its end under one seed.
struct Trial {
  /// `start` has to outlive it. `most_moments` is as for a RunLog.
  Trial(const Action& action, const Baseline& start, std::uint64_t tie_seed, std::int64_t most_moments = 0);

  const Baseline& baseline;
  std::uint64_t seed;
  Run run;
  Outcome outcome;
};

/// How an action is tried under other seeds.
struct Reseeding {
  /// Gives the cluster that the baseline was made from, so that each seed can place its missing pods in its
  /// own way. Without it, they all share the baseline.
  std::function<Cluster()> make_cluster = {};
  Workers workers = {};
  /// Of two trials with one verdict, the one with more outages that this fails is the worse.
  Policy policy = {};
  /// For the trials that are studied.
  std::int64_t most_moments = 0;
  /// What the caller can get on with after the first trial, while the other seeds are being tried.
  std::function<void()> meanwhile = {};
};

/// Tries the action under the baseline's seed, and under more where a tie could matter. `study` sees the
/// first trial, and then the first of the worst, if that is another. Returns the verdict of each.
std::vector<Verdict> worst_of_seeds(const Action& action, const Baseline& baseline,
                                    const Reseeding& reseeding, const std::function<void(Trial&)>& study);

}  // namespace berth::forecast
