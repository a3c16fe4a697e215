#include <fmt/core.h>

#include "advice/findings/listing.hpp"
#include "advice/what_if/harms.hpp"
#include "advice/what_if/report.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth::forecast {
namespace {

using Place = Section::Place;

/// More workloads than these that are left short are counted by their causes.
constexpr std::size_t most_listed = 8;

Lines each_on_one_line(const Lines& lines) { return map_to(lines, one_line); }

Findings only(Findings findings, Harm harm) {
  std::erase_if(findings, [&](const Finding& each) { return each.harm != harm; });
  return findings;
}

/// How many have this cause, and the first of them as an example.
std::string cause_entry(const LikeFindings& harms) {
  const Finding& first = *harms.front();
  const std::string example =
      first.details.empty() ? first.message : tr("{}, on {}", first.object, first.details.front());
  return one_line(say_objects(harms) + tr(": ") + first.cause) + "\n  " + one_line(example);
}

Section harm_section(std::string heading, const Findings& harms, std::size_t most_lines) {
  return {Place::Cause, std::move(heading), each_on_one_line(map_to(harms, &Finding::message)), most_lines,
          map_to(like_findings_in(harms), cause_entry)};
}

/// They are named, and not only counted, since nothing is worse.
Section down_section(const Findings& down) {
  const auto named_with_cause = [](const LikeFindings& alike) {
    const Lines objects = map_to(alike, [](const Finding* each) { return each->object; });
    return one_line(join_some(objects, 4) + tr(": ") + alike.front()->cause);
  };
  return {Place::Cause, tr("Left with no ready pod:"), each_on_one_line(map_to(down, &Finding::message)), 4,
          map_to(like_findings_in(down), named_with_cause)};
}

Section pending_section(const std::vector<Report::Wait>& waits) {
  const auto entry = [](const Report::Wait& wait) {
    return one_line(join_some(map_to(wait.pods, &Pod::id), 2)) + "\n" + indented(wait.why, "  ");
  };
  // Where that many are left short, their section has the causes.
  const bool are_many = waits.size() > most_listed;
  return {Place::Cause, tr("Left Pending:"), map_to(waits, entry), 10,
          are_many ? std::optional(Lines()) : std::nullopt};
}

/// The data in an emptyDir is meant to go, so it is only an aside.
Section loss_section(std::vector<Loss> losses) {
  sort_by(losses, [](const Loss& loss) { return !loss.is_harm(); });
  const auto line = [](const Loss& loss) { return one_line(loss.name_in_words() + tr(": ") + loss.why); };
  const bool has_harm = ranges::any_of(losses, &Loss::is_harm);
  return {has_harm ? Place::Cause : Place::Aside, tr("Lost for good:"), map_to(losses, line), 4};
}

Section outage_section(const Report& report) {
  Findings outages = report.outages;
  const auto is_told = [](const Finding& each) {
    return each.harm == Harm::Outage && each.outage == Finding::for_good;
  };
  if (!report.outcome.shortfalls.empty()) std::erase_if(outages, is_told);
  const auto counted = [](const LikeFindings& alike) {
    const std::string& longest = alike.front()->message;
    return one_line(alike.size() == 1 ? longest : tr("{}. The longest: {}", say_objects(alike), longest));
  };
  const bool is_the_worst = report.outcome.reading == Verdict::Safe;
  return {is_the_worst ? Place::Cause : Place::Aside, tr("Outages:"),
          each_on_one_line(map_to(outages, &Finding::message)), 4,
          map_to(like_findings_in(outages), counted)};
}

Section ready_section(const Report& report) {
  Lines lines;
  std::int64_t back = 0;
  for (const ReadyCount& each : report.outcome.ready_counts) {
    if (each.is_of_a_budget()) continue;
    lines.push_back(one_line(tr("{}: {} at first, {} at the lowest, {} in the end", each.subject->title(),
                                each.at_first, each.lowest, each.now)));
    if (each.lowest < each.at_first && each.now >= each.at_first) ++back;
  }
  Lines digest;
  if (report.recovery) {
    digest.push_back(tr("{} lose pods and get them all back, the last after {}", count_of(back, "workload"),
                        format_duration(std::chrono::ceil<std::chrono::seconds>(*report.recovery))));
  }
  return {Place::Aside, tr("Ready pods:"), std::move(lines), 4, std::move(digest)};
}

Section timeline_section(std::string heading, std::span<const Moment> moments, Time began,
                         std::size_t most_lines) {
  Rows rows;
  for (const Moment& moment : moments) {
    if (moment.event != "gone") rows.push_back({format_duration(moment.at - began), one_line(moment.text)});
  }
  return {Place::Aside, std::move(heading), table_lines(rows), most_lines, Lines()};
}

Section peak_section(const Report& report) {
  if (report.outcome.most_nodes == 0) return {Place::Cause};
  return {Place::Cause,
          "",
          {tr("Nodes: {} at first, {} at the most, {} in the end.", report.nodes_at_first,
              report.outcome.most_nodes, report.nodes_in_the_end)}};
}

}  // namespace

std::vector<Section> Report::sections() const {
  const std::string pending_count =
      tr("{}, and `explain` says why", count_of(std::ssize(pending_anyway), "pod"));
  return {peak_section(*this),
          harm_section(tr("What holds it up:"), only(harms, Harm::Hangs), 6),
          harm_section(tr("Refused:"), only(harms, Harm::Refused), 4),
          loss_section(outcome.losses),
          down_section(only(harms, Harm::Down)),
          harm_section(tr("Left short:"), only(harms, Harm::Short), most_listed),
          pending_section(waits),
          outage_section(*this),
          ready_section(*this),
          timeline_section(tr("Timeline:"), outcome.timeline, outcome.began, 20),
          timeline_section(tr("Already under way, with or without it:"), under_way, outcome.began, 6),
          {Place::Aside, tr("Pending with or without it:"), each_on_one_line(pending_anyway), 3,
           Lines{pending_count}}};
}

}  // namespace berth::forecast
