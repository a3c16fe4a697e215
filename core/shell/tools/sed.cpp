#include "base/lists.hpp"
#include "base/pattern.hpp"
#include "shell/language/words.hpp"
#include "shell/tools/lines.hpp"
#include "shell/verbs.hpp"

namespace berth::shell {
namespace {

class Substitution {
 public:
  Substitution(std::string_view script, Pattern::Syntax syntax)
      : parts_(parts_of(script)), pattern_(parts_[0], syntax) {}

  std::string applied_to(const std::string& line) const {
    constexpr std::size_t longest = 1U << 20U;
    std::string result;
    std::size_t copied = 0;
    for (const Pattern::Match& match : pattern_.find_all(line)) {
      result += line.substr(copied, match.start - copied);
      result += replacement(line, match);
      if (result.size() > longest) throw Error("a line may grow to 1 MiB");
      copied = match.end;
      if (parts_[2] != "g") break;
    }
    return result.append(line.substr(copied));
  }

 private:
  /// The pattern, the replacement and the flags.
  static std::vector<std::string> parts_of(std::string_view script) {
    std::vector<std::string> parts(1);
    const bool substitutes = take(script, "s");
    for (std::size_t at = 1; at < script.size(); ++at) {
      if (script[at] == script[0]) {
        parts.emplace_back();
        continue;
      }
      // sed itself reads this escape, which a regular expression does not have.
      if (parts.size() == 1 && script.substr(at).starts_with("\\t")) {
        parts.back() += '\t';
        ++at;
        continue;
      }
      if (script[at] == '\\' && at + 1 < script.size()) {
        ++at;
        // An escaped delimiter stands for itself. Any other escape is kept.
        if (script[at] != script[0]) parts.back() += '\\';
      }
      parts.back() += script[at];
    }
    if (!substitutes || parts.size() != 3 || (!parts[2].empty() && parts[2] != "g"))
      throw Error("the only script here is 's/OLD/NEW/', with or without g");
    return parts;
  }

  std::string replacement(const std::string& line, const Pattern::Match& match) const {
    std::string text;
    for (std::string_view rest = parts_[1]; !rest.empty(); rest.remove_prefix(1)) {
      const bool is_escaped = take(rest, "\\");
      const char letter = rest[0];
      if (letter == (is_escaped ? '0' : '&')) {
        text += line.substr(match.start, match.end - match.start);
      } else if (is_escaped && letter >= '1' && letter <= '9') {
        const auto group = static_cast<std::size_t>(letter - '1');
        if (group >= match.groups.size())
          throw Error(fmt::format("invalid reference \\{} in the replacement", letter));
        text += match.groups[group];
      } else if (is_escaped && contains(std::string_view("LUElu"), letter)) {
        throw Error("the replacement cannot change the case of letters here");
      } else if (is_escaped && (letter == 'n' || letter == 't')) {
        text += letter == 'n' ? '\n' : '\t';
      } else {
        text += letter;
      }
    }
    return text;
  }

  std::vector<std::string> parts_;
  Pattern pattern_;
};

}  // namespace

void verbs::sed(Call& call) {
  const auto& words = call.args.words;
  const Substitution substitution(words.empty() ? "" : words[0], call.args.on("regexp-extended")
                                                                     ? Pattern::Syntax::Extended
                                                                     : Pattern::Syntax::Basic);
  if (call.args.on("in-place") && words.size() != 2) throw Error("-i takes one file");
  std::string text;
  for (const std::string& line : lines_from(call, 1)) {
    text += substitution.applied_to(line) + '\n';
    if (text.size() > most_file_mebibytes << 20U)
      throw Error(fmt::format("its output may be {} MiB", most_file_mebibytes));
  }
  if (call.args.on("in-place")) {
    call.environment.write(words[1], std::move(text), false);
  } else {
    call.out += text;
  }
}

}  // namespace berth::shell
