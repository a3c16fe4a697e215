#include "commands/output.hpp"

#include <fmt/core.h>

#include "advice/findings/policy.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "commands/html_report.hpp"
#include "outputs/outputs.hpp"

namespace berth::cli {
namespace {

struct Printing {
  const Answer& answer;
  Detail detail;
  const Loaded* files;
};

struct Format {
  std::string_view name;
  std::string (*write)(const Printing& printing);
};

constexpr auto output_formats = std::to_array<Format>({
    {"text", [](const Printing& each) { return printable(each.answer.text(each.detail)); }},
    {"json", [](const Printing& each) { return to_json(each.answer.json, 2) + "\n"; }},
    {"yaml", [](const Printing& each) { return to_yaml(each.answer.json); }},
    {"markdown", [](const Printing& each) { return outputs::markdown(each.answer, each.detail); }},
    {"sarif", [](const Printing& each) { return outputs::sarif(each.answer); }},
    {"github", [](const Printing& each) { return outputs::github(each.answer); }},
    {"html", [](const Printing& each) { return html_report(each.answer, *each.files); }},
    {"baseline", [](const Printing& each) { return to_yaml(baseline_of(each.answer.findings)); }},
});

}  // namespace

void Output::declare(Flags& flags, const std::vector<std::string>& more) {
  std::vector<std::string> formats{"text", "json", "yaml", "markdown", "sarif", "github"};
  append(formats, more);
  declare_format(flags, formats);
  flags.flag("--verbose", is_verbose, "List all that one screen only counts");
}

void Output::declare_format(Flags& flags, const std::vector<std::string>& formats) {
  flags.choice("-o,--output", format, formats, "The form of the answer");
}

int Output::print(const Answer& answer, const Loaded* files) const {
  const Format& chosen =
      *ranges::find_if(output_formats, [&](const Format& each) { return each.name == format; });
  fmt::print("{}", chosen.write({answer, is_verbose ? Detail::Verbose : Detail::OneScreen, files}));
  return static_cast<int>(answer.status);
}

}  // namespace berth::cli
