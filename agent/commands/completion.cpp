#include "commands/completion.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "commands/command_line.hpp"

namespace berth::cli {
namespace {

using Words = std::vector<std::string>;

/// Each asks the program, so none can fall behind it.
constexpr auto completion_scripts = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"bash", R"(_berth() {
  local words=("${COMP_WORDS[@]:1:COMP_CWORD}")
  # Bash makes a word of its own of the sign in --output=json.
  [[ ${words[-1]} == = ]] && words[-1]=
  ((COMP_CWORD > 2)) && [[ ${words[-2]} == = ]] && unset 'words[-2]'
  mapfile -t COMPREPLY < <("${1/#\~/$HOME}" __complete "${words[@]}" 2>/dev/null)
}
complete -o default -F _berth berth
)"},
    {"zsh", R"zsh(#compdef berth
_berth() {
  local -a choices
  choices=(${(f)"$(${~words[1]} __complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if ((${#choices})); then compadd -a choices; else _files; fi
}
if [[ $funcstack[1] == _berth ]]; then _berth; else compdef _berth berth; fi
)zsh"},
    {"fish", R"(function __berth_choices
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    $words[1] __complete $words[2..] "$word" 2>/dev/null
end
complete -c berth -n 'count (__berth_choices) >/dev/null' -f -a '(__berth_choices)'
)"},
});

const Flags::Declared* flag_named(const std::vector<Flags::Declared>& flags, const std::string& name) {
  const auto found =
      ranges::find_if(flags, [&](const Flags::Declared& each) { return contains(each.names, name); });
  return name.starts_with('-') && found != flags.end() ? &*found : nullptr;
}

/// `before` are the words between the command and `word`.
Words choices_among(const std::vector<Flags::Declared>& flags, std::span<const std::string> before,
                    const std::string& word) {
  const Flags::Declared* awaiting = nullptr;
  bool has_argument = false;
  for (const std::string& each : before) {
    const Flags::Declared* flag = awaiting ? nullptr : flag_named(flags, each);
    if (!awaiting && !each.starts_with('-')) has_argument = true;
    awaiting = flag && flag->takes_value ? flag : nullptr;
  }
  if (awaiting) return awaiting->suggestions;
  const std::string prefix = word.substr(0, word.find('=') + 1);
  if (const Flags::Declared* flag = flag_named(flags, word.substr(0, word.find('=')));
      flag && !prefix.empty())
    return map_to(flag->suggestions, [&](const std::string& value) { return prefix + value; });

  Words choices;
  if (word.starts_with('-')) choices.emplace_back("--help");
  for (const Flags::Declared& flag : flags) {
    const bool is_argument = !flag.names.front().starts_with('-');
    if (is_argument && !has_argument) append(choices, flag.suggestions);
    if (!is_argument && word.starts_with('-')) append(choices, flag.names);
  }
  return choices;
}

Words choices_for(const Words& words) {
  const auto commands = all_commands();
  if (words.size() == 1 && words.front().starts_with('-')) return {"--help", "--version"};
  if (words.size() == 1) return map_to(commands, [](const Command& each) { return std::string(each.name); });
  const auto command =
      ranges::find_if(commands, [&](const Command& each) { return each.name == words.front(); });
  if (command == commands.end()) return {};
  return choices_among(flags_of(*command), std::span(words).subspan(1, words.size() - 2), words.back());
}

}  // namespace

int complete(const std::vector<std::string>& words) {
  if (words.empty()) return wrong_usage;
  for (const std::string& choice : choices_for(words)) {
    if (choice.starts_with(words.back())) fmt::print("{}\n", choice);
  }
  return yes;
}

Action completion_command(Flags& flags) {
  const auto shell = std::make_shared<std::string>();
  flags.choice("SHELL", *shell, {"bash", "zsh", "fish"}, "The shell whose script is printed");
  flags.footer(
      "In ~/.bashrc or ~/.zshrc: source <(berth completion bash), or zsh.\nIn config.fish: berth completion "
      "fish | source");
  return [shell] {
    if (shell->empty()) throw UsageError{"give bash, zsh or fish"};
    for (const auto& [name, script] : completion_scripts) {
      if (name == *shell) fmt::print("{}", script);
    }
    return yes;
  };
}

}  // namespace berth::cli
