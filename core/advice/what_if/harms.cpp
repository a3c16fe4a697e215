#include "advice/what_if/harms.hpp"

#include <set>

#include "advice/find_pod.hpp"
#include "advice/findings/fields.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth::forecast {
namespace {

Finding harm_to(std::string object, Harm harm, std::string message, std::string cause) {
  Severity severity = Severity::Error;
  if (harm == Harm::Outage) severity = Severity::Warning;
  if (harm == Harm::BelowBudget) severity = Severity::Note;
  return {std::string(name_of(harm)), severity,           Finding::Area::Action, harm,
          std::move(object),          std::move(message), std::move(cause)};
}

std::vector<FieldOf> bounds_of(const Object& budget) {
  return {{budget.title(),
           budget.json["spec"].has("minAvailable") ? "spec.minAvailable" : "spec.maxUnavailable"}};
}

Finding outage_of(const ReadyCount& ready_count) {
  const Object& subject = *ready_count.subject;
  const std::string span =
      ready_count.is_below()
          ? tr("for good")
          : tr("for {}", format_duration(std::chrono::ceil<std::chrono::seconds>(ready_count.time_below)));
  Finding outage =
      ready_count.is_of_a_budget()
          ? harm_to(subject.title(), Harm::BelowBudget,
                    tr("the budget {} has fewer than {} healthy {}", subject.id(), ready_count.floor, span),
                    tr("fewer healthy pods than a budget asks for"))
          : harm_to(subject.title(), Harm::Outage, tr("{} has no ready pod {}", subject.title(), span),
                    tr("no ready pod for a while"));
  outage.outage = ready_count.is_below() ? Finding::for_good : ready_count.time_below;
  outage.suspects = ready_count.is_of_a_budget() ? bounds_of(subject)
                                                 : std::vector<FieldOf>{{subject.title(), "spec.replicas"}};
  return outage;
}

/// Gives the finding its cause and its suspects.
void trace(Finding& finding, const WhyShort& why, Cluster& cluster) {
  constexpr std::array causes{"",
                              marked("new pods are refused"),
                              marked("a volume stays attached to another node"),
                              marked("a pod stays Terminating on a dead node"),
                              marked("a pod is never evicted from a dead node"),
                              marked("a pod does not become ready"),
                              marked("new pods fail")};
  if (why.is != WhyShort::Is::Pending) {
    finding.cause = translated(causes[static_cast<int>(why.is)]);
    return;
  }
  const PendingReason reason = pending_reason(*why.pending, cluster);
  finding.cause = reason.cause;
  finding.details = {reason.why};
  finding.suspects = suspects_for(*why.pending, reason, cluster.objects());
}

Finding harm_from(const Hang& hang, Cluster& cluster) {
  if (hang.why) {
    Finding stopped = harm_to(hang.subjects.front(), Harm::Hangs, hang.text, "");
    trace(stopped, *hang.why, cluster);
    stopped.suspects.push_back({stopped.object, "spec.strategy"});
    return stopped;
  }
  if (hang.subjects.empty())
    return harm_to("the cluster", Harm::Hangs, hang.text, tr("it never comes to rest"));
  if (hang.budgets.empty())
    return harm_to(hang.subjects.front(), Harm::Hangs, hang.text, tr("an evicted pod does not go"));
  const bool is_overlap = hang.budgets.size() > 1;
  Finding blocked =
      harm_to(hang.budgets.front()->title(), Harm::Hangs, hang.text,
              is_overlap ? tr("a pod has more than one budget") : tr("a budget allows no eviction"));
  for (const auto& budget : hang.budgets)
    append(blocked.suspects,
           is_overlap ? std::vector<FieldOf>{{budget->title(), "spec.selector"}} : bounds_of(*budget));
  blocked.suspects.push_back({hang.subjects.front(), "spec.replicas"});
  return blocked;
}

Finding harm_from(const Shortfall& shortfall, bool is_down, Cluster& cluster) {
  const std::string title = shortfall.workload->title();
  Finding harm = is_down ? harm_to(title, Harm::Down,
                                   tr("{} has no ready pod for good: {}", title, shortfall.why.text), "")
                         : harm_to(title, Harm::Short, say_shortfall(shortfall), "");
  harm.missing = shortfall.missing;
  if (is_down) harm.outage = Finding::for_good;
  trace(harm, shortfall.why, cluster);
  return harm;
}

Finding harm_from(const Loss& loss) {
  constexpr std::array causes{marked("no controller replaces a pod"), marked("a Job fails"),
                              marked("a volume's data is on a lost machine"),
                              marked("the control plane is lost")};
  return harm_to(loss.object, Harm::Lost, tr("{} is lost: {}", loss.name_in_words(), loss.why),
                 std::string(translated(causes[static_cast<int>(loss.of)])));
}

bool could_be_spared(const Finding& harm, const gaps::Finder& finder) {
  const auto could_help = [&](const FieldOf& suspect) { return finder.could_help(suspect.object); };
  return finder.could_help(harm.object) || ranges::any_of(harm.suspects, could_help);
}

}  // namespace

Findings outages_in(const Outcome& outcome) {
  Findings outages;
  for (const ReadyCount& ready_count : outcome.ready_counts) {
    if (ready_count.is_below() || ready_count.time_below > 0s) outages.push_back(outage_of(ready_count));
  }
  sort_worst_first(outages);
  return outages;
}

Findings harms_of(const Outcome& outcome, Run& run) {
  Findings harms = map_to(outcome.hangs, [&](const Hang& hang) { return harm_from(hang, run.cluster); });
  Findings outages = outages_in(outcome);
  std::set<std::string> down;
  for (const Finding& outage : outages) {
    if (outage.outage == Finding::for_good) down.insert(outage.object);
  }
  std::set<std::string> short_of_pods;
  for (const Shortfall& shortfall : outcome.shortfalls) {
    harms.push_back(harm_from(shortfall, down.contains(shortfall.workload->title()), run.cluster));
    short_of_pods.insert(harms.back().object);
  }
  std::erase_if(outages, [&](const Finding& each) {
    return down.contains(each.object) && short_of_pods.contains(each.object);
  });
  append(harms, outages);
  for (const auto& pod : outcome.pending) {
    if (pod->owner) continue;
    Finding& stranded =
        harms.emplace_back(harm_to(pod->title(), Harm::Short, tr("{} stays Pending", pod->title()), ""));
    trace(stranded, {WhyShort::Is::Pending, "", pod}, run.cluster);
  }
  const gaps::Finder& finder = run.touches->finder;
  for (Finding& harm : harms) harm.is_in_doubt = could_be_spared(harm, finder);
  // As for the verdict: no gap undoes a refusal, and of what is lost it could save only a Job.
  for (const Refused& refused : outcome.refusals)
    harms.push_back(harm_to(refused.object, Harm::Refused, refused.text, tr("the API server refuses it")));
  for (const Loss& loss : outcome.losses) {
    if (!loss.is_harm()) continue;
    harms.push_back(harm_from(loss));
    harms.back().is_in_doubt = loss.of == Loss::Of::Job && finder.could_help(loss.object);
  }
  sort_worst_first(harms);
  return harms;
}

void hold_to_policy(Answer& answer, const Review& review, const ObjectSet& objects) {
  review.select(answer.findings, objects);
  review.add_sources(answer.findings);
  Lines failing;
  for (Finding& finding : answer.findings) {
    if (finding.severity == Severity::Error) finding.accepted_because.clear();
    if (finding.severity == Severity::Error || !review.policy.fails(finding)) continue;
    if (!finding.is_in_doubt) failing.push_back(finding.message);
    if (answer.status == Answer::Status::Yes) answer.status = Answer::Status::Unknown;
  }
  if (failing.empty()) return;
  answer.status = Answer::Status::No;
  answer.json.set("failsOn", Value::array_of(failing));
  answer.sections.insert(answer.sections.begin(),
                         {Section::Place::Cause, tr("It fails --fail-on:"), map_to(failing, one_line), 4});
}

std::vector<FieldOf> suspects_for(const Pod& pod, const PendingReason& reason, const ObjectSet& objects) {
  const auto workload = workload_of(pod, objects);
  if (!workload) return {{pod.title(), reason.field}};
  const bool is_scheduled = workload->owner && workload->owner->kind == Kind::CronJob;
  const std::string author = is_scheduled ? workload->owner_title() : workload->title();
  const std::string prefix(template_prefix(is_scheduled ? Kind::CronJob : workload->kind));
  return {{author, prefix + (reason.field.empty() ? "spec" : reason.field)}};
}

}  // namespace berth::forecast
