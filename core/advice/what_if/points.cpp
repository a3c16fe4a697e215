#include "advice/what_if/points.hpp"

#include "advice/what_if/harms.hpp"
#include "base/lists.hpp"

namespace berth::forecast {

std::vector<Point> points_in(const Cluster& cluster, const Selector& selector) {
  std::vector<Point> points;
  std::map<std::string, std::vector<std::string>> zones;
  for (const auto& node : cluster.objects().list<Node>()) {
    if (!selector.matches(node->labels)) continue;
    points.push_back({node->name, false, {node->name}});
    const std::string& zone = node->labels[node->labels.has(zone_label) ? zone_label : old_zone_label].text();
    if (!zone.empty()) zones[zone].push_back(node->name);
  }
  for (auto& [zone, nodes] : zones) points.push_back({zone, true, std::move(nodes)});
  return points;
}

RunResult RunResult::of(const Outcome& outcome, Run& run) {
  const Gaps& counted = run.touches->finder.counted();
  RunResult result{outcome.verdict, harms_of(outcome, run), {counted.begin(), counted.end()}};
  auto& [gone, missing, outage] = result.damage;
  for (const ReadyCount& ready_count : outcome.ready_counts) {
    if (ready_count.is_below() && !ready_count.is_of_a_budget()) ++gone;
    outage += ready_count.time_below / 1s;
  }
  for (const Shortfall& shortfall : outcome.shortfalls) missing += shortfall.missing;
  gone += ranges::count_if(outcome.losses, &Loss::is_harm);
  return result;
}

Workers::Records RunResult::records() const {
  const auto [gone, missing, outage] = damage;
  Workers::Records all{Value{
      {"verdict", static_cast<int>(verdict)}, {"gone", gone}, {"missing", missing}, {"outage", outage}}};
  append(all, map_to(harms, &Finding::json));
  append(all, map_to(gaps, &Gap::object));
  return all;
}

RunResult RunResult::from_records(const Workers::Records& records) {
  const Value& head = records.front();
  RunResult result{.verdict = static_cast<Verdict>(head["verdict"].integer()),
                   .damage = {head["gone"].integer(), head["missing"].integer(), head["outage"].integer()}};
  for (const Value& record : std::span(records).subspan(1)) {
    if (Gap::is_object(record)) {
      result.gaps.push_back(Gap::from_object(record));
    } else {
      result.harms.push_back(Finding::from_json(record));
    }
  }
  return result;
}

void RunResult::count_gaps_in(gaps::Finder& finder) const {
  for (const Gap& gap : gaps) {
    if (verdict == Verdict::Unknown || gap.could_harm()) finder.count(gap);
  }
}

RunResult failure_at(const Point& point, const Baseline& baseline) {
  Run run(baseline.start, baseline.new_finder());
  failure_of(point.nodes, point.is_zone).perform(run);
  const Outcome outcome = conclude(run, baseline);
  return RunResult::of(outcome, run);
}

std::vector<RunResult> run_at_each(std::span<const Point> points, const Workers& workers,
                                   const std::function<RunResult(const Point&)>& run_at) {
  // The zones take longest, so they start first.
  const auto from_the_end = [&](std::size_t index) {
    return run_at(points[points.size() - 1 - index]).records();
  };
  auto records = workers.run(points.size(), from_the_end);
  std::vector<RunResult> results;
  for (const Point& point : points) {
    results.push_back(RunResult::from_records(records.back()));
    records.pop_back();
    for (Finding& harm : results.back().harms)
      (point.is_zone ? harm.zones : harm.nodes).push_back(point.name);
  }
  return results;
}

Findings harms_across(std::span<const RunResult> results) {
  Findings merged;
  std::map<std::pair<std::string, std::string>, std::size_t> places;
  for (const RunResult& result : results) {
    for (const Finding& harm : result.harms) {
      const auto [place, is_new] = places.try_emplace({harm.rule, harm.object}, merged.size());
      if (is_new) {
        merged.push_back(harm);
        continue;
      }
      Finding& known = merged[place->second];
      if (!harm.nodes.empty() && !contains(known.nodes, harm.nodes.front())) append(known.nodes, harm.nodes);
      if (!harm.zones.empty() && !contains(known.zones, harm.zones.front())) append(known.zones, harm.zones);
      if (std::tie(harm.outage, harm.missing) > std::tie(known.outage, known.missing)) {
        known.message = harm.message;
        known.cause = harm.cause;
        known.details = harm.details;
      }
      known.outage = std::max(known.outage, harm.outage);
      known.missing = std::max(known.missing, harm.missing);
      known.is_in_doubt = known.is_in_doubt && harm.is_in_doubt;
    }
  }
  sort_worst_first(merged);
  return merged;
}

}  // namespace berth::forecast
