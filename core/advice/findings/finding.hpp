#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/time.hpp"
#include "base/value.hpp"

namespace berth {

enum class Severity : std::uint8_t { Note, Warning, Error };

/// "note", "warning" or "error".
std::string_view name_of(Severity severity);
std::optional<Severity> severity_named(std::string_view name);

/// A part of an object.
struct FieldOf {
  friend bool operator==(const FieldOf&, const FieldOf&) = default;

  /// "Deployment default/web".
  std::string object;
  /// "spec.template.spec.tolerations[0]", or "" for all of it.
  std::string path = {};
};

struct SourceLine {
  std::string file;
  int line = 0;
};

/// One thing that is wrong with one object. `lint`, `what-if` and `check` all answer with these, so one
/// policy and one set of outputs serve them all.
struct Finding {
  /// What brought it to light, from the most pressing.
  enum class Area : std::uint8_t { Action, Rollout, Pending, Drain, Failure, Peak, Lint };
  /// What the object suffers, from the worst. Down is short, with no ready pod left.
  enum class Harm : std::uint8_t { Lost, Down, Hangs, Refused, Short, Outage, BelowBudget, None };

  /// A harm, and the area in which a run found it. The rule is named after the two.
  struct Symptom {
    friend bool operator==(const Symptom&, const Symptom&) = default;

    Area area;
    Harm harm;
  };

  static constexpr Duration for_good = Duration::max();

  /// The reverse of `json`.
  static Finding from_json(const Value& json);
  Value json() const;
  bool is_accepted() const { return !accepted_because.empty(); }
  bool shows(Symptom symptom) const { return symptom == Symptom{area, harm}; }

  /// docs/check.md and docs/lint.md list them.
  std::string rule;
  Severity severity;
  Area area;
  Harm harm;
  /// "Deployment default/web". With the rule, it tells a finding from all others, in this run and the next.
  std::string object;
  std::string message;
  /// A few words that are the same for like findings, which are counted together.
  std::string cause = {};
  std::vector<std::string> details = {};
  std::string mend = {};
  /// It carries out the mend, and was tried.
  std::string command = {};
  /// Those whose drain or failure brings it about.
  std::vector<std::string> nodes = {};
  std::vector<std::string> zones = {};
  /// The longest time for which the object has no ready pod, or fewer than its budget asks for.
  std::optional<Duration> outage = {};
  /// The most pods that the object lacks.
  std::int64_t missing = 0;
  /// The fields that may be to blame, the likeliest first.
  std::vector<FieldOf> suspects = {};
  /// Where the one that is blamed was written. The file is empty if that is not known.
  std::string path = {};
  SourceLine source = {};
  /// The findings that had the same root cause, and that it stands for. Only their rules go into its JSON.
  std::vector<Finding> also = {};
  /// A gap could spare the object.
  bool is_in_doubt = false;
  std::string accepted_because = {};
};

/// Those that the code tells apart, under the names of their rules.
namespace symptoms {
inline constexpr Finding::Symptom pending{Finding::Area::Pending, Finding::Harm::Short};
inline constexpr Finding::Symptom rollout_hangs{Finding::Area::Rollout, Finding::Harm::Hangs};
inline constexpr Finding::Symptom drain_hangs{Finding::Area::Drain, Finding::Harm::Hangs};
inline constexpr Finding::Symptom drain_short{Finding::Area::Drain, Finding::Harm::Short};
inline constexpr Finding::Symptom drain_outage{Finding::Area::Drain, Finding::Harm::Outage};
inline constexpr Finding::Symptom single_point{Finding::Area::Failure, Finding::Harm::Outage};
}  // namespace symptoms

/// "below-budget".
std::string_view name_of(Finding::Harm harm);

using Findings = std::vector<Finding>;

/// By severity, then area, then harm, then the length of the outage. Equals keep their order.
void sort_worst_first(Findings& findings);

}  // namespace berth
