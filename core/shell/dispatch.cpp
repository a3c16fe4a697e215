#include "base/lists.hpp"
#include "shell/commands.hpp"

namespace berth::shell {
namespace {

constexpr int not_found_status = 127;

/// kubectl's verbs that have no meaning without containers or credentials.
constexpr std::string_view absent_verbs =
    "alpha api-versions attach auth certificate cluster-info completion cp current-context debug "
    "diff exec get-contexts kustomize logs options plugin port-forward proxy use-context view";

/// Other names for commands, and what they stand for.
constexpr auto aliases = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"k", "kubectl"}, {"egrep", "grep -E"}, {"less", "cat"}, {"more", "cat"}});

/// What to use for what tutorials type and is not here.
constexpr auto alternatives = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"top", "kubectl top nodes shows simulated use."},
    {"logs|exec|attach", "No container runs here."},
    {"systemctl|docker|shutdown|reboot", "To fail a machine: ssh NODE systemctl stop kubelet."},
    {"minikube|kind|kubeadm", "The cluster is running. node add NAME joins a machine."},
    {"watch|while", "kubectl get -w shows the next ten minutes, and sleep lets time pass."},
    {"jq|yq", "Use -o jsonpath, -o go-template or -o custom-columns."},
    {"xargs", "Use $(...) or a for loop."},
    {"cut", "awk '{print $1, $2}' keeps columns."},
    {"alias", "k is short for kubectl already."},
});

std::string_view alternative_to(const std::string& word, std::string_view otherwise) {
  const auto found =
      ranges::find_if(alternatives, [&](const auto& each) { return contains(split(each.first, "|"), word); });
  return found == alternatives.end() ? otherwise : found->second;
}

/// The first word from `at` on that is neither a flag nor a flag's value.
std::size_t skip_flags(const std::vector<std::string>& words, std::size_t at) {
  while (at < words.size() && words[at].starts_with('-')) {
    const std::string& flag = words[at];
    const bool takes_next =
        (flag.size() == 2 || flag.starts_with("--")) && !contains(flag, '=') && flag != "-A";
    at += takes_next ? 2 : 1;
  }
  return at;
}

/// Where the words of the command's name are. Empty if `words` do not name it.
std::vector<std::size_t> places_of(const Command& command, const std::vector<std::string>& words) {
  std::vector<std::size_t> places;
  for (const std::string& spellings : split(command.spelling, " ")) {
    const std::size_t at = places.empty() ? 0 : skip_flags(words, places.back() + 1);
    if (at >= words.size() || !contains(split(spellings, "|"), words[at])) return {};
    places.push_back(at);
  }
  return places;
}

std::string suggestion(std::string_view word, std::string_view prefix) {
  const std::vector<std::string> known = words_after(prefix);
  const auto shuffled = ranges::find_if(known, [&](const std::string& each) {
    return std::is_permutation(each.begin(), each.end(), word.begin(), word.end());
  });
  const auto near = shuffled == known.end() ? closest(word, known) : *shuffled;
  return near ? fmt::format("\n\nDid you mean this?\n\t{}", *near) : "";
}

Verbatim unsupported(const std::string& known, const std::string& word) {
  return Verbatim(fmt::format("error: Berth does not support \"{} {}\". {}", known, word,
                              alternative_to(word, "Type help to see what it does.")));
}

/// Answers words that stop short of a command's name, or stray from every one.
void answer_unknown(Call& call, const std::vector<std::string>& words) {
  std::size_t at = 0;
  std::string known;
  for (; at < words.size() && contains(words_after(known), words[at]); at = skip_flags(words, at + 1)) {
    known += (known.empty() ? "" : " ") + words[at];
  }
  if (at >= words.size()) {
    call.out += help_text(known);
  } else if (known.empty()) {
    call.warn("{}: command not found. {}", words[0],
              alternative_to(words[0], "Type help to see the commands here."));
    call.status = not_found_status;
  } else if (is_absent_verb(words[at])) {
    throw unsupported(known, words[at]);
  } else {
    throw Verbatim(fmt::format("error: unknown command \"{}\" for \"{}\"{}", words[at], known,
                               suggestion(words[at], known)));
  }
}

Arguments read_arguments(const Command& command, std::vector<std::string> words) {
  Arguments arguments;
  if (!command.flags) {
    arguments.words = std::move(words);
    return arguments;
  }
  // `head -5` is short for `head -n 5`.
  const bool counts_lines = command.spelling == "head" || command.spelling == "tail";
  if (counts_lines && !words.empty() && words[0].starts_with('-') && parse_integer(words[0]))
    words[0].insert(1, "n");
  try {
    return {words, command.all_flags()};
  } catch (const Error& error) {
    throw Error(fmt::format("{}\nSee '{} --help' for usage.", error.what(), command.name()));
  }
}

}  // namespace

std::string Command::name() const {
  return join(map_to(split(spelling, " "), [](const std::string& word) { return split(word, "|")[0]; }), " ");
}

std::vector<Flag> Command::all_flags() const {
  const bool is_kubectl = spelling.starts_with("kubectl ");
  return read_flags(flags.value_or("") + (is_kubectl ? " n,namespace=NAMESPACE" : "") + " h,help");
}

const Command* find_command(std::vector<std::string>& words) {
  if (!words.empty() && words[0] == "sudo") words.erase(words.begin());
  for (const auto& [alias, meaning] : aliases) {
    if (words.empty() || words[0] != alias) continue;
    const auto meant = split(meaning, " ");
    words.insert(words.erase(words.begin()), meant.begin(), meant.end());
  }
  const Command* found = nullptr;
  std::vector<std::size_t> longest;
  for (const Command& command : commands()) {
    if (auto places = places_of(command, words); places.size() > longest.size()) {
      found = &command;
      longest = std::move(places);
    }
  }
  for (; !longest.empty(); longest.pop_back()) words.erase(words.begin() + std::ptrdiff_t(longest.back()));
  return found;
}

std::vector<std::string> words_after(std::string_view prefix) {
  const std::string start = prefix.empty() ? "" : fmt::format("{} ", prefix);
  std::vector<std::string> words;
  for (const Command& command : commands()) {
    const std::string name = command.name();
    if (!name.starts_with(start)) continue;
    const std::string word = split(name.substr(start.size()), " ")[0];
    if (!contains(words, word)) words.push_back(word);
  }
  return words;
}

bool is_program(std::string_view word) {
  static const std::vector<std::string> programs = [] {
    std::vector<std::string> names;
    for (const auto& alias : aliases) names.emplace_back(alias.first);
    for (const Command& command : commands()) {
      for (const std::string& name : split(split(command.spelling, " ")[0], "|")) {
        if (!contains(names, name)) names.push_back(name);
      }
    }
    return names;
  }();
  return contains(programs, word);
}

bool is_absent_verb(const std::string& word) { return contains(split(absent_verbs, " "), word); }

const Command* prepare(Call& call, std::vector<std::string> words) {
  if (words.empty()) return nullptr;
  try {
    const Command* command = find_command(words);
    if (command == nullptr) {
      answer_unknown(call, words);
      return nullptr;
    }
    call.name = command->name();
    // "kubectl create secret", whose flags would otherwise be blamed.
    if (!words.empty() && !words[0].starts_with('-') && !words_after(call.name).empty())
      throw unsupported(call.name, words[0]);
    call.args = read_arguments(*command, std::move(words));
    if (!call.args.on("help")) return command;
    call.out += help_text(call.name);
  } catch (const Error& error) {
    call.fail(error);
  }
  return nullptr;
}

}  // namespace berth::shell
