#pragma once

#include "advice/answer.hpp"
#include "advice/what_if/trial.hpp"
#include "advice/what_if/ways_out/mend.hpp"

namespace berth::forecast {

/// A question, as it would be put to any cluster.
struct Rerun {
  /// A selector may choose other nodes once the cluster has been mended.
  std::function<Action(const Cluster&)> action_on;
  /// Gives the cluster that the baseline was made from.
  std::function<Cluster()> make_cluster;
  Workers workers;
};

/// What the search takes from one trial.
struct Lead {
  static Lead from(Trial& trial);

  Verdict verdict;
  /// What goes wrong, by subject, and how many pods each lacks.
  std::map<std::string, std::int64_t> harms;
  Mends guesses;
  /// How many guesses a run of this size is worth, since each plays it again.
  int guesses_worth;
};

/// Up to three sets of changes with which the action is safe, each under every seed that an answer would try.
/// `seed` is one under which it ends badly. A `lead` from that seed and baseline spares it one run.
Mends ways_out(const Rerun& rerun, const Baseline& baseline, std::uint64_t seed,
               std::optional<Lead> lead = {});

/// Ends the answer with them, or with the word that there is none. `loss` is "" or "node n1".
void add_ways_out(Answer& answer, const Mends& ways, const std::string& loss = "");

}  // namespace berth::forecast
