#pragma once

#include "advice/answer.hpp"
#include "advice/what_if/outcome.hpp"

namespace berth::forecast {

/// An outcome, with all that is said about it worked out once.
struct Report {
  /// The Pending pods of one controller.
  struct Wait {
    std::vector<Ptr<Pod>> pods;
    /// It may have several lines.
    std::string why;
    /// What Kubernetes says of each, or null.
    std::vector<Value> messages;
  };

  /// `run` has come to rest. It is asked why pods stay pending.
  Report(std::string action, const Outcome& of, Run& run, const Baseline& baseline);

  std::string summary() const;
  std::vector<Section> sections() const;
  Value json() const;

  /// "Draining n1".
  std::string title;
  const Outcome& outcome;
  Findings harms;
  Findings outages;
  std::vector<Wait> waits;
  /// What happens, and what is Pending, with or without the action.
  std::vector<Moment> under_way;
  Lines pending_anyway;
  /// How long it takes until the last workload that comes back has done so. Absent if none does.
  std::optional<Duration> recovery;
  std::int64_t nodes_at_first;
  std::int64_t nodes_in_the_end;
};

}  // namespace berth::forecast
