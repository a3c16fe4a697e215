#include "commands/output.hpp"

#include <fmt/core.h>

#include <cstring>
#include <fstream>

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

std::string in_format(std::string_view name, const Printing& printing) {
  return ranges::find_if(output_formats, [&](const Format& each) { return each.name == name; })
      ->write(printing);
}

void save(const std::string& path, const std::string& text) {
  std::ofstream file(path);
  file << text;
  file.close();
  if (!file) throw Error(fmt::format("{}: {}", one_line(path), std::strerror(errno)));
}

}  // namespace

void Output::declare(Flags& flags, const std::vector<std::string>& more) {
  std::vector<std::string> formats{"text", "json", "yaml", "markdown", "sarif", "github"};
  append(formats, more);
  declare_format(flags, formats);
  flags.texts("--write", writes, "Also write the answer to a file, as FORMAT=FILE. Repeat it for more");
  flags.flag("--verbose", is_verbose, "List all that one screen only counts");
}

void Output::declare_format(Flags& flags, const std::vector<std::string>& formats) {
  offered_formats = formats;
  flags.choice("-o,--output", format, formats, "The form of the answer");
}

void Output::check_usage() const {
  for (const std::string& word : writes) {
    const std::size_t sign = word.find('=');
    if (sign == std::string::npos || sign + 1 == word.size() ||
        !contains(offered_formats, word.substr(0, sign)))
      throw UsageError{"--write takes a format of -o and a file, as in markdown=FILE or sarif=FILE"};
  }
}

int Output::print(const Answer& answer, const Loaded* files) const {
  const Printing printing{answer, is_verbose ? Detail::Verbose : Detail::OneScreen, files};
  fmt::print("{}", in_format(format, printing));
  for (const std::string& word : writes) {
    const std::size_t sign = word.find('=');
    save(word.substr(sign + 1), in_format(word.substr(0, sign), printing));
  }
  return static_cast<int>(answer.status);
}

}  // namespace berth::cli
