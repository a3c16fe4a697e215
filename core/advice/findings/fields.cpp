#include "advice/findings/fields.hpp"

#include <limits>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace berth {

ObjectPtr object_titled(std::string_view title, const ObjectSet& objects) {
  const std::size_t space = title.find(' ');
  if (space == std::string_view::npos) return nullptr;
  const std::string_view id = title.substr(space + 1);
  const std::size_t slash = id.find('/');
  const std::string_view ns = slash == std::string_view::npos ? "" : id.substr(0, slash);
  const std::string_view name = slash == std::string_view::npos ? id : id.substr(slash + 1);
  for (const Kind kind : objects.kinds()) {
    if (!is_title_of(kind, title)) continue;
    if (ObjectPtr object = objects.find(kind, ns, name)) return object;
  }
  return nullptr;
}

bool is_title_of(Kind kind, std::string_view title) {
  const std::size_t space = title.find(' ');
  return space != std::string_view::npos && title.substr(0, space) == info(kind).name;
}

std::vector<const Value*> values_along(const Value& json, std::string_view path) {
  static const Value absent;
  std::vector<const Value*> values;
  if (path.empty()) return values;
  const Value* value = &json;
  for (const std::string& step : split(path, ".")) {
    const std::size_t bracket = step.find('[');
    value = values.emplace_back(&(*value)[step.substr(0, bracket)]);
    if (bracket == std::string::npos) continue;
    const std::int64_t index = parse_integer(step.substr(bracket + 1, step.size() - bracket - 2)).value_or(0);
    const auto items = value->items();
    // A custom resource's key may look like an index, as "a[-1]" does.
    const bool is_there = index >= 0 && index < std::ssize(items);
    value = values.emplace_back(is_there ? &items[index] : &absent);
  }
  return values;
}

const Value& value_at(const Value& json, std::string_view path) {
  return path.empty() ? json : *values_along(json, path).back();
}

int line_of(const Value& json, std::string_view path, int first, int end) {
  int line = first;
  for (const Value* value : values_along(json, path)) {
    if (value->line() > line && value->line() < end) line = value->line();
  }
  return line;
}

std::optional<SourceLine> locate_in(const Loaded& files, const Object& object, std::string_view path) {
  const Origin* origin = files.origin(object);
  if (!origin) return std::nullopt;
  const Origin* next = origin + 1;
  const bool has_end = next != files.origins.data() + files.origins.size() && next->file == origin->file &&
                       next->line > origin->line;
  const int end = has_end ? next->line : std::numeric_limits<int>::max();
  return SourceLine{files.files[origin->file], line_of(object.json, path, origin->line, end)};
}

std::string_view template_prefix(Kind kind) {
  if (kind == Kind::Pod) return "";
  return kind == Kind::CronJob ? "spec.jobTemplate.spec.template." : "spec.template.";
}

}  // namespace berth
