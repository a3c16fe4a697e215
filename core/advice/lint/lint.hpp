#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "advice/answer.hpp"
#include "advice/findings/policy.hpp"
#include "input/loader.hpp"

namespace berth {

/// What is valid in `files`, but does not do what it seems to, by file and line. `surroundings` is the
/// cluster that they would be applied to: it supplies nodes and neighbours, and is not itself judged.
Findings lint_findings(const Loaded& files, const ObjectSet& surroundings = {});
/// The same for each overlay that the files hold, too.
Findings lint_every_overlay(const Loaded& files);
/// The same for a cluster that is in no file.
Findings lint_objects(const ObjectSet& objects);

/// What `check` has to know of a rule.
struct LintTraits {
  /// What its finding leads to in a run. `check` reports the two as one.
  std::optional<Finding::Symptom> explains = {};
  /// Its finding follows from where pods happen to be, which any rollout shuffles.
  bool turns_on_placement = false;
};

LintTraits traits_of_lint_rule(std::string_view name);

/// `berth lint`.
Answer lint(const Loaded& files, const std::vector<Gap::Reason>& accepted, const Review& review);

}  // namespace berth
