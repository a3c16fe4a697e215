#include <map>

#include "advice/check/check.hpp"
#include "advice/check/difference.hpp"
#include "advice/check/examination.hpp"
#include "advice/check/root_causes.hpp"
#include "advice/check/surprises.hpp"
#include "advice/check/verdict.hpp"
#include "advice/findings/listing.hpp"
#include "advice/lint/lint.hpp"
#include "advice/what_if/notes.hpp"
#include "advice/what_if/trial.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/node_groups/groups.hpp"

namespace berth {
namespace {

using namespace forecast;

/// Whether it shows at a node or a zone that the cluster could do without before.
bool spoils_a_point(const Finding& finding, const Examination& before) {
  if (finding.severity != Severity::Error) return false;
  const PointNames& bad = finding.area == Finding::Area::Drain ? before.undrainable : before.unrecoverable;
  return ranges::any_of(finding.nodes, [&](const std::string& node) { return !bad.nodes.contains(node); }) ||
         ranges::any_of(finding.zones, [&](const std::string& zone) { return !bad.zones.contains(zone); });
}

/// Whether the change has made a known finding worse.
bool has_grown(const Finding& before, const Finding& after, const Difference& difference,
               const Examination& earlier) {
  // Only a zone's loss did it, and now one node's does.
  if (before.nodes.empty() && !after.nodes.empty()) return true;
  const bool holds_more_nodes = after.area == Finding::Area::Drain && after.severity == Severity::Error &&
                                after.nodes.size() > before.nodes.size();
  const bool lacks_more_pods = (after.area == Finding::Area::Pending || after.area == Finding::Area::Peak) &&
                               after.missing > before.missing;
  // Another workload can take the room that this one's pods would move to.
  if (holds_more_nodes && after.harm != Finding::Harm::Hangs && spoils_a_point(after, earlier)) return true;
  return (holds_more_nodes || lacks_more_pods) && difference.touches(after);
}

/// What was wrong before the change.
class KnownFindings {
 public:
  explicit KnownFindings(const Findings& findings) {
    for (const Finding& each : findings) by_object_.emplace(each.object, each);
  }

  /// Whether one of them says the same of its object, or worse.
  bool cover(const Finding& finding, const Difference& difference, const Examination& earlier) const {
    for (auto [each, last] = by_object_.equal_range(finding.object); each != last; ++each) {
      const Finding& known = each->second;
      const bool is_as_bad =
          known.rule == finding.rule || (known.area == finding.area && known.harm == Finding::Harm::Down);
      if (is_as_bad && known.path == finding.path && !has_grown(known, finding, difference, earlier))
        return true;
    }
    return false;
  }

 private:
  std::multimap<std::string, Finding> by_object_;
};

/// Whether it follows from where pods happen to be, which any rollout shuffles.
bool turns_on_placement(const Finding& finding) {
  if (finding.area == Finding::Area::Lint) return traits_of_lint_rule(finding.rule).turns_on_placement;
  const bool is_of_a_point = finding.area == Finding::Area::Drain || finding.area == Finding::Area::Failure;
  return is_of_a_point && finding.harm != Finding::Harm::Hangs;
}

/// The finding as the change is to answer for it, if it is.
std::optional<Finding> if_due_to_change(Finding finding, const Difference& difference,
                                        const Examination& before) {
  if (!turns_on_placement(finding)) return finding;
  if (difference.is_new(finding.object)) {
    // Nothing that ran before is the worse for it.
    if (finding.area == Finding::Area::Failure)
      finding.severity = std::min(finding.severity, Severity::Warning);
    return finding;
  }
  if (!difference.touches(finding) && !spoils_a_point(finding, before)) return std::nullopt;
  if (finding.harm == Finding::Harm::Outage) finding.severity = Severity::Error;
  return finding;
}

/// Whether the workload was as short, or its rollout as stuck, without the change.
bool was_as_bad_already(const Finding& harm, const Baseline& before) {
  const Cluster& alone = before.left_alone();
  const ObjectPtr workload = object_titled(harm.object, alone.objects());
  if (!workload || !is_workload(workload->kind)) return false;
  if (harm.harm == Finding::Harm::Hangs) return outdated_in(*as<Workload>(workload)) > 0;
  const std::set<std::string> no_lost_machines;
  return harm.harm == Finding::Harm::Short &&
         Ending{alone, no_lost_machines}.missing_from(*workload, before.start) >= harm.missing;
}

struct Rollout {
  RunResult result;
  /// Where it comes to rest.
  std::optional<Cluster> cluster;
};

/// Runs the change to its end, under the worst seed.
Rollout roll_out(const Action& action, const Baseline& before, const WhatIf& change) {
  Rollout rollout;
  worst_of_seeds(action, before, {{}, change.workers, change.review.policy}, [&](Trial& trial) {
    rollout.result = RunResult::of(trial.outcome, trial.run);
    rollout.cluster = trial.run.cluster;
  });
  rollout.cluster->world().has_races = false;
  std::erase_if(rollout.result.harms, [&](const Finding& harm) { return was_as_bad_already(harm, before); });
  for (Finding& harm : rollout.result.harms) file_under(Finding::Area::Rollout, harm);
  return rollout;
}

Findings with_lint(Findings findings, const Baseline& baseline) {
  append(findings, lint_objects(baseline.start.objects()));
  return findings;
}

/// What `check` finds after the change, and not before it. Their gaps go to `finder`.
Findings new_findings(const Baseline& before, const Baseline& after, const Difference& difference,
                      const WhatIf& change, gaps::Finder& finder) {
  const Examination earlier = examine(before, change.review.policy, change.workers);
  const Examination later = examine(after, change.review.policy, change.workers);
  const KnownFindings known(with_lint(earlier.findings, before));
  Findings worse;
  for (Finding& finding : with_lint(later.findings, after)) {
    // A command would change the cluster, where it is the manifest that needs mending.
    finding.command.clear();
    if (known.cover(finding, difference, earlier)) continue;
    if (auto own = if_due_to_change(std::move(finding), difference, earlier))
      worse.push_back(std::move(*own));
  }
  // A gap that was there before counts only for the objects that the change bears on.
  for (const Gap& gap : later.finder.counted()) {
    const auto is_involved = [&](const std::string& object) {
      return difference.names(object) ||
             ranges::any_of(worse, [&](const Finding& each) { return each.object == object; });
    };
    if (!earlier.finder.counted().has(gap) || ranges::any_of(gap.objects, is_involved)) finder.count(gap);
  }
  return worse;
}

/// A snapshot cannot show that a manifest is unchanged, so every workload of a chart is rolled out on it.
void soften_if_unsure(Finding& finding, const Difference& difference) {
  if (finding.harm != Finding::Harm::Outage || !difference.may_leave_alone(finding.object)) return;
  finding.severity = Severity::Note;
  finding.details.push_back(
      tr("That is only if the change alters what a snapshot leaves out, such as the environment."));
}

std::string say_change(Answer::Status status, const Findings& findings) {
  const std::string counts = count_by_severity(findings);
  if (status == Answer::Status::No) return tr("The change makes the cluster worse: {}.", counts);
  return counts.empty() ? tr("The change makes nothing worse.") : tr("The change passes, with {}.", counts);
}

}  // namespace

Answer check_change(Cluster cluster, const WhatIf& change) {
  const Baseline before(std::move(cluster), change.accepted);
  require_distinct_groups(before.start.objects());
  const Manifests manifests = manifests_in(change, before.start);
  Rollout rollout = roll_out(application_of(manifests, before.start, ""), before, change);
  gaps::Finder finder = before.new_finder();
  rollout.result.count_gaps_in(finder);
  doubt_without_nodes(before.start, finder);
  const bool has_nodes = before.start.objects().count(Kind::Node) > 0;
  Findings findings = has_nodes ? rollout.result.harms : Findings();

  const Baseline after(std::move(*rollout.cluster), change.accepted);
  const Difference difference(manifests, before.start.objects(), after.start.objects());
  for (Finding& finding : findings) soften_if_unsure(finding, difference);
  if (difference.bears_on_placement())
    append(findings, new_findings(before, after, difference, change, finder));
  append(findings, surprises_in(manifests, before.start));
  change.review.select(findings, after.start.objects());
  findings = by_root_cause(std::move(findings));
  for (Finding& finding : findings) difference.blame(finding);
  change.review.add_sources(findings);

  const Answer::Status status = status_under(change.review.policy, findings, finder);
  Answer answer = answer_with(status, say_change(status, findings), findings);
  answer.name_version(before.start.features());
  answer.add_gaps(tr("Berth cannot tell whether the change makes anything worse."), finder.counted(),
                  finder.uncounted());
  answer.add_notes(notes_on(before));
  answer.add_notes(manifests.notes);
  return answer;
}

}  // namespace berth
