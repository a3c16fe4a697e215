#include "advice/findings/listing.hpp"

#include <fmt/core.h>

#include "advice/findings/fields.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth {
namespace {

std::string say_place(const Finding& finding) {
  return finding.source.file.empty() ? "" : fmt::format("{}:{}: ", finding.source.file, finding.source.line);
}

std::string say_severity(Severity severity) {
  constexpr std::array names{marked("note"), marked("warning"), marked("error")};
  return std::string(translated(names[static_cast<int>(severity)]));
}

/// Each of `lines` that is not empty, below `title`.
std::string finding_entry(const std::string& title, Lines lines, const std::string& command) {
  std::erase(lines, "");
  std::string entry = one_line(title);
  for (const std::string& line : lines) entry += "\n  " + one_line(line);
  return command.empty() ? entry : entry + "\n" + indented(command, "      ");
}

std::string in_full(const Finding& finding) {
  // The path is that of the field at the place, which may be in another object.
  const bool has_own_path = !finding.path.empty() && finding.suspects.front().object == finding.object;
  const std::string title = tr("{}{}: {}{} [{}]", say_place(finding), say_severity(finding.severity),
                               finding.object, has_own_path ? ": " + finding.path : "", finding.rule);
  Lines lines{finding.message};
  append(lines, finding.details);
  lines.push_back(finding.mend);
  return finding_entry(title, std::move(lines), finding.command);
}

/// The count, and the worst of them as an example.
std::string in_short(const LikeFindings& findings) {
  const Finding& worst = *findings.front();
  const std::string title = tr("{}: {}{} [{}]", say_severity(worst.severity), say_objects(findings),
                               worst.cause.empty() ? "" : tr(": {}", worst.cause), worst.rule);
  const bool names_its_object = worst.area != Finding::Area::Lint || findings.size() == 1;
  const std::string example =
      say_place(worst) + (names_its_object ? "" : worst.object + tr(": ")) + worst.message;
  return finding_entry(title, {example}, "");
}

Section accepted_among(const Findings& findings) {
  Lines lines;
  for (const Finding& each : findings) {
    if (each.is_accepted())
      lines.push_back(one_line(fmt::format("{} [{}]: {}", each.object, each.rule, each.accepted_because)));
  }
  const std::string count = count_of(std::ssize(lines), "finding");
  return {Section::Place::Aside, tr("Accepted:"), std::move(lines), 3, Lines{count}};
}

}  // namespace

std::vector<LikeFindings> like_findings_in(const Findings& findings) {
  std::vector<LikeFindings> groups;
  for (const Finding& finding : findings) {
    if (finding.is_accepted()) continue;
    const auto is_alike = [&](const LikeFindings& group) {
      const Finding& first = *group.front();
      return first.rule == finding.rule && first.severity == finding.severity && first.cause == finding.cause;
    };
    const auto known = ranges::find_if(groups, is_alike);
    if (known == groups.end()) {
      groups.push_back({&finding});
    } else {
      known->push_back(&finding);
    }
  }
  return groups;
}

std::string say_objects(const LikeFindings& findings) {
  const std::string& first = findings.front()->object;
  if (findings.size() == 1) return first;
  if (is_title_of(Kind::PodDisruptionBudget, first)) return count_of(std::ssize(findings), "budget");
  const bool are_workloads = findings.front()->harm != Finding::Harm::Lost;
  return are_workloads ? count_of(std::ssize(findings), "workload")
                       : count_of(std::ssize(findings), "object");
}

std::string count_by_severity(const Findings& findings) {
  const auto count = [&](Severity severity) {
    return ranges::count_if(
        findings, [&](const Finding& each) { return each.severity == severity && !each.is_accepted(); });
  };
  Lines counts;
  if (const auto errors = count(Severity::Error)) counts.push_back(count_of(errors, "error"));
  if (const auto warnings = count(Severity::Warning)) counts.push_back(count_of(warnings, "warning"));
  if (const auto notes = count(Severity::Note)) counts.push_back(count_of(notes, "note"));
  return join_list(counts);
}

Answer answer_with(Answer::Status status, const std::string& summary, Findings findings) {
  constexpr std::size_t most_lines = 30;
  Lines entries;
  Value json{{"summary", summary}, {"findings", Value::array()}, {"accepted", Value::array()}};
  for (const Finding& finding : findings) {
    json.edit(finding.is_accepted() ? "accepted" : "findings").push(finding.json());
    if (!finding.is_accepted()) entries.push_back((entries.empty() ? "" : "\n") + in_full(finding));
  }
  Findings ranked = findings;
  sort_worst_first(ranked);
  const Section listed{Section::Place::Cause, "", std::move(entries), most_lines,
                       map_to(like_findings_in(ranked), in_short)};
  return {status, summary, {listed, accepted_among(findings)}, std::move(json), std::move(findings)};
}

}  // namespace berth
