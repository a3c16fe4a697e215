#include "advice/what_if/report.hpp"

#include <fmt/core.h>

#include "advice/stories.hpp"
#include "advice/what_if/harms.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/node_groups/node_autoscaler.hpp"

namespace berth::forecast {
namespace {

/// A full account looks at every node, so only as many get one as a person will read.
constexpr std::size_t most_full_accounts = 12;

std::string nearest_misses(const Pod& pod, Cluster& cluster) {
  const Assessment assessment = cluster.assess(pod);
  if (!assessment.refusals.empty()) return one_line(say(assessment.refusals.front().evidence));
  const auto stories = stories_of(assessment);
  if (assessment.decision.outcome != Decision::Outcome::Unschedulable || stories.empty())
    return one_line(assessment.decision.message);
  Lines misses;
  for (const Story& story : std::span(stories).first(std::min<std::size_t>(stories.size(), 3))) {
    const NodeVerdict& nearest = *story.groups.front().front();
    const std::string& name = nearest.node->name;
    const std::string nodes =
        story.node_count() > 1 ? tr("{} and {} like it", name, story.node_count() - 1) : name;
    misses.push_back(one_line(nodes + tr(": ") + say(nearest.failures.front().evidence)));
  }
  append(misses, map_to(cluster.node_autoscaler().objections_to(pod), one_line));
  return join(misses, "\n");
}

/// A forecast leaves a pod the message of its last try.
Value latest_message_of(const Pod& pod, Cluster& cluster) {
  const ReportedCondition scheduled = pod.condition("PodScheduled");
  return scheduled.reason() == "Unschedulable" ? Value(cluster.decide(pod).message)
                                               : scheduled.json()["message"];
}

std::vector<Report::Wait> waits_of(const std::vector<Ptr<Pod>>& pending, Cluster& cluster) {
  std::map<std::string, std::vector<Ptr<Pod>>> by_owner;
  for (const auto& pod : pending)
    by_owner[pod->ns + "/" + (pod->owner ? pod->owner->name : pod->name)].push_back(pod);
  std::vector<Report::Wait> waits;
  for (auto& [owner, pods] : by_owner) {
    std::string why = waits.size() < most_full_accounts
                          ? nearest_misses(*pods.front(), cluster)
                          : one_line(pending_reason(*pods.front(), cluster).why);
    auto messages = map_to(pods, [&](const Ptr<Pod>& pod) { return latest_message_of(*pod, cluster); });
    waits.push_back({std::move(pods), std::move(why), std::move(messages)});
  }
  return waits;
}

std::vector<Moment> under_way_in(const Baseline& baseline) {
  // The pods that were placed first are only counted. What left a node in that time was under way.
  std::vector<Moment> moments = baseline.preparation.moments;
  std::erase_if(moments, [](const Moment& moment) {
    return contains(std::array{"placed", "ready", "pending"}, moment.event);
  });
  append(moments, baseline.under_way());
  return moments;
}

Lines pending_apart_from(const std::vector<Ptr<Pod>>& caused, const ObjectSet& objects) {
  auto stuck = pending_pods(objects);
  const std::set<Ptr<Pod>> known(caused.begin(), caused.end());
  std::erase_if(stuck, [&](const Ptr<Pod>& pod) { return known.contains(pod); });
  return map_to(stuck, &Pod::id);
}

std::optional<Duration> recovery_in(const Outcome& outcome) {
  std::optional<Duration> last;
  for (const ReadyCount& each : outcome.ready_counts) {
    const bool comes_back = each.lowest < each.at_first && each.now >= each.at_first;
    if (comes_back && !each.is_of_a_budget() && each.subject->kind != Kind::DaemonSet)
      last = std::max(last.value_or(0s), each.steps.back().first - outcome.began);
  }
  return last;
}

/// "leaves 3 workloads short", and so on.
Lines clauses_on(const Report& report) {
  const Outcome& outcome = report.outcome;
  const auto is_down = [](const Finding& harm) { return harm.harm == Harm::Down; };
  const auto down = ranges::count_if(report.harms, is_down);
  const std::string workloads = count_of(std::ssize(outcome.shortfalls), "workload");
  Lines clauses;
  if (down > 0) {
    clauses.push_back(tr("leaves {} short ({} with no ready pod)", workloads, down));
  } else if (!outcome.shortfalls.empty()) {
    clauses.push_back(tr("leaves {} short", workloads));
  }
  Lines lost;
  for (const Loss& loss : outcome.losses) {
    if (loss.is_harm()) lost.push_back(loss.name_in_words());
  }
  if (!lost.empty()) clauses.push_back(tr("ends {} for good", join_some(lost, 2)));
  if (!outcome.refusals.empty()) clauses.push_back(tr("runs into a refusal"));
  if (outcome.reading != Verdict::Safe && clauses.empty())
    clauses.push_back(tr("leaves {} Pending", count_of(std::ssize(outcome.pending), "pod")));
  return clauses;
}

}  // namespace

Report::Report(std::string action, const Outcome& of, Run& run, const Baseline& baseline)
    : title(std::move(action)),
      outcome(of),
      harms(harms_of(of, run)),
      outages(outages_in(of)),
      waits(waits_of(of.pending, run.cluster)),
      under_way(under_way_in(baseline)),
      pending_anyway(pending_apart_from(of.pending, run.cluster.objects())),
      recovery(recovery_in(of)),
      nodes_at_first(baseline.start.objects().count(Kind::Node)),
      nodes_in_the_end(run.cluster.objects().count(Kind::Node)) {}

std::string Report::summary() const {
  if (outcome.reading == Verdict::Hangs && outcome.verdict != Verdict::Short) {
    const auto [done, total] = outcome.headway;
    const bool is_midway = total > 1 && done < total;
    return is_midway ? tr("{} hangs, with {} of {} nodes done.", title, done, total) : tr("{} hangs.", title);
  }
  if (const Lines clauses = clauses_on(*this); !clauses.empty())
    return tr("{} {}.", title, join(clauses, tr(", and ")));
  const std::string ending =
      outages.empty() ? tr("leaves no workload short")
                      : tr("leaves no workload short, after {}", count_of(std::ssize(outages), "outage"));
  if (outcome.drained)
    return tr("{} takes {}, and {}.", title, format_duration(*outcome.drained - outcome.began), ending);
  const std::string verdict = tr("{} {}.", title, ending);
  return recovery ? verdict + " " +
                        tr("All are back after {}.",
                           format_duration(std::chrono::ceil<std::chrono::seconds>(*recovery)))
                  : verdict;
}

}  // namespace berth::forecast
