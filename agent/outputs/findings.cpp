#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "outputs/outputs.hpp"

namespace berth::outputs {
namespace {

Finding about_the_answer(std::string rule, std::string message, std::string mend = "") {
  return {.rule = std::move(rule),
          .severity = Severity::Error,
          .area = Finding::Area::Action,
          .harm = Finding::Harm::None,
          .message = std::move(message),
          .mend = std::move(mend)};
}

Finding finding_from(const Gap& gap) {
  Finding finding =
      about_the_answer("unknown", fmt::format("[{}] {}", name_of(gap.reason), gap.missing), gap.settle);
  finding.object = join_some(Lines(gap.objects.begin(), gap.objects.end()), 3);
  return finding;
}

}  // namespace

Findings reported_findings(const Answer& answer) {
  Findings findings;
  if (answer.status == Answer::Status::Unknown) findings = map_to(answer.counted_gaps, finding_from);
  append(findings, answer.findings);
  if (answer.status != Answer::Status::Yes && ranges::all_of(findings, &Finding::is_accepted))
    findings.push_back(about_the_answer("verdict", answer.headline));
  return findings;
}

std::string whole_message(const Finding& finding) {
  const bool names_its_object =
      finding.object.empty() || finding.message.find(finding.object) != std::string::npos;
  Lines lines{names_its_object ? finding.message : finding.object + ": " + finding.message};
  append(lines, finding.details);
  if (!finding.mend.empty()) lines.push_back(finding.mend);
  return join(map_to(lines, one_line), "\n");
}

bool is_in_a_file(const Finding& finding) {
  const std::string& name = finding.source.file;
  return !name.empty() && !(name.starts_with('<') && name.ends_with('>'));
}

}  // namespace berth::outputs
