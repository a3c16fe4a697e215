#include "advice/lint/lint.hpp"

#include <fmt/core.h>

#include <set>

#include "advice/findings/listing.hpp"
#include "advice/lint/rules.hpp"
#include "api/custom_workloads.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth {
namespace {

using namespace linting;

struct LintRule {
  std::string_view name;
  /// An error is sure to hang a drain or a rollout, or to kill a container.
  Severity severity;
  SpecRule* on_spec;
  LintTraits traits = {};
  BudgetRule* on_budget = nullptr;
};

constexpr auto rules = std::to_array<LintRule>({
    {"selector-matches-nothing",
     Severity::Warning,
     spec_selects_nothing,
     {.explains = symptoms::pending},
     budget_selects_nothing},
    {"topology-key-missing", Severity::Warning, topology_key_missing, {.explains = symptoms::pending}},
    {"memory-in-millibytes", Severity::Error, memory_in_millibytes},
    {"tolerates-everything", Severity::Warning, tolerates_everything},
    {"not-in-terms-cancel", Severity::Warning, not_in_terms_cancel},
    {"budget-never-allows",
     Severity::Error,
     nullptr,
     {.explains = symptoms::drain_hangs},
     budget_never_allows},
    {"budgets-overlap", Severity::Error, nullptr, {.explains = symptoms::drain_hangs}, budgets_overlap},
    {"rollout-deadlock", Severity::Error, rollout_deadlock, {.explains = symptoms::rollout_hangs}},
    {"rollout-shares-disk", Severity::Error, rollout_shares_disk, {.explains = symptoms::rollout_hangs}},
    {"quota-blocks-surge", Severity::Error, quota_blocks_surge, {.explains = symptoms::rollout_hangs}},
    {"webhook-guards-itself", Severity::Error, webhook_guards_itself},
    {"replicas-together",
     Severity::Warning,
     replicas_together,
     {.explains = symptoms::single_point, .turns_on_placement = true}},
    {"spread-capped", Severity::Warning, spread_capped, {.explains = symptoms::pending}},
    {"spread-counts-others", Severity::Warning, spread_counts_others},
    {"node-name-in-template", Severity::Warning, node_name_in_template},
    {"rule-no-longer-holds", Severity::Warning, rule_no_longer_holds, {.turns_on_placement = true}},
});

using TakeFinding = std::function<void(const Object& object, Finding finding)>;

void apply_rules(const Survey& survey, const std::vector<Ptr<Budget>>& budgets, const TakeFinding& take) {
  const auto add = [&](const LintRule& rule, const Object& object, const std::string& within,
                       Complaints found) {
    for (Complaint& each : found) {
      take(object, {.rule = std::string(rule.name),
                    .severity = rule.severity,
                    .area = Finding::Area::Lint,
                    .harm = Finding::Harm::None,
                    .object = object.title(),
                    .message = std::move(each.message),
                    .mend = std::move(each.mend),
                    .suspects = {{object.title(), within + each.path}},
                    .path = within + each.path});
    }
  };
  for (const Subject& subject : survey.subjects) {
    // The scheduler never sees a static pod.
    if (subject.pod->is_mirror()) continue;
    const std::string within = subject.path + ".";
    for (const LintRule& rule : rules) {
      if (rule.on_spec) add(rule, *subject.object, within, rule.on_spec(subject, survey));
    }
  }
  for (const auto& budget : budgets) {
    for (const LintRule& rule : rules) {
      if (rule.on_budget) add(rule, *budget, "", rule.on_budget(*budget, survey));
    }
  }
}

bool is_judged(Kind kind) {
  return is_workload(kind) || is_custom_workload(kind) ||
         contains(std::array{Kind::Pod, Kind::CronJob, Kind::PodDisruptionBudget, Kind::Node}, kind);
}

/// Lint makes no pod, so only what hides an object from it is a gap.
bool hides_findings(const Gap& gap) {
  if (gap.reason != Gap::Reason::Forbidden) return gap.reason == Gap::Reason::UnreadInput;
  const KindInfo* kind = kind_named(gap.kind);
  return kind && is_judged(kind->kind);
}

}  // namespace

Findings lint_findings(const Loaded& files, const ObjectSet& surroundings) {
  std::vector<std::pair<int, Finding>> by_file;
  apply_rules(Survey(files, surroundings), files.objects.list<Budget>(),
              [&](const Object& object, Finding finding) {
                const auto source = locate_in(files, object, finding.path);
                if (!source) return;
                finding.source = *source;
                by_file.emplace_back(files.origin(object)->file, std::move(finding));
              });
  sort_by(by_file, [](const auto& each) { return std::pair(each.first, each.second.source.line); });
  return map_to(by_file, &std::pair<int, Finding>::second);
}

Findings lint_every_overlay(const Loaded& files) {
  Findings findings;
  std::set<std::string> faults;
  std::set<std::pair<std::string, std::string>> faults_by_file;
  const auto add = [&](const Loaded& version) {
    for (const Finding& each : lint_findings(version)) {
      const std::string fault = fmt::format("{} {} {} {}", each.object, each.path, each.rule, each.message);
      const ObjectPtr object = object_titled(each.object, version.objects);
      // A patch is not to blame for what its object had before.
      const bool is_inherited = faults.contains(fault) && object && version.origin(*object)->is_patch;
      faults.insert(fault);
      const bool is_new_in_file = faults_by_file.emplace(fault, each.source.file).second;
      if (is_new_in_file && !is_inherited) findings.push_back(each);
    }
  };
  add(files);
  for (const auto& overlay : files.overlays) add(files.with(overlay));
  return findings;
}

Findings lint_objects(const ObjectSet& objects) {
  Findings findings;
  apply_rules(Survey(Loaded(), objects), objects.list<Budget>(),
              [&](const Object& /*object*/, Finding finding) { findings.push_back(std::move(finding)); });
  return findings;
}

LintTraits traits_of_lint_rule(std::string_view name) {
  const auto rule = ranges::find_if(rules, [&](const LintRule& each) { return each.name == name; });
  return rule == rules.end() ? LintTraits() : rule->traits;
}

Answer lint(const Loaded& files, const std::vector<Gap::Reason>& accepted, const Review& review) {
  review.scope.require_any_of(files.objects);
  Findings findings = lint_every_overlay(files);
  review.select(findings, files.objects);
  review.add_sources(findings);
  const auto is_counted = [&](const ObjectPtr& object) {
    return is_modelled(object->kind) && review.scope.selects(*object);
  };
  const std::string objects = count_of(ranges::count_if(files.order, is_counted), "object");
  const auto open = ranges::count_if(findings, std::not_fn(&Finding::is_accepted));
  const std::string summary =
      open == 0 ? tr("No findings in {}.", objects) : tr("{} in {}.", count_of(open, "finding"), objects);

  Gaps all = files.gaps;
  if (ranges::none_of(files.order, [](const ObjectPtr& object) { return is_judged(object->kind); })) {
    all.add({Gap::Reason::UnreadInput, Gap::Could::Harm,
             "The input holds no pod, workload, budget or node that Berth can judge.",
             "Give it rendered manifests, or a dump."});
  }
  Gaps counted;
  Gaps uncounted;
  for (const Gap& gap : all) {
    if (hides_findings(gap) && !contains(accepted, gap.reason)) {
      counted.add(gap);
    } else {
      uncounted.add(gap);
    }
  }
  Answer::Status status = counted.empty() ? Answer::Status::Yes : Answer::Status::Unknown;
  if (ranges::any_of(findings, [&](const Finding& each) { return review.policy.fails(each); }))
    status = Answer::Status::No;

  Answer answer = answer_with(status, summary, std::move(findings));
  answer.name_version(files.features);
  answer.add_gaps("Berth cannot tell whether there are findings.", counted, uncounted);
  std::vector<std::string> notes = files.notes;
  if (files.objects.count(Kind::Node) == 0)
    notes.emplace_back("The files hold no Node, so the rules that compare with nodes were not applied.");
  answer.add_notes(notes);
  return answer;
}

}  // namespace berth
