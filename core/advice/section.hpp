#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace berth {

using Lines = std::vector<std::string>;
using Rows = std::vector<Lines>;

enum class Detail : bool { OneScreen, Verbose };

/// One paragraph of an answer. Whoever makes it has put users' text through `one_line`.
struct Section {
  /// In the order in which they are read. Asides are the first to go when the screen is full.
  enum class Place : std::uint8_t { Doubt, Cause, WayOut, Aside, Notes, Footer };

  Place place;
  /// The entries are indented below it, unless it is empty.
  std::string heading;
  /// The worst first. Each may have several lines. A section with none is left out.
  Lines entries;
  /// How many lines of one screen the entries may have.
  std::size_t most_lines = 12;
  /// What one screen has in their place if they need more: the same things counted, or nothing at all.
  /// Without it, they are cut short.
  std::optional<Lines> digest = {};
};

/// One entry for each row, aligned.
Lines table_lines(const Rows& rows);
/// `text`, with `indent` before each of its lines.
std::string indented(const std::string& text, std::string_view indent);

/// The headline and then the sections. One screen has at most 40 lines, and says so if it leaves any out.
std::string lay_out(const std::string& headline, std::vector<Section> sections, Detail detail);

}  // namespace berth
