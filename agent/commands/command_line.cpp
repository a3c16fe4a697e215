#include "commands/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstring>
#include <map>

#include "api/features.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "commands/completion.hpp"
#include "input/layout.hpp"

namespace berth::cli {
namespace {

int complain(std::string_view text, Exit status) {
  fmt::print(stderr, "berth: {}\n", printable(text));
  return status;
}

/// An answer that did not reach its reader is none.
int once_written(int status) {
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
  return complain(fmt::format("cannot write to standard output: {}", std::strerror(errno)), error);
}

bool is_positional(const std::string& names) { return !names.starts_with('-'); }

bool names_a_manifest(std::string_view word) { return !word.starts_with('-') && may_hold_manifests(word); }

/// The words as CLI11 needs them: last first, with a flag for each file of `-f *.yaml`, and with the empty
/// value of `--flag=` spelt out, which would otherwise take the next word.
std::vector<std::string> arguments_of(std::span<char*> words) {
  std::vector<std::string> arguments;
  for (const std::string_view word : words) {
    const std::string flag = arguments.size() < 2 ? "" : arguments[arguments.size() - 2];
    if ((flag == "-f" || flag == "--filename" || flag == "--change") && names_a_manifest(word))
      arguments.push_back(flag);
    // Beside a file, the flag would be taken for a part of the cluster, and not of the change.
    const bool follows_apply = arguments.size() > 2 && arguments[arguments.size() - 3] == "apply";
    if (follows_apply && contains(std::array{"-k", "--kustomize", "--chart"}, flag) &&
        (word == "-" || !word.starts_with('-')))
      throw UsageError{"apply takes files, or -k and --chart, but not both"};
    const bool has_empty_value = word.starts_with("--") && word.find('=') == word.size() - 1;
    arguments.emplace_back(word.substr(0, word.size() - (has_empty_value ? 1 : 0)));
    if (has_empty_value) arguments.emplace_back();
  }
  return {arguments.rbegin(), arguments.rend()};
}

/// `first_word` is null if there is none.
std::string say_misuse(const CLI::App& app, const CLI::ParseError& problem, const char* first_word) {
  if (const auto commands = app.get_subcommands(); !commands.empty())
    return fmt::format("{}\nTry `berth {} --help`.", problem.what(), commands.front()->get_name());
  const std::string cause =
      first_word ? fmt::format("there is no command \"{}\"", first_word) : "give a command";
  return fmt::format("{}\n\n{}", cause, app.help());
}

}  // namespace

void Flags::flag(const std::string& names, bool& value, const std::string& help) {
  note(names, false);
  app_.add_flag(names, value, help);
}

void Flags::text(const std::string& names, std::string& value, const std::string& help, Need need) {
  note(names, true);
  app_.add_option(names, value, help)->required(need == Need::Required)->capture_default_str();
}

void Flags::choice(const std::string& names, std::string& value, const std::vector<std::string>& choices,
                   const std::string& help) {
  note(names, true);
  declared_.back().suggestions = choices;
  app_.add_option(names, value, help)->check(CLI::IsMember(choices))->capture_default_str();
}

void Flags::number(const std::string& names, std::int64_t& value, const std::string& help) {
  note(names, true);
  app_.add_option(names, value, help)->capture_default_str();
}

void Flags::texts(const std::string& names, std::vector<std::string>& values, const std::string& help,
                  Need need) {
  note(names, true);
  // A flag takes one value each time, so that it never swallows an argument that follows it.
  app_.add_option(names, values, help)
      ->required(need == Need::Required)
      ->allow_extra_args(is_positional(names));
}

void Flags::suggest(const std::string& name, const std::vector<std::string>& values) {
  const auto flag =
      ranges::find_if(declared_, [&](const Declared& each) { return contains(each.names, name); });
  flag->suggestions = values;
}

void Flags::note(const std::string& names, bool takes_value) {
  declared_.push_back({split(names, ","), takes_value});
}

void Flags::footer(const std::string& text) { app_.footer(text); }

std::vector<Flags::Declared> flags_of(const Command& command) {
  CLI::App app;
  Flags flags(app);
  const Action keeps_the_variables_alive = command.declare(flags);
  return flags.declared();
}

int run(int count, char** words) {
  // Its words are another command's, so they cannot be parsed as its own.
  if (count > 1 && words[1] == complete_word) return once_written(complete({words + 2, words + count}));
  CLI::App app("Berth shows where Kubernetes puts a pod and why, before it happens.", "berth");
  app.set_version_flag("--version", fmt::format("berth {}, for Kubernetes {} to {}", BERTH_VERSION,
                                                versions::oldest.text(), versions::newest.text()));
  app.footer("Exit status: 0 yes, 1 error, 2 wrong usage, 3 the answer is no, 4 the answer is unknown.");
  app.require_subcommand(1);
  std::map<const CLI::App*, Action> actions;
  for (const Command& command : all_commands()) {
    CLI::App* sub = app.add_subcommand(std::string(command.name), std::string(command.summary));
    Flags flags(*sub);
    actions[sub] = command.declare(flags);
  }
  try {
    app.parse(arguments_of({words + 1, words + count}));
    return once_written(actions.at(app.get_subcommands().front())());
  } catch (const CLI::Success& finished) {
    return once_written(app.exit(finished));
  } catch (const CLI::ParseError& problem) {
    return complain(say_misuse(app, problem, count > 1 ? words[1] : nullptr), wrong_usage);
  } catch (const UsageError& problem) {
    return complain(problem.cause, wrong_usage);
  } catch (const std::exception& problem) {
    return complain(problem.what(), error);
  }
}

}  // namespace berth::cli
