#include <fmt/core.h>

#include "advice/findings/listing.hpp"
#include "base/text.hpp"
#include "outputs/outputs.hpp"

namespace berth::outputs {
namespace {

/// GitHub takes 65,536 characters in a comment.
constexpr std::size_t most_table_rows = 20;

/// More backticks than `text` has in a row, and at least `least`.
std::string fence_for(std::string_view text, std::size_t least) {
  std::string fence(least, '`');
  while (text.find(fence) != std::string_view::npos) fence += '`';
  return fence;
}

/// Within a code span nothing is a link, a mention or HTML. A table is split at its bars before spans are
/// looked for, and renderers differ on escaped ones, so a bar becomes a broken bar.
std::string code_cell(const std::string& text) {
  if (text.empty()) return "";
  const std::string inner = join(split(one_line(text), "|"), "\u00a6");
  const std::string fence = fence_for(inner, 1);
  const std::string_view padding = fence.size() > 1 ? " " : "";
  return fmt::format("{0}{1}{2}{1}{0}", fence, padding, inner);
}

std::string findings_table(Findings findings) {
  std::erase_if(findings, [](const Finding& each) { return each.is_accepted(); });
  if (findings.empty()) return "";
  sort_worst_first(findings);
  std::string table = "\n| Severity | Rule | Object | Where |\n|---|---|---|---|\n";
  for (const Finding& each : std::span(findings).first(std::min(findings.size(), most_table_rows))) {
    const std::string place =
        is_in_a_file(each) ? fmt::format("{}:{}", each.source.file, each.source.line) : "";
    table += fmt::format("| {} | {} | {} | {} |\n", name_of(each.severity), code_cell(each.rule),
                         code_cell(each.object), code_cell(place));
  }
  if (findings.size() > most_table_rows)
    table += fmt::format("\nand {} more\n", findings.size() - most_table_rows);
  return table;
}

}  // namespace

std::string markdown(const Answer& answer, Detail detail) {
  std::string_view verdict = answer.status == Answer::Status::Yes ? "passes" : "fails";
  if (answer.status == Answer::Status::Unknown) verdict = "unknown";
  const std::string counts = count_by_severity(answer.findings);
  const std::string text = printable(answer.text(detail));
  const std::string fence = fence_for(text, 3);
  return fmt::format("### Berth: {}{}\n{}\n{}text\n{}{}\n", verdict,
                     counts.empty() ? "" : " (" + counts + ")", findings_table(answer.findings), fence, text,
                     fence);
}

}  // namespace berth::outputs
