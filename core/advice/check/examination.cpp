#include "advice/check/examination.hpp"

#include "advice/find_pod.hpp"
#include "advice/fixes/fixes.hpp"
#include "advice/stopped_cluster.hpp"
#include "advice/what_if/harms.hpp"
#include "advice/what_if/trial.hpp"
#include "api/autoscaler.hpp"
#include "base/command_text.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth::forecast {
namespace {

using Area = Finding::Area;

/// The search for a fix copies the scheduler, so only the first workload of the largest causes gets one.
constexpr std::size_t most_causes_with_a_fix = 6;

Finding pending_finding(const PendingWorkload& workload, const ObjectSet& objects) {
  const auto count = std::ssize(workload.pods);
  return {
      .rule = "pending",
      .severity = Severity::Error,
      .area = Area::Pending,
      .harm = Finding::Harm::Short,
      .object = workload.subject,
      .message = tr("{} has {} Pending: {}", workload.subject, count_of(count, "pod"), workload.reason.why),
      .cause = workload.reason.cause,
      .missing = count,
      .suspects = suspects_for(*workload.pods.front(), workload.reason, objects)};
}

void offer_a_fix(Finding& finding, const Pod& pod, Cluster& cluster) {
  const auto fixes = smallest_fixes(pod, cluster.assess(pod), cluster);
  if (fixes.empty()) return;
  finding.mend = tr("This places it (it was tried): {}", fixes.front().description);
  finding.command = fixes.front().command;
}

/// The pods that stay Pending, and those that the API server refuses.
Findings faults_if_left_alone(const Baseline& baseline, gaps::Finder& finder) {
  Cluster cluster = baseline.left_alone();
  // The cluster's own scheduler may have turned down a pod that Berth has placed.
  for (const auto& pod : baseline.preparation.placed)
    finder.touch(gaps::Touch::Placed, *pod, baseline.start.store());
  Findings faults;
  const auto causes = pending_causes(pending_pods(cluster.objects()), cluster);
  for (std::size_t at = 0; at < causes.size(); ++at) {
    for (const PendingWorkload& workload : causes[at].workloads) {
      const Pod& pod = *workload.pods.front();
      finder.touch(gaps::Touch::TurnedDown, pod, cluster.store());
      finder.touch(gaps::Touch::LeftPending, pod, cluster.store());
      Finding& fault = faults.emplace_back(pending_finding(workload, cluster.objects()));
      fault.is_in_doubt = finder.could_help(workload.subject);
      if (at < most_causes_with_a_fix && &workload == &causes[at].workloads.front())
        offer_a_fix(fault, pod, cluster);
    }
  }
  for (const auto& [key, refusal] : cluster.world().refusals) {
    const ObjectPtr refused = cluster.world().find(key);
    const auto above = refused ? workload_of(*refused, cluster.objects()) : nullptr;
    const std::string title = above ? above->title() : title_of_refused(key, cluster.world());
    if (title.empty()) continue;
    faults.push_back({.rule = "refused",
                      .severity = Severity::Error,
                      .area = Area::Pending,
                      .harm = Finding::Harm::Refused,
                      .object = title,
                      .message = say_refused_pods(title, refusal.cause),
                      .cause = tr("new pods are refused")});
  }
  return faults;
}

RunResult worst_result(const Action& action, const Baseline& baseline, const Policy& policy) {
  RunResult worst;
  worst_of_seeds(action, baseline, {.policy = policy},
                 [&](Trial& trial) { worst = RunResult::of(trial.outcome, trial.run); });
  return worst;
}

/// "zone a", or "any of n1, n2, n3 and 4 more".
std::string say_points(const Finding& harm) {
  Lines points = harm.nodes;
  for (const std::string& zone : harm.zones) points.push_back(tr("zone {}", zone));
  return points.size() == 1 ? points.front() : tr("any of {}", join_some(points, 3));
}

void word_as_drain(Finding& harm) {
  const bool is_fatal = harm.severity == Severity::Error;
  harm.message = is_fatal ? tr("{} cannot be drained: {}", join_some(harm.nodes, 3), harm.message)
                          : tr("If {} is drained, {}", say_points(harm), harm.message);
  if (is_fatal)
    harm.mend = tr("`{}` has the ways out.", command_text({"what-if", "drain", harm.nodes.front()}));
}

void word_as_failure(Finding& harm) {
  if (harm.harm == Finding::Harm::Outage) {
    harm.message = tr("A single point of failure: if {} fails, {}", say_points(harm), harm.message);
    harm.mend = tr("Run more than one replica, and spread them over nodes and zones.");
    return;
  }
  harm.message = tr("If {} fails, {}", say_points(harm), harm.message);
}

void word_as_peak(Finding& harm) { harm.message = tr("At the autoscalers' maximum, {}", harm.message); }

void suspect_the_maximum(Finding& harm, const ObjectSet& objects) {
  const ObjectPtr workload = object_titled(harm.object, objects);
  const auto autoscaler = workload ? autoscaler_of(*workload, objects) : std::nullopt;
  if (!autoscaler) return;
  const bool is_of_keda = autoscaler->object->kind == Kind::ScaledObject;
  harm.suspects.insert(harm.suspects.begin(), {autoscaler->object->title(),
                                               is_of_keda ? "spec.maxReplicaCount" : "spec.maxReplicas"});
}

/// To lose the only zone is to lose everything, which one finding can say.
std::optional<Finding> drop_lone_zone(std::vector<Point>& points, std::int64_t nodes) {
  if (points.empty() || !points.back().is_zone || std::ssize(points.back().nodes) < nodes)
    return std::nullopt;
  const std::string zone = points.back().name;
  points.pop_back();
  return Finding{.rule = "single-zone",
                 .severity = Severity::Warning,
                 .area = Area::Failure,
                 .harm = Finding::Harm::Outage,
                 .object = "the cluster",
                 .message = tr("zone {} is a single point of failure: every node is in it", zone),
                 .zones = {zone},
                 .outage = Finding::for_good};
}

/// Reports the progress of one stage as a part of all.
Workers for_stage(const Workers& workers, std::size_t done_before, std::size_t total) {
  return {workers.map,
          [=](std::size_t done, std::size_t /*of_stage*/) { workers.progress(done_before + done, total); }};
}

/// Takes in the harms and the gaps of one area's runs. `reword` makes a harm say what brought it about.
void add_results(Examination& examination, Area area, std::span<const RunResult> results,
                 void (*reword)(Finding&)) {
  for (Finding& harm : harms_across(results)) {
    file_under(area, harm);
    reword(harm);
    examination.findings.push_back(std::move(harm));
  }
  for (const RunResult& result : results) result.count_gaps_in(examination.finder);
}

/// `results` has one for each of `points`.
PointNames where_it_ends_badly(std::span<const Point> points, std::span<const RunResult> results) {
  PointNames bad;
  for (std::size_t at = 0; at < points.size(); ++at) {
    if (results[at].verdict >= Verdict::Short) bad.add(points[at]);
  }
  return bad;
}

void try_drains_and_failures(Examination& examination, const Baseline& baseline, const Policy& policy,
                             const Workers& workers) {
  const std::int64_t node_count = baseline.start.objects().count(Kind::Node);
  std::vector<Point> points = points_in(baseline.start, Selector());
  if (auto lone = drop_lone_zone(points, node_count)) examination.findings.push_back(std::move(*lone));
  const auto nodes = std::span(points).first(node_count);
  const std::size_t total = nodes.size() + points.size();

  const auto drain = [&](const Point& node) { return worst_result(drain_of(node.nodes), baseline, policy); };
  const auto fail = [&](const Point& point) { return failure_at(point, baseline); };
  const auto drains = run_at_each(nodes, for_stage(workers, 0, total), drain);
  const auto failures = run_at_each(points, for_stage(workers, nodes.size(), total), fail);
  add_results(examination, Area::Drain, drains, word_as_drain);
  add_results(examination, Area::Failure, failures, word_as_failure);
  examination.undrainable = where_it_ends_badly(nodes, drains);
  examination.unrecoverable = where_it_ends_badly(points, failures);
}

void try_peak(Examination& examination, const Baseline& baseline, const Policy& policy) {
  RunResult peak = worst_result({"", [](Run& run) { scale_to_peak(run.cluster); }}, baseline, policy);
  for (Finding& harm : peak.harms) suspect_the_maximum(harm, baseline.start.objects());
  add_results(examination, Area::Peak, {&peak, 1}, word_as_peak);
}

}  // namespace

void PointNames::add(const Point& point) {
  std::set<std::string>& names = point.is_zone ? zones : nodes;
  names.insert(point.name);
}

Lines PointNames::titles() const {
  Lines all;
  for (const std::string& node : nodes) all.push_back("node " + node);
  for (const std::string& zone : zones) all.push_back("zone " + zone);
  return all;
}

void file_under(Finding::Area area, Finding& harm) {
  // In the order of `Area`. No harm is filed under lint.
  constexpr std::array prefixes{"", "rollout-", "", "drain-", "failure-", "peak-"};
  harm.area = area;
  harm.rule =
      harm.shows(symptoms::single_point) ? "single-point" : prefixes[static_cast<int>(area)] + harm.rule;
}

Examination examine(const Baseline& baseline, const Policy& policy, const Workers& workers) {
  Examination examination{baseline.new_finder(), std::ssize(pending_pods(baseline.left_alone().objects()))};
  if (baseline.start.objects().count(Kind::Node) == 0) return examination;
  examination.findings = faults_if_left_alone(baseline, examination.finder);
  try_drains_and_failures(examination, baseline, policy, workers);
  try_peak(examination, baseline, policy);
  return examination;
}

}  // namespace berth::forecast
