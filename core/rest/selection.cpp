#include "rest/selection.hpp"

#include <fmt/core.h>

#include "api/pod.hpp"
#include "api/selector_syntax.hpp"
#include "base/error.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace berth::rest {
namespace {

SelectableField find_selectable(Kind kind, std::string_view field) {
  if (field == "metadata.name" || field == "metadata.namespace") return {field};
  for (const SelectableField& each : info(kind).selectable_fields) {
    if (each.name == field) return each;
  }
  if (!info(kind).selectable_fields.empty()) throw Error(fmt::format("field label not supported: {}", field));
  throw Error(fmt::format(R"("{}" is not a known field selector: only "metadata.name", "metadata.namespace")",
                          field));
}

/// Splits at commas. A backslash makes the next character plain.
std::vector<std::string> terms_of(std::string_view selector) {
  std::vector<std::string> terms(1);
  bool escaped = false;
  for (const char letter : selector) {
    if (!escaped && letter == ',') {
      terms.emplace_back();
    } else if (escaped || letter != '\\') {
      terms.back() += letter;
    }
    escaped = !escaped && letter == '\\';
  }
  std::erase(terms, "");
  return terms;
}

}  // namespace

Selection::Selection(Route route, const Request& request)
    : route_(std::move(route)), labels_(parse_selector(request.parameter("labelSelector"))) {
  const std::string selector = request.parameter("fieldSelector");
  for (const std::string& term : terms_of(selector)) add_term(term, selector);
  if (const std::string* name = required_value("metadata.name"); name && route_.name.empty())
    route_.name = *name;
  if (const std::string* node = required_value("spec.nodeName"); node && route_.kind == Kind::Pod)
    node_name_ = *node;
}

void Selection::add_term(const std::string& term, const std::string& selector) {
  const std::size_t sign = term.find('=');
  if (sign == std::string::npos) {
    throw Error(fmt::format("invalid selector: '{}'; can't understand '{}'", selector, term));
  }
  const bool equal = sign == 0 || term[sign - 1] != '!';
  const std::string field = term.substr(0, equal ? sign : sign - 1);
  const SelectableField known = find_selectable(route_.kind, field);
  fields_.push_back({field, split(known.path.empty() ? field : known.path, "."), known.otherwise, equal,
                     term.substr(sign + (equal && term[sign + 1] == '=' ? 2 : 1))});
}

bool Selection::matches(const Object& object) const {
  if (object.kind != route_.kind) return false;
  if (!node_name_.empty() && static_cast<const Pod&>(object).node_name != node_name_) return false;
  const auto holds = [&](const FieldTerm& term) {
    const Value* value = &object.json;
    for (const std::string& key : term.path) value = &(*value)[key];
    if (value->is_null()) return (term.otherwise == term.value) == term.equal;
    return (value->is_text() ? value->text() == term.value : to_json(*value) == term.value) == term.equal;
  };
  return (route_.ns.empty() || object.ns == route_.ns) &&
         (route_.name.empty() || object.name == route_.name) && labels_.matches(object.labels) &&
         ranges::all_of(fields_, holds);
}

std::vector<ObjectPtr> Selection::from(const ObjectSet& objects) const {
  const bool names_one = !route_.name.empty() && info(route_.kind).namespaced != route_.ns.empty();
  auto found = names_one ? std::vector{objects.find(route_.kind, route_.ns, route_.name)}
                         : objects.list(route_.kind, route_.ns);
  std::erase_if(found, [&](const ObjectPtr& object) { return !object || !matches(*object); });
  return found;
}

const std::string* Selection::required_value(std::string_view field) const {
  const auto found =
      ranges::find_if(fields_, [&](const FieldTerm& term) { return term.equal && term.field == field; });
  return found == fields_.end() ? nullptr : &found->value;
}

Value as_served(Kind kind, const Object& object) {
  Value json = object.json;
  if (info(kind).is_custom_resource) json.set("apiVersion", info(kind).api_version);
  return json;
}

Value list_of(Kind kind, std::span<const ObjectPtr> objects, Value metadata) {
  return {{"apiVersion", info(kind).api_version},
          {"kind", fmt::format("{}List", info(kind).name)},
          {"metadata", std::move(metadata)},
          {"items",
           Value::array(map_to(objects, [&](const ObjectPtr& object) { return as_served(kind, *object); }))}};
}

std::int64_t number_in(const Request& request, const std::string& parameter) {
  const std::string text = request.parameter(parameter);
  const auto number = text.empty() ? 0 : parse_integer(text);
  if (!number || *number < 0) {
    throw Error(fmt::format("{}: Invalid value: \"{}\": must be a whole number", parameter, text));
  }
  return *number;
}

}  // namespace berth::rest
