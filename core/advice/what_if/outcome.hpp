#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "advice/answer.hpp"
#include "advice/what_if/run.hpp"
#include "advice/what_if/shortfalls.hpp"
#include "base/wording.hpp"

namespace berth::forecast {

/// From the best to the worst.
enum class Verdict : std::uint8_t { Safe, Unknown, Short, Hangs };

std::string_view name_of(Verdict verdict);
Answer::Status status_of(Verdict verdict);

/// What does not come back.
struct Loss {
  /// "Pod default/debug".
  std::string object;
  std::string why;
  /// Scratch is the data in an emptyDir or a hostPath.
  enum class Of : std::uint8_t { Pod, Job, Volume, ControlPlane, Scratch } of;
  /// For a Job.
  std::optional<Key> key = {};

  bool is_harm() const { return of != Of::Scratch; }
  /// `object`, for a reader.
  std::string name_in_words() const { return of == Of::ControlPlane ? tr("the control plane") : object; }
};

/// What an action did, apart from what would have happened without it.
struct Outcome {
  /// The verdict if no gap changes anything.
  Verdict reading = Verdict::Safe;
  Verdict verdict = Verdict::Safe;

  Time began;
  std::optional<Time> drained;
  Headway headway;
  /// The most nodes at once. 0 unless one has joined.
  std::int64_t most_nodes = 0;
  std::vector<Moment> timeline;
  std::vector<Hang> hangs;
  /// Only those that fell below where they began, or that the action itself changed.
  std::vector<ReadyCount> ready_counts;
  std::vector<Shortfall> shortfalls;
  /// What the API server turns down, where no shortfall or hang says so already.
  std::vector<Refused> refusals;
  std::vector<Ptr<Pod>> pending;
  std::vector<Loss> losses;
};

/// Lets the run come to rest, and weighs it against the baseline. The run has a finder of gaps.
Outcome conclude(Run& run, const Baseline& baseline);

}  // namespace berth::forecast
