#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "advice/findings/fields.hpp"
#include "advice/findings/scope.hpp"

namespace berth {

/// With a rule's name after it, this annotation accepts that rule's finding. Its value is the reason.
inline constexpr std::string_view accept_annotation = "berth/accept-";

/// Which findings fail an answer. An error always does, unless it is accepted.
struct Policy {
  /// Takes in `--fail-on`. Each of `words` is a term, or several with commas between. Throws Error.
  void fail_on(const std::vector<std::string>& words);
  /// Takes in what `baseline_of` wrote. Throws an Error with the line.
  void accept_all_in(const Value& baseline);

  bool fails(const Finding& finding) const;
  /// Why the finding is accepted, or "". `object` is null if it is not in the cluster.
  std::string reason_to_accept(const Finding& finding, const Object* object) const;

  Severity least_severity = Severity::Error;
  /// An outage that is longer fails, whatever its severity.
  std::optional<Duration> longest_outage = {};
  /// Reasons, by rule and object.
  std::map<std::pair<std::string, std::string>, std::string> accepted = {};
};

/// A file that accepts all these findings, and those that they stand for. Those that are accepted already
/// keep their reasons.
Value baseline_of(const Findings& findings);

/// What is done with findings before they are shown.
struct Review {
  /// Drops those outside the scope, and marks those that are accepted.
  void select(Findings& findings, const ObjectSet& objects) const;
  /// Gives each the source of its first suspect.
  void add_sources(Findings& findings) const;

  Policy policy = {};
  Scope scope = {};
  /// Where it knows nothing, a finding keeps the source that it has.
  Locate locate = {};
};

}  // namespace berth
