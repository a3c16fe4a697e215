#include "advice/answer.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth {
namespace {

std::string gap_entry(const Gap& gap) {
  std::string entry = fmt::format("[{}] {}", name_of(gap.reason), one_line(gap.missing));
  const std::vector<std::string> objects(gap.objects.begin(), gap.objects.end());
  if (!objects.empty()) entry += "\n  " + one_line(tr("It bears on {}.", join_some(objects, 3)));
  return entry + "\n  " + one_line(gap.settle);
}

std::string reasons_of(const std::vector<Gap>& gaps) {
  std::vector<std::string> names;
  for (const Gap& gap : gaps) {
    if (!contains(names, name_of(gap.reason))) names.emplace_back(name_of(gap.reason));
  }
  return join(names, ",");
}

}  // namespace

std::string_view name_of(Answer::Status status) {
  if (status == Answer::Status::Unknown) return "unknown";
  return status == Answer::Status::Yes ? "yes" : "no";
}

std::string Answer::text(Detail detail) const {
  constexpr std::size_t most_notes = 5;
  std::vector<Section> all = sections;
  const auto note_line = [](const Value& note) { return one_line(tr("Note: {}", note.text())); };
  all.push_back({Section::Place::Notes, "", map_to(json["notes"].items(), note_line), most_notes});
  return lay_out(one_line(headline), std::move(all), detail);
}

void Answer::overrule(const std::string& summary, Section grounds, const std::string& transition) {
  const Section earlier{Section::Place::Doubt, "", {transition + "\n\n" + one_line(headline)}};
  sections.insert(sections.begin(), {std::move(grounds), earlier});
  headline = summary;
  json.set("summary", summary);
}

void Answer::add_gaps(const std::string& doubt, const Gaps& counted, const Gaps& uncounted) {
  auto& listed = json.edit("gaps").edit_items();
  for (const Gaps* gaps : {&counted, &uncounted}) {
    for (const Gap& gap : *gaps) listed.emplace_back(gap.json()).set("counts", gaps == &counted);
  }
  append(counted_gaps, counted);
  if (!json.has("verdict")) json.set("verdict", name_of(status));

  std::vector<Gap> shown(counted.begin(), counted.end());
  if (status == Status::Unknown) {
    overrule(doubt, {Section::Place::Doubt, tr("It turns on:"), map_to(shown, gap_entry), 16},
             tr("With `--accept {}`, the answer would be:", reasons_of(shown)));
    return;
  }
  std::erase_if(shown, [](const Gap& gap) { return !gap.could_harm(); });
  sections.push_back(
      {Section::Place::Notes, tr("There may be more harm, which turns on:"), map_to(shown, gap_entry), 7});
}

void Answer::add_notes(const std::vector<std::string>& notes) {
  append(json.edit("notes").edit_items(), notes);
}

}  // namespace berth
