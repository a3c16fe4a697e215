#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <numeric>

#include "base/unicode.hpp"
#include "base/wording.hpp"

namespace berth {
namespace {

/// Insertions, deletions and replacements that turn one word into the other.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t replaced = diagonal + (letter == to[at - 1] ? 0 : 1);
      diagonal = row[at];
      row[at] = std::min({replaced, row[at] + 1, row[at - 1] + 1});
    }
  }
  return row.back();
}

/// Whether a character past ASCII is a control, a line separator or a mark of direction.
bool steers(char32_t code) {
  return (code >= 0x80 && code < 0xa0) || code == 0x61c || code == 0x200e || code == 0x200f ||
         (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

/// Whether a terminal gives a character two columns: those of Chinese, and its punctuation.
bool is_wide(char32_t code) {
  return (code >= 0x3000 && code <= 0x9fff) || (code >= 0xff01 && code <= 0xff60);
}

/// kubectl gives every character one column, and in English so does Berth.
std::size_t cell_width(std::string_view text) {
  if (is_speaking_english()) return count_characters(text);
  std::size_t width = 0;
  while (!text.empty()) {
    const Character character = first_character(text);
    width += is_wide(character.code) ? 2 : 1;
    text.remove_prefix(character.bytes.size());
  }
  return width;
}

}  // namespace

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (&part != parts.data()) joined += separator;
    joined += part;
  }
  return joined;
}

std::string join_some(std::span<const std::string> parts, std::size_t most) {
  if (parts.size() <= most) return join_list(parts);
  return tr("{} and {} more", join_list(parts.first(most)), parts.size() - most);
}

std::vector<std::string> split(std::string_view text, std::string_view separator) {
  std::vector<std::string> parts;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.emplace_back(text.substr(0, end));
    text.remove_prefix(end + separator.size());
  }
  parts.emplace_back(text);
  return parts;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  return text.substr(0, text.find_last_not_of(space) + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::int64_t number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (failure != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::string count_of(std::int64_t count, std::string_view noun) {
  if (!is_speaking_english()) {
    const std::string counted = fmt::format("{{}} {}s", noun);
    if (translated(counted) != counted) return fmt::format(fmt::runtime(translated(counted)), count);
  }
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string printable(std::string_view text) {
  std::string shown;
  shown.reserve(text.size());
  while (!text.empty()) {
    const auto [bytes, code] = first_character(text);
    if ((code < ' ' && code != '\n' && code != '\t') || code == 0x7f) {
      shown += fmt::format("\\x{:02x}", static_cast<std::uint32_t>(code));
    } else if (steers(code)) {
      shown += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(code));
    } else {
      shown += bytes;
    }
    text.remove_prefix(bytes.size());
  }
  return shown;
}

std::string one_line(std::string_view text) {
  return join(split(join(split(printable(text), "\n"), "\\n"), "\t"), "\\t");
}

std::optional<std::string> closest(std::string_view word, std::span<const std::string> candidates) {
  std::optional<std::string> best;
  std::size_t to_beat = std::clamp<std::size_t>(word.size() / 2, 1, 3) + 1;
  for (const std::string& candidate : candidates) {
    if (word.size() >= candidate.size() + to_beat) continue;
    const std::size_t distance = edit_distance(lower_case(word), lower_case(candidate));
    if (distance < to_beat) {
      best = candidate;
      to_beat = distance;
    }
  }
  return best;
}

std::string align_columns(std::span<const std::vector<std::string>> cells, int gap) {
  std::vector<std::vector<std::string>> rows(cells.begin(), cells.end());
  for (auto& row : rows) {
    for (std::string& cell : row) {
      if (cell.find('\n') != std::string::npos) cell = one_line(cell);
    }
  }
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t at = 0; at < row.size(); ++at) widths[at] = std::max(widths[at], cell_width(row[at]));
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t at = 0; at < row.size(); ++at) {
      text += row[at];
      if (at + 1 < row.size()) text.append(widths[at] - cell_width(row[at]) + gap, ' ');
    }
    text += '\n';
  }
  return text;
}

}  // namespace berth
