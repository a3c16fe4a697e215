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

}  // namespace

Findings reported_findings(const Answer& answer) {
  Findings findings;
  for (const Value& gap : answer.json["gaps"].items()) {
    if (answer.status != Answer::Status::Unknown || !gap["counts"].boolean()) continue;
    findings.push_back(about_the_answer("unknown",
                                        fmt::format("[{}] {}", gap["reason"].text(), gap["missing"].text()),
                                        gap["settle"].text()));
    findings.back().object = join_some(gap["objects"].texts(), 3);
  }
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
