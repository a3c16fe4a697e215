#include "render/patches.hpp"

#include "base/lists.hpp"
#include "base/text.hpp"

namespace berth::render {
namespace {

bool is_field(Field field, std::string_view outer, std::string_view inner) {
  return field.size() == 3 && field[1].key == outer && field[2].key == inner;
}

/// `token` is a part of a JSON pointer.
bool points_to(const std::string& token, const Step& step) {
  if (step.key.empty()) return token == "-" || token == std::to_string(step.index);
  return join(split(join(split(token, "~1"), "/"), "~0"), "~") == step.key;
}

std::optional<int> line_of_operation(const Value& operation, Field field) {
  const std::vector<std::string> tokens = split(operation["path"].text(), "/");
  const std::size_t shared = std::min(tokens.size(), field.size());
  for (std::size_t depth = 1; depth < shared; ++depth)
    if (!points_to(tokens[depth], field[depth])) return std::nullopt;
  const std::string& verb = operation["op"].text();
  if (verb == "test") return std::nullopt;
  const Value& value = operation["value"];
  // It changes something inside the field.
  if (tokens.size() > field.size()) return value.is_null() ? operation.line() : value.line();
  const Field rest = field.subspan(shared - 1);
  if (verb == "remove")
    return rest.front().rendered.is_null() ? std::optional(operation.line()) : std::nullopt;
  if (value.is_null()) return operation.line();
  // The value takes the place of what was there, so it also answers for what it leaves out.
  const Trace found = trace(value, rest);
  const bool is_other_item = tokens.back() == "-" && !agrees(value, rest.front().rendered);
  if (found.end == Trace::End::Differs || is_other_item) return std::nullopt;
  return found.line;
}

}  // namespace

Setter strategic_patch(const Value& patch) {
  return [=](Field field) -> std::optional<int> {
    const Trace found = trace(patch, field);
    if (found.end != Trace::End::Sets || is_field(field, "metadata", "name")) return std::nullopt;
    return found.line;
  };
}

Setter json_patch(const Value& operations) {
  return [=](Field field) {
    std::optional<int> last;
    for (const Value& operation : operations.items())
      if (const std::optional<int> line = line_of_operation(operation, field)) last = line;
    return last;
  };
}

Setter replicas_entry(const Value& entry) {
  return [=](Field field) -> std::optional<int> {
    if (!is_field(field, "spec", "replicas") || !agrees(entry["count"], field.back().rendered))
      return std::nullopt;
    return entry["count"].line();
  };
}

Setter images_entry(const Value& entry) {
  return [=](Field field) -> std::optional<int> {
    const std::string& image = field.back().rendered.text();
    const std::string& name = entry[entry.has("newName") ? "newName" : "name"].text();
    const bool is_named = image == name || image.starts_with(name + ":") || image.starts_with(name + "@");
    if (field.back().key != "image" || !is_named) return std::nullopt;
    for (const char* key : {"digest", "newTag"})
      if (entry.has(key) && image.ends_with(scalar_text(entry[key]))) return entry[key].line();
    return entry.line();
  };
}

Setter namespace_entry(const Value& ns) {
  return [=](Field field) {
    return is_field(field, "metadata", "namespace") ? std::optional(ns.line()) : std::nullopt;
  };
}

}  // namespace berth::render
