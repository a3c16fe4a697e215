// Berth's own sentences in the reader's language. As in gettext, the English format is the key. The
// translations are in web/wording/, and tests/wording/ finds the keys by the names of these functions.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/value.hpp"

namespace berth {

/// While this lives, sentences come from `catalogue`, which maps keys to formats. An empty one is English.
///
/// What runs meanwhile must change no cluster but a copy, so that a replay is the same in every language.
/// The language is one variable for the whole program, which only a catalogue that is not empty sets. Only
/// the page has one, so the native program's threads never see it change.
class Speaking {
 public:
  explicit Speaking(Value catalogue);
  Speaking(const Speaking&) = delete;
  Speaking& operator=(const Speaking&) = delete;
  ~Speaking();

 private:
  Value catalogue_;
  const Value* outer_;
};

bool is_speaking_english();

/// What a catalogue files `english` under: a short hash, so that a page need not download the English twice.
std::string wording_key(std::string_view english);

/// Marks a text in a table, for `translated` to look up when it is shown.
constexpr const char* marked(const char* english) { return english; }
std::string_view translated(std::string_view english);

std::string format_translated(fmt::string_view english, fmt::format_args values);

/// As fmt::format. The format is a literal.
template <class... Values>
std::string tr(fmt::format_string<Values...> english, Values&&... values) {
  return format_translated(english, fmt::make_format_args(values...));
}

/// English says `one` if `count` is 1. The key is `other`, since Chinese has the same words for both.
template <class... Values>
std::string tr_plural(std::int64_t count, fmt::format_string<Values...> one,
                      fmt::format_string<Values...> other, Values&&... values) {
  return format_translated(count == 1 && is_speaking_english() ? one : other,
                           fmt::make_format_args(values...));
}

/// "a, b, c", inside a sentence.
std::string join_list(std::span<const std::string> parts);

}  // namespace berth
