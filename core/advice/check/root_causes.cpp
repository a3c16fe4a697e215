#include "advice/check/root_causes.hpp"

#include <map>

#include "advice/lint/lint.hpp"
#include "base/lists.hpp"

namespace berth {
namespace {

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
  const std::optional<Finding::Symptom> explained = traits_of_lint_rule(lint.rule).explains;
  if (!explained || !is_about(symptom, lint.object)) return false;
  // What leaves a pod Pending stops a rollout too.
  return symptom.shows(*explained) || (*explained == symptoms::pending && is_broken_already(symptom));
}

/// For two findings of runs.
bool follows_from(const Finding& other, const Finding& root) {
  // A lint rule has found a cause of its own for it, or it is no harm and so has none.
  if (!other.also.empty() || other.harm == Finding::Harm::None) return false;
  if (is_broken_already(root)) return is_about(other, root.object);
  // A budget holds the next pod for good once the last one's replacement is stuck.
  if (other.shows(symptoms::drain_hangs) && root.shows(symptoms::drain_short))
    return is_about(other, root.object);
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

/// From here on `root` stands for `other` too, so it becomes as bad as the worse of them.
void absorb(Finding& root, const Finding& other) {
  root.also.push_back(other);
  if (!root.is_accepted()) root.accepted_because = other.accepted_because;
  root.outage = std::max(root.outage, other.outage);
  root.is_in_doubt = root.is_in_doubt && (other.is_in_doubt || other.severity < root.severity);
  root.severity = std::max(root.severity, other.severity);
  if (other.area == Finding::Area::Lint || other.harm == Finding::Harm::Hangs)
    root.details.push_back(other.message + " [" + other.rule + "]");
  if (other.area != Finding::Area::Lint) return;
  // Lint knows the field that is wrong, where a run knows only what came of it.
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

/// Each of `of_runs` absorbs the lint findings that explain it. Returns those that explain none.
Findings merge_lints(Findings lints, Findings& of_runs) {
  FindingIndex index;
  for (std::size_t at = 0; at < of_runs.size(); ++at) index.add(of_runs[at], at);
  Findings others;
  for (Finding& lint : lints) {
    const auto is_explained = [&](const Finding& each) {
      return explains(lint, each) && may_merge(lint, each);
    };
    if (Finding* symptom = index.find(of_runs, lint, is_explained)) {
      absorb(*symptom, lint);
    } else {
      others.push_back(std::move(lint));
    }
  }
  return others;
}

/// Each of `of_runs` is absorbed by an earlier one from which it follows, or else is a root.
Findings roots_among(Findings of_runs) {
  // These two may follow from findings that rank lower, so they go last.
  sort_by(of_runs, [](const Finding& each) {
    return each.shows(symptoms::drain_hangs) || each.shows(symptoms::drain_outage);
  });
  Findings roots;
  FindingIndex index;
  for (Finding& finding : of_runs) {
    const auto is_its_root = [&](const Finding& each) {
      return follows_from(finding, each) && may_merge(finding, each);
    };
    if (Finding* root = index.find(roots, finding, is_its_root)) {
      absorb(*root, finding);
    } else {
      index.add(finding, roots.size());
      roots.push_back(std::move(finding));
    }
  }
  return roots;
}

}  // namespace

Findings by_root_cause(Findings findings) {
  sort_worst_first(findings);
  Findings of_runs;
  Findings lints;
  for (Finding& each : findings) {
    Findings& list = each.area == Finding::Area::Lint ? lints : of_runs;
    list.push_back(std::move(each));
  }
  const Findings lone_lints = merge_lints(std::move(lints), of_runs);
  Findings roots = roots_among(std::move(of_runs));
  append(roots, lone_lints);
  sort_worst_first(roots);
  return roots;
}

}  // namespace berth
