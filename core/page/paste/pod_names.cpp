#include "page/paste/pod_names.hpp"

#include "advice/find_pod.hpp"
#include "base/lists.hpp"
#include "shell/language/words.hpp"

namespace berth::shell::paste {
namespace {

/// "web" for "web-795f887964-hrqq9" and for "web-hrqq9". Empty for a name that was not generated.
std::string workload_in(const std::string& pod_name) {
  // Kubernetes leaves out vowels, so that no word appears by chance.
  constexpr std::string_view suffix_letters = "bcdfghjklmnpqrstvwxz0123456789";
  const auto is_generated = [&](const std::string& part, std::size_t shortest, std::size_t longest) {
    return part.size() >= shortest && part.size() <= longest &&
           part.find_first_not_of(suffix_letters) == std::string::npos;
  };
  std::vector<std::string> parts = split(pod_name, "-");
  if (parts.size() < 2 || !is_generated(parts.back(), 5, 5) || quoted_word(pod_name) != pod_name) return "";
  parts.pop_back();
  if (parts.size() > 1 && is_generated(parts.back(), 6, 10)) parts.pop_back();
  return join(parts, "-");
}

std::vector<std::string> pods_named_by(const Invocation& invocation) {
  const std::vector<std::string>& words = invocation.args.words;
  const auto is_pod_type = [](const std::string& word) { return kind_called(word) == &info(Kind::Pod); };
  if (!words.empty() && is_pod_type(words[0])) return {words.begin() + 1, words.end()};
  std::vector<std::string> names;
  for (const std::string& word : words) {
    const std::vector<std::string> halves = split(word, "/");
    if (halves.size() == 2 && is_pod_type(halves[0])) names.push_back(halves[1]);
  }
  return names;
}

/// `text` with `replacement` wherever `name` is a word, or follows "pod/". A file called after it stays.
std::string with_name_replaced(std::string text, const std::string& name, const std::string& replacement) {
  constexpr std::string_view borders = " \t\n\"/;|&)<>";
  for (std::size_t at = text.find(name); at != std::string::npos;) {
    const std::size_t end = at + name.size();
    const bool is_whole =
        at > 0 && contains(borders, text[at - 1]) && (end == text.size() || contains(borders, text[end]));
    if (is_whole) text.replace(at, name.size(), replacement);
    at = text.find(name, is_whole ? at + replacement.size() : end);
  }
  return text;
}

}  // namespace

std::string with_local_pod_names(const Block& command,
                                 const std::function<bool(const std::string&)>& exists) {
  std::string text = command.text;
  std::map<std::string, int> named_so_far;
  std::vector<std::string> replaced;
  for (const Invocation& invocation : command.invocations) {
    const std::string place =
        invocation.args.has("namespace") ? " -n " + quoted_word(invocation.args.text("namespace")) : "";
    for (const std::string& name : pods_named_by(invocation)) {
      const std::string workload = workload_in(name);
      if (workload.empty() || exists(name) || contains(replaced, name)) continue;
      replaced.push_back(name);
      const int nth = ++named_so_far[workload];
      const std::string pick = nth == 1 ? "head -1" : fmt::format("head -{} | tail -1", nth);
      // Where there is no such pod the printed name stays, so that the error names it.
      text = with_name_replaced(
          std::move(text), name,
          fmt::format("$(kubectl get pods{} --no-headers -o custom-columns=:metadata.name | grep ^{}- | {} | "
                      "grep . || echo {})",
                      place, workload, pick, name));
    }
  }
  return text;
}

}  // namespace berth::shell::paste
