#include "shell/scenario.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/parsing/reader.hpp"
#include "base/text.hpp"
#include "shell/language/syntax.hpp"
#include "shell/language/words.hpp"

namespace berth {
namespace {

using shell::take;
using shell::take_line;

constexpr std::string_view prompt = "$ ";

std::string_view trim_end(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t\n") + 1);
}

bool is_remark(std::string_view line) { return trim(line).empty() || line.starts_with('#'); }

/// Whether a line of output, once its backslashes are gone, would read as a command or a comment.
bool looks_special(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of('\\'), line.size()));
  return line.starts_with(prompt) || line.starts_with('#');
}

void check_version(std::string_view text) {
  std::string_view line = trim(take_line(text));
  if (line == scenario_version_line || !take(line, "# berth scenario ") || !parse_integer(line)) return;
  throw Error(
      Problem{.cause = fmt::format("this scenario is in format {}, and this Berth reads format 1", line),
              .mend = "Open it with a newer Berth.",
              .line = 1});
}

class Reader {
 public:
  explicit Reader(std::string_view text) : text_(text) {}

  Scenario read() && {
    while (!text_.empty()) {
      if (take(text_, prompt)) {
        read_command();
      } else {
        read_line(take_line(text_));
      }
    }
    scenario_.closing = std::move(remarks_);
    return std::move(scenario_);
  }

 private:
  void read_command() {
    const std::string_view start = text_;
    if (const shell::Statement statement = shell::take_statement(text_); statement.unfinished) {
      throw Error(Problem{.cause = statement.error, .line = line_});
    }
    const std::string_view command = start.substr(0, start.size() - text_.size());
    scenario_.steps.push_back({std::exchange(remarks_, ""), std::string(trim_end(command)), "", line_});
    line_ += static_cast<int>(std::count(command.begin(), command.end(), '\n'));
  }

  /// Comments and blank lines turn out to be output if more output follows them.
  void read_line(std::string_view line) {
    if (is_remark(line)) {
      remarks_.append(line) += '\n';
      if (scenario_.steps.empty() && take(line, kubernetes_remark))
        scenario_.version = KubernetesVersion::reported_as(trim(line));
    } else if (scenario_.steps.empty()) {
      throw Error(Problem{.cause = "this is neither a command nor a comment",
                          .mend = R"(A command starts with "$ ", and a comment with "#".)",
                          .line = line_});
    } else {
      if (looks_special(line)) take(line, "\\");
      scenario_.steps.back().output += fmt::format("{}{}\n", std::exchange(remarks_, ""), line);
    }
    ++line_;
  }

  std::string_view text_;
  Scenario scenario_;
  std::string remarks_;
  int line_ = 1;
};

std::vector<std::string> lines_of(std::string_view output) {
  const std::size_t end = trim_end(output).size();
  if (end == 0) return {};
  return split(output.substr(0, output.find('\n', end)), "\n");
}

/// The lines between those that both start and end with, and a little of those.
std::string difference(std::string_view expected, std::string_view actual) {
  constexpr std::ptrdiff_t context = 2;
  const auto trimmed = [](const std::string& line) { return std::string(trim_end(line)); };
  const auto before = map_to(lines_of(expected), trimmed);
  const auto after = map_to(lines_of(actual), trimmed);
  if (before == after) return "";
  const auto [old_start, new_start] = std::mismatch(before.begin(), before.end(), after.begin(), after.end());
  const auto [old_end, new_end] = std::mismatch(before.rbegin(), std::reverse_iterator(old_start),
                                                after.rbegin(), std::reverse_iterator(new_start));
  std::string text;
  const auto show = [&](char mark, auto line, auto end) {
    for (; line != end; ++line) text += fmt::format("{} {}\n", mark, *line);
  };
  show(' ', old_start - std::min(old_start - before.begin(), context), old_start);
  show('-', old_start, old_end.base());
  show('+', new_start, new_end.base());
  show(' ', old_end.base(), old_end.base() + std::min(old_end - before.rbegin(), context));
  return text;
}

}  // namespace

bool is_scenario(std::string_view text) {
  if (text.starts_with("# berth scenario")) return true;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (!is_remark(trim(line))) return line.starts_with(prompt);
  }
  return false;
}

Scenario parse_scenario(std::string_view text) {
  std::string converted;
  text = as_utf8(text, converted);
  check_version(text);
  return Reader(join(split(text, "\r\n"), "\n")).read();
}

std::string print_scenario(const Scenario& scenario) {
  std::string text;
  for (const Scenario::Step& step : scenario.steps) {
    text += fmt::format("{}{}{}\n", step.remarks, prompt, step.command);
    for (const std::string& line : lines_of(step.output)) {
      text += fmt::format("{}{}\n", looks_special(line) ? "\\" : "", line);
    }
  }
  return text + scenario.closing;
}

Scenario play(Scenario scenario, Shell& shell) {
  if (!scenario.version) shell.pin_version();
  for (Scenario::Step& step : scenario.steps) {
    step.output = printable(join(map_to(shell.run(step.command), &Exchange::output), ""));
  }
  return scenario;
}

std::string differences(const Scenario& expected, const Scenario& actual, std::string_view file_name) {
  std::vector<std::string> found;
  for (std::size_t at = 0; at < std::min(expected.steps.size(), actual.steps.size()); ++at) {
    const Scenario::Step& step = expected.steps[at];
    const std::string lines = difference(step.output, actual.steps[at].output);
    if (lines.empty()) continue;
    found.push_back(
        fmt::format("{}:{}: {}{}\n{}", file_name, step.line, prompt, split(step.command, "\n")[0], lines));
  }
  return join(found, "\n");
}

}  // namespace berth
