#include <fmt/core.h>

#include <filesystem>

#include "base/text.hpp"
#include "outputs/outputs.hpp"

namespace berth::outputs {
namespace {

/// The runner decodes these. A property has two more characters that would end it.
std::string percent_escaped(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char letter : text) {
    const bool is_special = special.find(letter) != std::string_view::npos;
    escaped += is_special ? fmt::format("%{:02X}", static_cast<int>(letter)) : std::string(1, letter);
  }
  return escaped;
}

std::string as_data(std::string_view text) { return percent_escaped(text, "%\r\n"); }
std::string as_property(std::string_view text) { return percent_escaped(one_line(text), "%:,"); }

std::string annotation_of(const Finding& finding) {
  const std::string_view level = finding.severity == Severity::Note ? "notice" : name_of(finding.severity);
  const std::string file = std::filesystem::path(finding.source.file).lexically_normal();
  const std::string place =
      is_in_a_file(finding) ? fmt::format("file={},line={},", as_property(file), finding.source.line) : "";
  return fmt::format("::{} {}title={}::{}\n", level, place, as_property("Berth " + finding.rule),
                     as_data(whole_message(finding)));
}

}  // namespace

std::string github(const Answer& answer) {
  std::string text;
  for (const Finding& finding : reported_findings(answer)) {
    if (!finding.is_accepted()) text += annotation_of(finding);
  }
  // Even this is a command, since the runner also obeys some that come in the middle of a plain line.
  return text + fmt::format("::notice title=Berth::{}\n", as_data(one_line(answer.headline)));
}

}  // namespace berth::outputs
