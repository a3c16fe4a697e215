#include "shell/tools/pattern.hpp"

#include <fmt/core.h>

#include "api/lists.hpp"
#include "api/text.hpp"
#include "shell/language/words.hpp"

namespace berth::shell {
namespace {

using State = Pattern::State;
using Program = std::vector<State>;
using Bytes = std::bitset<256>;

constexpr std::size_t longest_pattern = 500;
constexpr std::size_t most_states = 2000;

constexpr std::string_view word_letters = "azAZ09__";
constexpr std::string_view spaces = "  \t\r";

/// Each class as the ends of its ranges.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> classes{{
    {"[:alnum:]", "azAZ09"},
    {"[:alpha:]", "azAZ"},
    {"[:blank:]", "  \t\t"},
    {"[:digit:]", "09"},
    {"[:lower:]", "az"},
    {"[:space:]", spaces},
    {"[:upper:]", "AZ"},
}};

Bytes between(std::string_view ends) {
  Bytes bytes;
  for (; ends.size() > 1; ends.remove_prefix(2)) {
    for (int byte = std::uint8_t(ends[0]); byte <= std::uint8_t(ends[1]); ++byte) bytes.set(byte);
  }
  return bytes;
}

int length(const Program& program) { return static_cast<int>(program.size()); }
State fork_to(int first, int second) { return {State::Type::Fork, {}, first, second}; }

void extend(Program& program, const Program& more) {
  append(program, more);
  if (program.size() > most_states) throw Error("the pattern repeats too much");
}

Program repeated(const Program& once, std::int64_t least, std::optional<std::int64_t> most) {
  Program program;
  for (std::int64_t count = 0; count < most.value_or(least + 1) && !once.empty(); ++count) {
    if (count >= least) program.push_back(fork_to(1, length(once) + (most ? 1 : 2)));
    extend(program, once);
  }
  if (!most && !once.empty()) program.push_back(fork_to(-length(once) - 1, 1));
  return program;
}

class Compiler {
 public:
  Compiler(std::string_view text, Pattern::Syntax syntax, bool ignores_case)
      : text_(text), syntax_(syntax), ignores_case_(ignores_case) {}

  Program whole() {
    Program program = alternatives();
    if (!text_.empty()) throw Error("Unmatched ) or \\)");
    return program;
  }

 private:
  /// A basic expression writes these operators with a backslash, and an extended one without.
  std::string spelt(char sign) const {
    return syntax_ == Pattern::Syntax::Basic ? std::string{'\\', sign} : std::string{sign};
  }
  bool at(char sign) const { return syntax_ != Pattern::Syntax::Fixed && text_.starts_with(spelt(sign)); }
  bool take_operator(char sign) { return at(sign) && take(text_, spelt(sign)); }

  Program alternatives() {
    Program left;
    while (!text_.empty() && !at('|') && !at(')')) {
      extend(left, syntax_ == Pattern::Syntax::Fixed ? literal() : repeats(atom()));
    }
    if (!take_operator('|')) return left;
    const Program right = alternatives();
    left.insert(left.begin(), fork_to(1, length(left) + 2));
    left.push_back(fork_to(length(right) + 1, length(right) + 1));
    extend(left, right);
    return left;
  }

  Program repeats(const Program& once) {
    if (take(text_, "*")) return repeats(repeated(once, 0, {}));
    if (take_operator('+')) return repeats(repeated(once, 1, {}));
    if (take_operator('?')) return repeats(repeated(once, 0, 1));
    if (!take_operator('{')) return once;
    const std::size_t end = text_.find(spelt('}'));
    const auto bounds = split(text_.substr(0, end), ",");
    const auto least = bounds[0].empty() ? 0 : parse_integer(bounds[0]).value_or(-1);
    if (end == std::string_view::npos || least < 0 || least > std::int64_t{most_states})
      throw Error("Invalid content of \\{\\}");
    text_.remove_prefix(end + spelt('}').size());
    return repeats(repeated(once, least, parse_integer(bounds.back())));
  }

  Program atom() {
    if (take_operator('(')) {
      Program inner = alternatives();
      if (!take_operator(')')) throw Error("Unmatched ( or \\(");
      return inner;
    }
    if (take(text_, "^")) return {{State::Type::LineStart}};
    if (take(text_, "$")) return {{State::Type::LineEnd}};
    if (take(text_, "\\b") || take(text_, "\\<") || take(text_, "\\>")) return {{State::Type::WordEdge}};
    if (take(text_, ".")) return one_of({}, true);
    if (take(text_, "[")) return bracket();
    for (const auto& [name, ends] : {std::pair("\\w", word_letters), std::pair("\\s", spaces)}) {
      if (take(text_, name)) return one_of(between(ends));
    }
    if (take(text_, "\\S")) return one_of(between(spaces), true);
    if (take(text_, "\\") && text_.empty()) throw Error("Trailing backslash");
    return literal();
  }

  Program literal() { return one_of(Bytes().set(std::uint8_t(std::exchange(text_, text_.substr(1))[0]))); }

  Program bracket() {
    const bool negated = take(text_, "^");
    Bytes bytes;
    do {
      if (text_.empty()) throw Error("Unmatched [, [^, [:, [., or [=");
      bytes |= bracket_item();
    } while (!take(text_, "]"));
    return one_of(bytes, negated);
  }

  Bytes bracket_item() {
    for (const auto& [name, ends] : classes) {
      if (take(text_, name)) return between(ends);
    }
    const bool is_range = text_.size() > 2 && text_[1] == '-' && text_[2] != ']';
    const std::string ends{text_[0], text_[is_range ? 2 : 0]};
    text_.remove_prefix(is_range ? 3 : 1);
    return between(ends);
  }

  Program one_of(Bytes bytes, bool negated = false) const {
    constexpr int case_gap = 'a' - 'A';
    if (ignores_case_) bytes |= (bytes & between("AZ")) << case_gap | (bytes & between("az")) >> case_gap;
    return {{State::Type::Byte, negated ? ~bytes : bytes}};
  }

  std::string_view text_;
  Pattern::Syntax syntax_;
  bool ignores_case_;
};

/// Whether a state that reads no byte lets the automaton pass at this place.
bool passes(const State& state, std::string_view line, std::size_t at) {
  static const Bytes letters = between(word_letters);
  const auto is_letter = [&](std::size_t place) {
    return place < line.size() && letters[std::uint8_t(line[place])];
  };
  switch (state.type) {
    case State::Type::LineStart: return at == 0;
    case State::Type::LineEnd: return at == line.size();
    case State::Type::WordEdge: return is_letter(at) != (at > 0 && is_letter(at - 1));
    default: return state.type == State::Type::Fork;
  }
}

}  // namespace

Pattern::Pattern(std::string_view text, Syntax syntax, bool ignores_case, bool whole_words) {
  if (text.size() > longest_pattern) throw Error(fmt::format("a pattern may have {} bytes", longest_pattern));
  states_ = Compiler(text, syntax, ignores_case).whole();
  if (!whole_words) return;
  states_.insert(states_.begin(), {State::Type::WordEdge});
  states_.push_back({State::Type::WordEdge});
}

std::optional<Pattern::Match> Pattern::find(std::string_view line, std::size_t from) const {
  struct Thread {
    int state;
    std::size_t start;
  };
  std::optional<Match> best;
  // Threads are in the order of their starts, so the first to reach a state is the one to keep.
  std::vector<Thread> threads;
  std::vector<Thread> next;
  std::vector<int> pending;
  std::vector<std::size_t> reached_at(states_.size() + 1, std::string_view::npos);
  for (std::size_t at = from; at <= line.size() && (!best || !threads.empty()); ++at) {
    if (!best) threads.push_back({0, at});
    for (const Thread& thread : threads) {
      for (pending.push_back(thread.state); !pending.empty();) {
        const int index = pending.back();
        pending.pop_back();
        if (std::exchange(reached_at[index], at) == at) continue;
        if (index == length(states_)) {
          if (!best || thread.start <= best->start) best = Match{thread.start, at};
        } else if (const State& state = states_[index]; passes(state, line, at)) {
          pending.insert(pending.end(), {index + state.first, index + state.second});
        } else if (at < line.size() && state.bytes[std::uint8_t(line[at])]) {
          next.push_back({index + 1, thread.start});
        }
      }
    }
    threads.swap(next);
    next.clear();
  }
  return best;
}

}  // namespace berth::shell
