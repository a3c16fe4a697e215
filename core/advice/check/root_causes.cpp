#include "advice/check/root_causes.hpp"

#include <map>

#include "base/lists.hpp"

namespace berth {
namespace {

/// A lint rule, and a rule of a run whose finding on the same object it explains.
constexpr auto explanations = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"budget-never-allows", "drain-hangs"},
    {"budgets-overlap", "drain-hangs"},
    {"selector-matches-nothing", "pending"},
    {"topology-key-missing", "pending"},
    {"spread-capped", "pending"},
    {"rollout-deadlock", "rollout-hangs"},
    {"rollout-shares-disk", "rollout-hangs"},
    {"quota-blocks-surge", "rollout-hangs"},
    {"replicas-together", "single-point"},
});

bool is_about(const Finding& finding, const std::string& object) {
  return finding.object == object ||
         ranges::any_of(finding.suspects, [&](const FieldOf& each) { return each.object == object; });
}

/// Whether the workload lacks pods even if nothing else happens to it.
bool is_broken_already(const Finding& finding) {
  return finding.severity == Severity::Error &&
         (finding.area == Finding::Area::Pending || finding.area == Finding::Area::Rollout);
}

bool explains(const Finding& lint, const Finding& symptom) {
  const auto is_it = [&](const auto& explanation) {
    const bool shows_as_a_rollout = explanation.second == "pending" && is_broken_already(symptom);
    return explanation.first == lint.rule && (explanation.second == symptom.rule || shows_as_a_rollout);
  };
  return is_about(symptom, lint.object) && ranges::any_of(explanations, is_it);
}

/// For two findings of runs.
bool follows_from(const Finding& other, const Finding& root) {
  // A lint rule has found a cause of its own for it, or it is no harm and so has none.
  if (!other.also.empty() || other.harm == Finding::Harm::None) return false;
  if (is_broken_already(root)) return is_about(other, root.object);
  // A budget holds the next pod for good once the last one's replacement is stuck.
  if (other.rule == "drain-hangs" && root.rule == "drain-short") return is_about(other, root.object);
  return other.object == root.object && other.cause == root.cause;
}

/// Whether to accept one of the two says nothing less than to accept the other.
bool is_the_same_fact(const Finding& other, const Finding& root) {
  const bool are_both_outages = other.harm == Finding::Harm::Outage && root.harm == Finding::Harm::Outage;
  const Finding& accepted = root.is_accepted() ? root : other;
  return other.object == root.object && accepted.severity == std::max(root.severity, other.severity) &&
         (other.area == Finding::Area::Lint || are_both_outages);
}

/// To accept a cause is not to accept all that follows from it, so an open finding stays in sight.
bool may_merge(const Finding& other, const Finding& root) {
  return other.is_accepted() == root.is_accepted() || is_the_same_fact(other, root);
}

void absorb(Finding& root, const Finding& other) {
  root.also.push_back(other);
  if (!root.is_accepted()) root.accepted_because = other.accepted_because;
  root.outage = std::max(root.outage, other.outage);
  root.is_in_doubt = root.is_in_doubt && (other.is_in_doubt || other.severity < root.severity);
  root.severity = std::max(root.severity, other.severity);
  if (other.area == Finding::Area::Lint || other.harm == Finding::Harm::Hangs)
    root.details.push_back(other.message + " [" + other.rule + "]");
  if (other.area != Finding::Area::Lint) return;
  root.mend = other.mend;
  root.command.clear();
  root.suspects.insert(root.suspects.begin(), other.suspects.front());
}

/// Indexes into a list of findings, by each object that they are about.
class FindingIndex {
 public:
  void add(const Finding& finding, std::size_t at) {
    places_.emplace(finding.object, at);
    for (const FieldOf& suspect : finding.suspects) places_.emplace(suspect.object, at);
  }

  /// The first of `findings` that shares an object with `finding` and passes `is_wanted`, or null.
  Finding* find(Findings& findings, const Finding& finding,
                const std::function<bool(const Finding&)>& is_wanted) const {
    std::vector<std::string> objects = map_to(finding.suspects, &FieldOf::object);
    objects.insert(objects.begin(), finding.object);
    for (const std::string& object : objects) {
      for (auto [each, last] = places_.equal_range(object); each != last; ++each) {
        if (is_wanted(findings[each->second])) return &findings[each->second];
      }
    }
    return nullptr;
  }

 private:
  std::multimap<std::string, std::size_t> places_;
};

}  // namespace

Findings by_root_cause(Findings findings) {
  sort_worst_first(findings);
  Findings symptoms;
  Findings lints;
  for (Finding& each : findings) {
    Findings& list = each.area == Finding::Area::Lint ? lints : symptoms;
    list.push_back(std::move(each));
  }

  FindingIndex all;
  for (std::size_t at = 0; at < symptoms.size(); ++at) all.add(symptoms[at], at);
  std::erase_if(lints, [&](const Finding& lint) {
    Finding* symptom = all.find(
        symptoms, lint, [&](const Finding& each) { return explains(lint, each) && may_merge(lint, each); });
    if (symptom) absorb(*symptom, lint);
    return symptom != nullptr;
  });

  // These may follow from findings that rank lower.
  sort_by(symptoms,
          [](const Finding& each) { return each.rule == "drain-hangs" || each.rule == "drain-outage"; });
  Findings roots;
  FindingIndex known;
  for (Finding& symptom : symptoms) {
    if (Finding* root = known.find(roots, symptom, [&](const Finding& each) {
          return follows_from(symptom, each) && may_merge(symptom, each);
        })) {
      absorb(*root, symptom);
      continue;
    }
    known.add(symptom, roots.size());
    roots.push_back(std::move(symptom));
  }
  append(roots, lints);
  sort_worst_first(roots);
  return roots;
}

}  // namespace berth
