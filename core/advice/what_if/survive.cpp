#include <fmt/core.h>

#include "advice/findings/listing.hpp"
#include "advice/what_if/harms.hpp"
#include "advice/what_if/points.hpp"
#include "advice/what_if/ways_out/search.hpp"
#include "api/selector_syntax.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth::forecast {
namespace {

/// A node or a zone whose loss does harm.
struct WeakPoint {
  const Point* point;
  const RunResult* result;
  /// The worst first.
  Lines harms;
};

std::vector<WeakPoint> weak_points_among(std::span<const Point> points, std::span<const RunResult> results) {
  std::vector<WeakPoint> weak;
  for (std::size_t at = 0; at < points.size(); ++at) {
    const RunResult& result = results[at];
    Lines harms = map_to(result.harms, &Finding::message);
    if (result.verdict == Verdict::Unknown) {
      for (const Gap& gap : result.gaps)
        harms.push_back(tr("unknown [{}]: {}", name_of(gap.reason), gap.missing));
    }
    if (!harms.empty()) weak.push_back({&points[at], &result, std::move(harms)});
  }
  sort_with(weak, [](const WeakPoint& left, const WeakPoint& right) {
    return left.result->damage > right.result->damage;
  });
  return weak;
}

/// "4 down for good, 52 short, 12 outages".
std::string count_harms(const WeakPoint& weak) {
  if (weak.harms.size() == 1 || weak.result->verdict == Verdict::Unknown) return weak.harms.back();
  std::map<Harm, std::int64_t> counts;
  for (const Finding& each : weak.result->harms)
    ++counts[each.harm == Harm::BelowBudget ? Harm::Outage : each.harm];
  Lines parts;
  for (const auto& [harm, count] : counts) {
    if (harm == Harm::Lost) parts.push_back(tr("{} lost", count_of(count, "object")));
    if (harm == Harm::Down) parts.push_back(tr("{} with no ready pod for good", count_of(count, "workload")));
    if (harm == Harm::Short) parts.push_back(tr("{} short", count_of(count, "workload")));
    if (harm == Harm::Hangs) parts.push_back(count_of(count, "hang"));
    if (harm == Harm::Refused) parts.push_back(count_of(count, "refusal"));
    if (harm == Harm::Outage) parts.push_back(count_of(count, "outage"));
  }
  return join_list(parts);
}

Section ranking_section(std::span<const WeakPoint> weak) {
  if (weak.empty()) return {Section::Place::Cause};
  Rows rows{{tr("IF THIS FAILS"), tr("THEN")}};
  Rows counted = rows;
  for (const WeakPoint& each : weak) {
    std::string title = each.point->name_in_words();
    counted.push_back({title, count_harms(each)});
    for (const std::string& harm : each.harms) rows.push_back({std::exchange(title, ""), harm});
  }
  return {Section::Place::Cause, "", table_lines(rows), 12, table_lines(counted)};
}

/// Where there are so many harms that the ranking only counts them.
Section causes_section(Findings harms) {
  std::erase_if(harms, [](const Finding& each) { return each.severity != Severity::Error; });
  if (harms.size() < 2) return {Section::Place::Cause};
  const auto line = [](const LikeFindings& alike) {
    const Finding& first = *alike.front();
    const std::string objects = say_objects(alike);
    const bool is_down = first.harm == Harm::Down;
    return one_line((is_down ? tr("{}, with no ready pod", objects) : objects) + tr(": ") + first.cause);
  };
  return {Section::Place::Cause, tr("Why it does not recover:"), map_to(like_findings_in(harms), line), 8};
}

std::string say_recovery(std::int64_t lasting, std::int64_t doubtful) {
  if (lasting > 0) return tr("The cluster never recovers from {}.", lasting);
  return doubtful > 0 ? tr("Whether the cluster recovers from {} is unknown.", doubtful)
                      : tr("The cluster recovers from each.");
}

Value point_json(const WeakPoint& weak) {
  return {{"name", weak.point->title()},
          {"nodes", Value::array_of(weak.point->nodes)},
          {"verdict", name_of(weak.result->verdict)},
          {"summary", count_harms(weak)},
          {"harms", Value::array_of(weak.harms)}};
}

Mends ways_out_of(const Point& worst, const Baseline& baseline, const WhatIf& question) {
  const auto failure_on = [&](const Cluster& cluster) {
    const auto all = points_in(cluster, parse_selector(question.selector));
    const auto same =
        ranges::find_if(all, [&](const Point& point) { return point.title() == worst.title(); });
    return failure_of(same == all.end() ? worst.nodes : same->nodes, worst.is_zone);
  };
  return ways_out({failure_on, [&] { return baseline.start; }, question.workers}, baseline,
                  baseline.start.options().seed);
}

}  // namespace

Answer survive(const Baseline& baseline, const WhatIf& question) {
  if (question.words.size() > 1)
    throw Misworded("survive takes no arguments. To fail certain nodes, use fail");
  const std::vector<Point> points = points_in(baseline.start, parse_selector(question.selector));
  if (points.empty()) throw Error("there is no node to fail");
  const auto results =
      run_at_each(points, question.workers, [&](const Point& point) { return failure_at(point, baseline); });
  const std::vector<WeakPoint> weak = weak_points_among(points, results);

  const auto is_lasting = [](const WeakPoint& each) { return each.result->verdict >= Verdict::Short; };
  const auto lasting = ranges::count_if(weak, is_lasting);
  const auto doubtful =
      ranges::count_if(weak, [](const WeakPoint& each) { return each.result->verdict == Verdict::Unknown; });
  Verdict verdict = doubtful > 0 ? Verdict::Unknown : Verdict::Safe;
  if (lasting > 0) verdict = Verdict::Short;
  const std::string summary =
      weak.empty()
          ? tr("The cluster survives the loss of any one node or zone: {} were tried.", points.size())
          : tr_plural(std::ssize(weak), "{} of {} nodes and zones is a single point of failure. {}",
                      "{} of {} nodes and zones are each a single point of failure. {}", weak.size(),
                      points.size(), say_recovery(lasting, doubtful));
  const Findings harms = harms_across(results);
  Answer answer{status_of(verdict),
                summary,
                {ranking_section(weak), causes_section(harms)},
                {{"verdict", name_of(verdict)},
                 {"summary", summary},
                 {"tried", points.size()},
                 {"points", Value::array(map_to(weak, point_json))}},
                harms};
  hold_to_policy(answer, question.review, baseline.start.objects());
  gaps::Finder finder = baseline.new_finder();
  for (const RunResult& result : results) result.count_gaps_in(finder);
  answer.add_gaps(tr("Berth cannot tell whether the cluster recovers from {} of {} nodes and zones.",
                     doubtful, points.size()),
                  finder.counted(), finder.uncounted());
  if (const auto worst = ranges::find_if(weak, is_lasting); worst != weak.end())
    add_ways_out(answer, ways_out_of(*worst->point, baseline, question), worst->point->name_in_words());
  return answer;
}

}  // namespace berth::forecast
