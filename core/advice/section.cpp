#include "advice/section.hpp"

#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth {
namespace {

/// Two more may be needed to say that there is more.
constexpr std::size_t lines_on_a_screen = 38;
/// An entry, and the count of the others.
constexpr std::size_t fewest_lines = 2;

std::size_t lines_in(const std::string& text) { return std::count(text.begin(), text.end(), '\n') + 1; }

std::size_t lines_in(const Lines& entries) {
  std::size_t lines = 0;
  for (const std::string& entry : entries) lines += lines_in(entry);
  return lines;
}

/// The first entries, and a line that counts the others.
Lines cut_short(const Lines& entries, std::size_t most_lines) {
  if (lines_in(entries) <= most_lines) return entries;
  Lines shown;
  std::size_t room = most_lines - 1;
  for (const std::string& entry : entries) {
    if (lines_in(entry) > room) break;
    room -= lines_in(entry);
    shown.push_back(entry);
  }
  if (shown.empty()) {
    shown = split(entries.front(), "\n");
    shown.resize(room);
    shown.emplace_back("...");
    return shown;
  }
  shown.push_back(tr("and {} more", entries.size() - shown.size()));
  return shown;
}

Lines shown_on_one_screen(const Section& section) {
  const bool is_too_long = lines_in(section.entries) > section.most_lines;
  return cut_short(is_too_long && section.digest ? *section.digest : section.entries, section.most_lines);
}

std::string paragraph_of(const Section& section, const Lines& entries) {
  if (entries.empty()) return "";
  const std::string body = join(entries, "\n");
  if (section.heading.empty()) return "\n" + body + "\n";
  return "\n" + section.heading + "\n" + indented(body, "  ") + "\n";
}

std::string text_of(const std::string& headline, const std::vector<Section>& sections, Detail detail) {
  std::string text = headline + "\n";
  for (const Section& section : sections)
    text += paragraph_of(section, detail == Detail::Verbose ? section.entries : shown_on_one_screen(section));
  return text;
}

/// Drops the last aside, or else takes a line from the longest section. Returns whether it could.
bool make_room(std::vector<Section>& sections) {
  const auto is_aside = [](const Section& each) { return each.place == Section::Place::Aside; };
  if (const auto aside = std::find_if(sections.rbegin(), sections.rend(), is_aside);
      aside != sections.rend()) {
    sections.erase(std::prev(aside.base()));
    return true;
  }
  Section* longest = nullptr;
  std::size_t length = fewest_lines;
  for (Section& section : sections) {
    const std::size_t own = lines_in(shown_on_one_screen(section));
    if (own <= length) continue;
    longest = &section;
    length = own;
  }
  if (longest) longest->most_lines = length - 1;
  return longest != nullptr;
}

}  // namespace

Lines table_lines(const Rows& rows) {
  Lines lines = split(align_columns(rows, 2), "\n");
  lines.pop_back();
  return lines;
}

std::string indented(const std::string& text, std::string_view indent) {
  Lines lines = split(text, "\n");
  for (std::string& line : lines) {
    if (!line.empty()) line.insert(0, indent);
  }
  return join(lines, "\n");
}

std::string lay_out(const std::string& headline, std::vector<Section> sections, Detail detail) {
  sort_by(sections, &Section::place);
  std::string whole = text_of(headline, sections, Detail::Verbose);
  if (detail == Detail::Verbose) return whole;
  std::string screen = text_of(headline, sections, detail);
  while (lines_in(screen) - 1 > lines_on_a_screen && make_room(sections))
    screen = text_of(headline, sections, detail);
  if (screen == whole) return screen;
  sections.push_back({Section::Place::Notes, "", {tr("--verbose has the rest.")}});
  sort_by(sections, &Section::place);
  return text_of(headline, sections, detail);
}

}  // namespace berth
