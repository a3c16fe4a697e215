#include "render/field.hpp"

#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace berth::render {
namespace {

Step item_step(const Value& list, std::size_t index) {
  return {.index = index, .rendered = index < list.items().size() ? list.items()[index] : Value()};
}

std::string_view first_key(const Value& map, std::string_view path) {
  std::string_view key = path.substr(0, path.find_first_of(".["));
  for (const Member& member : map.members()) {
    if (member.key.size() <= key.size() || !path.starts_with(member.key)) continue;
    const std::string_view rest = path.substr(member.key.size());
    if (rest.empty() || rest[0] == '.' || rest[0] == '[') key = member.key;
  }
  return key;
}

/// The item of `list` from which `rendered` came. Patches and templates both move items about.
const Value* item_like(const Value& list, const Value& rendered) {
  const auto items = list.items();
  auto found = ranges::find_if(items, [&](const Value& item) { return agrees(item, rendered); });
  for (const char* key : {"name", "topologyKey", "key"}) {
    if (found != items.end() || !rendered.has(key)) continue;
    found = ranges::find_if(items, [&](const Value& item) { return item[key] == rendered[key]; });
  }
  return found == items.end() ? nullptr : &*found;
}

/// Charts often take a block of YAML, or a template, as text.
bool spells_out(const Value& written, Field field) {
  const auto holds = [&](const std::string& part) { return written.text().find(part) != std::string::npos; };
  const Value& rendered = field.front().rendered;
  if (!rendered.is_map() && !rendered.is_array()) return !rendered.is_null() && holds("{{");
  const Value& map = rendered.items().empty() ? rendered : rendered.items().front();
  return ranges::any_of(map.members(), [&](const Member& member) { return holds(member.key + ":"); });
}

}  // namespace

std::vector<Step> field_at_path(const Value& object, std::string_view path) {
  std::vector<Step> steps{{.rendered = object}};
  while (!path.empty()) {
    const Value parent = steps.back().rendered;
    if (path.front() == '.') {
      path.remove_prefix(1);
      continue;
    }
    const bool is_bracketed = path.front() == '[';
    const std::string_view key = is_bracketed ? path.substr(1, path.find(']') - 1) : first_key(parent, path);
    const auto index = is_bracketed ? parse_integer(key) : std::nullopt;
    steps.push_back(index ? item_step(parent, *index)
                          : Step{.key = std::string(key), .rendered = parent[key]});
    path.remove_prefix(std::min(path.size(), key.size() + (is_bracketed ? 2 : 0)));
  }
  return steps;
}

std::vector<Step> field_at_line(const Value& object, int line) {
  std::vector<Step> steps{{.rendered = object}};
  while (true) {
    const Value parent = steps.back().rendered;
    std::optional<Step> last;
    const auto consider = [&](Step step) {
      const int start = step.rendered.line();
      if (start <= line && (!last || start > last->rendered.line())) last = std::move(step);
    };
    for (const Member& member : parent.members()) consider({.key = member.key, .rendered = member.value});
    for (std::size_t index = 0; index < parent.items().size(); ++index) consider(item_step(parent, index));
    if (!last) return steps;
    steps.push_back(std::move(*last));
  }
}

std::string scalar_text(const Value& value) {
  if (value.is_null() || value.is_map() || value.is_array()) return "";
  return value.is_text() ? value.text() : to_json(value);
}

bool agrees(const Value& written, const Value& rendered) {
  if (written.empty()) return rendered.empty();
  if (written.is_map()) {
    return ranges::all_of(written.members(), [&](const Member& member) {
      // Such as `$patch`, which tells how to merge.
      return member.key.starts_with('$') || agrees(member.value, rendered[member.key]);
    });
  }
  if (!written.is_array()) return scalar_text(written) == scalar_text(rendered);
  return ranges::all_of(written.items(), [&](const Value& item) {
    return ranges::any_of(rendered.items(), [&](const Value& other) { return agrees(item, other); });
  });
}

Trace trace(const Value& written, Field field) {
  using enum Trace::End;
  const Value& rendered = field.front().rendered;
  if (spells_out(written, field)) return {Sets, written.line()};
  if (field.size() == 1 || written.is_null())
    return {agrees(written, rendered) ? Sets : Differs, written.line()};
  const Step& next = field[1];
  const Value* inner = next.key.empty() ? item_like(written, next.rendered) : written.find(next.key);
  if (inner) return trace(*inner, field.subspan(1));
  const bool could_hold_it = written.is_map() || written.is_array() || written.empty();
  return {could_hold_it && next.rendered.is_null() ? LeavesOut : Differs, written.line()};
}

}  // namespace berth::render
