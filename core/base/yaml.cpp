#include "base/yaml.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/json.hpp"
#include "base/parsing/scalars.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "base/unicode.hpp"

namespace berth {
namespace {

constexpr auto nowhere = std::string_view::npos;
/// A scalar folds at its first space past this column.
constexpr int fold_column = 80;
constexpr std::size_t longest_plain_key = 128;

/// kubectl's emitter escapes everything past the basic plane, emoji included.
bool needs_escape(char32_t code) {
  return (code < ' ' && code != '\n') || (code >= 0x7f && code < 0xa0) || code == 0x2028 || code == 0x2029 ||
         code == 0xfeff || code > 0xfffd;
}

bool has_escapes(std::string_view text) {
  for (; !text.empty(); text.remove_prefix(first_character(text).bytes.size())) {
    if (needs_escape(first_character(text).code)) return true;
  }
  return false;
}

std::string escape(char32_t code) {
  constexpr std::u32string_view codes{U"\0\a\b\t\n\v\f\r\x1b\"\\\x85\u2028\u2029", 14};
  constexpr std::string_view letters = "0abtnvfre\"\\NLP";
  if (const auto at = codes.find(code); at != nowhere) return {'\\', letters[at]};
  const auto number = static_cast<std::uint32_t>(code);
  if (number <= 0xff) return fmt::format("\\x{:02X}", number);
  return number <= 0xffff ? fmt::format("\\u{:04X}", number) : fmt::format("\\U{:08X}", number);
}

bool is_digits(std::string_view text, std::size_t most) {
  return !text.empty() && text.size() <= most && text.find_first_not_of(decimal_digits) == nowhere;
}

/// YAML 1.1 counts in sixties: 1:30 is 90.
bool looks_sexagesimal(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (!is_digits(text.substr(0, 1), 1)) return false;
  const auto point = std::min(text.find('.'), text.size());
  if (point < text.size() && text.find_first_not_of("0123456789_", point + 1) != nowhere) return false;
  const auto parts = split(text.substr(0, point), ":");
  const auto is_sixtieth = [](const std::string& part) {
    return is_digits(part, 2) && (part.size() == 1 || part[0] < '6');
  };
  return parts.size() > 1 && parts[0].find_first_not_of("0123456789_") == nowhere &&
         std::all_of(parts.begin() + 1, parts.end(), is_sixtieth);
}

bool looks_like_time(std::string_view text) {
  if (text.find_first_not_of(decimal_digits) != 4) return false;
  const auto end = std::min(text.find_first_of("Tt "), text.size());
  const auto date = split(text.substr(0, end), "-");
  if (date.size() != 3 || !is_digits(date[1], 2) || !is_digits(date[2], 2)) return false;
  const auto padded = [](const std::string& part) { return part.size() == 1 ? "0" + part : part; };
  const std::string clock =
      end == text.size() ? "00:00:00Z" : std::string(text.substr(end + 1)) + (text[end] == ' ' ? "Z" : "");
  return parse_time(fmt::format("{}-{}-{}T{}", date[0], padded(date[1]), padded(date[2]), clock)).has_value();
}

bool can_be_plain(std::string_view text) {
  const bool starts_with_sign =
      std::string_view("-?:").find(text.front()) != nowhere && (text.size() == 1 || text[1] == ' ');
  return !starts_with_sign && std::string_view(" #,[]{}&*!|>'\"%@`").find(text.front()) == nowhere &&
         !text.starts_with("---") && !text.starts_with("...") && !text.ends_with(' ') &&
         !text.ends_with(':') && text.find(": ") == nowhere && text.find(" #") == nowhere;
}

enum class Style : std::uint8_t { Plain, SingleQuoted, DoubleQuoted, Literal };

Style style_of(std::string_view text, bool on_one_line) {
  if (has_escapes(text)) return Style::DoubleQuoted;
  if (text.find('\n') != nowhere) {
    return on_one_line || text.ends_with(' ') || text.find(" \n") != nowhere ? Style::DoubleQuoted
                                                                             : Style::Literal;
  }
  if (resolve_plain(text) || looks_sexagesimal(text) || looks_like_time(text)) return Style::DoubleQuoted;
  return can_be_plain(text) ? Style::Plain : Style::SingleQuoted;
}

/// kubectl's order: runs of digits compare as numbers, and letters come after other characters.
bool key_precedes(std::string_view left, std::string_view right) {
  const auto at = static_cast<std::size_t>(
      std::mismatch(left.begin(), left.end(), right.begin(), right.end()).first - left.begin());
  if (at == left.size() || at == right.size()) return left.size() < right.size();
  const auto is_letter = [](unsigned char byte) {
    // Past ASCII, a first byte tells most symbols from letters.
    return (byte >= 0x80 && byte != 0xc2 && byte != 0xe2 && byte < 0xf0) ||
           ((byte | 0x20U) >= 'a' && (byte | 0x20U) <= 'z');
  };
  if (is_letter(left[at]) != is_letter(right[at])) return is_letter(right[at]);
  if (is_letter(left[at])) return left < right;
  const auto rank = [&](std::string_view key) {
    const std::size_t start = key.substr(0, at).find_last_not_of(decimal_digits) + 1;
    const std::string_view run = key.substr(start, key.find_first_not_of(decimal_digits, at) - start);
    return std::pair(parse_integer(run).value_or(0), run.size());
  };
  return rank(left) != rank(right) ? rank(left) < rank(right) : left < right;
}

class YamlWriter {
 public:
  /// Writes from where the line has got to. Further lines of `value` start at `indent`.
  void write(const Value& value, int indent) {
    if (!value.members().empty()) return write_map(value, indent);
    if (!value.items().empty()) return write_array(value, indent);
    if (value.is_text()) return write_text(value.text(), std::max(indent, 2), false);
    put(to_json(value));
  }

  void start_line(int indent) {
    if (column_ > 0) put("\n");
    put(std::string(indent, ' '));
  }

  std::string text;

 private:
  void write_map(const Value& map, int indent) {
    // The order has cycles (a2, a19, a1b), where each library's sort would give its own result.
    std::vector<const Member*> members;
    for (const Member& member : map.members()) {
      const auto follows = [&](const Member* other) { return key_precedes(other->key, member.key); };
      members.insert(std::partition_point(members.begin(), members.end(), follows), &member);
    }
    for (const Member* member : members) {
      if (member != members.front()) start_line(indent);
      write_member(member->key, member->value, indent);
    }
  }

  void write_member(const std::string& key, const Value& value, int indent) {
    if (key.size() > longest_plain_key || key.find_first_of("\r\n") != nowhere) {
      put("? ");
      write_text(key, indent + 2, false);
      start_line(indent);
      put(": ");
      return write(value, indent + 2);
    }
    write_text(key, indent, true);
    put(":");
    // The dashes of a list stand under its key.
    const int inner = value.is_array() ? indent : indent + 2;
    if (value.members().empty() && value.items().empty()) {
      put(" ");
    } else {
      start_line(inner);
    }
    write(value, inner);
  }

  void write_array(const Value& array, int indent) {
    for (const Value& item : array.items()) {
      if (&item != array.items().data()) start_line(indent);
      put("- ");
      write(item, indent + 2);
    }
  }

  void write_text(std::string_view string, int indent, bool on_one_line) {
    const Style style = style_of(string, on_one_line);
    if (style == Style::Literal) return write_literal(string, indent);
    const std::string_view quote = style == Style::Plain ? "" : style == Style::SingleQuoted ? "'" : "\"";
    put(quote);
    for (std::size_t at = 0; at < string.size();) {
      const Character character = first_character(string.substr(at));
      const bool may_fold = character.code == ' ' && !on_one_line && column_ > fold_column && at > 0 &&
                            at + 1 < string.size() && string[at - 1] != ' ';
      at += character.bytes.size();
      if (may_fold && (string[at] != ' ' || style == Style::DoubleQuoted)) {
        start_line(indent);
        if (string[at] == ' ') put("\\");
      } else {
        write_character(character, style);
      }
    }
    put(quote);
  }

  void write_character(Character character, Style style) {
    const char32_t code = character.code;
    if (style == Style::DoubleQuoted && (needs_escape(code) || code == '\n' || code == '"' || code == '\\')) {
      return put(escape(code));
    }
    put(style == Style::SingleQuoted && code == '\'' ? "''" : character.bytes);
  }

  void write_literal(std::string_view string, int indent) {
    put(string.starts_with(' ') || string.starts_with('\n') ? "|2" : "|");
    if (!string.ends_with('\n')) put("-");
    if (string == "\n" || string.ends_with("\n\n")) put("+");
    for (const std::string& line : split(string, "\n")) {
      put("\n");
      if (!line.empty()) put(std::string(indent, ' ') + line);
    }
  }

  void put(std::string_view part) {
    text += part;
    for (const unsigned char byte : part)
      column_ = byte == '\n' ? 0 : column_ + ((byte & 0xc0U) != 0x80U ? 1 : 0);
  }

  int column_ = 0;
};

}  // namespace

std::string to_yaml(const Value& value) {
  YamlWriter writer;
  writer.write(value, 0);
  writer.start_line(0);
  return std::move(writer.text);
}

}  // namespace berth
