#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace berth::shell {

/// One of grep's regular expressions, over bytes and without back-references. It is run as an
/// automaton, so no pattern takes longer than its length times the line's.
class Pattern {
 public:
  enum class Syntax : std::uint8_t { Basic, Extended, Fixed };

  struct Match {
    std::size_t start;
    std::size_t end;
  };

  /// One state of the automaton. Jumps are relative, so a stretch of them can be copied.
  struct State {
    enum class Type : std::uint8_t { Byte, Fork, LineStart, LineEnd, WordEdge };

    Type type;
    std::bitset<256> bytes = {};
    /// Where a fork goes on.
    int first = 1;
    int second = 1;
  };

  /// Throws Error.
  Pattern(std::string_view text, Syntax syntax, bool ignores_case = false, bool whole_words = false);

  /// The leftmost match from `from` on, at its longest.
  std::optional<Match> find(std::string_view line, std::size_t from = 0) const;

 private:
  std::vector<State> states_;
};

}  // namespace berth::shell
