#include "api/schema/check.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <optional>

#include "api/patching/overlay.hpp"
#include "api/quantity.hpp"
#include "api/schema/mends.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "base/time.hpp"

namespace berth {
namespace {

using schema::Element;
using schema::Field;
using schema::Shape;
using schema::Struct;

constexpr std::size_t most_problems = 100;

/// Where a value is, as a chain on the stack. It becomes text only if the value is wrong.
struct Place {
  std::string path() const {
    if (outer == nullptr) return "";
    const std::string before = outer->path();
    if (outer->value->is_array()) return fmt::format("{}[{}]", before, value - outer->value->items().data());
    if (outer->type == nullptr) return fmt::format("{}[{}]", before, key);
    return fmt::format("{}{}{}", before, before.empty() ? "" : ".", key);
  }

  int line() const { return value->line() > 0 || outer == nullptr ? value->line() : outer->line(); }

  const Place* outer;
  const Value* value;
  std::string_view key = {};
  /// Set once the value is known to be a struct.
  const Struct* type = nullptr;
};

/// What takes a value's place, or nothing if it stays. Null removes a field.
using Change = std::optional<Value>;

/// Later checks still have to name the line.
Value on_line_of(const Value& old, Value fresh) {
  fresh.set_line(old.line());
  return fresh;
}

Change change_members(const Place& at, const auto& check) {
  std::vector<Member> changes;
  for (const Member& member : at.value->members()) {
    if (Change change = check(Place{&at, &member.value, member.key})) {
      changes.emplace_back(member.key, on_line_of(member.value, std::move(*change)));
    }
  }
  return changes.empty() ? Change() : overlay(*at.value, std::move(changes));
}

bool is_zero(const Value& value) {
  if (value.is_integer()) return value.integer() == 0;
  return value.type() == Value::Type::Bool ? !value.boolean() : value.empty();
}

/// Go reads a null in a list or map as the zero of its type.
Value zero_of(Element element) {
  switch (element) {
    case Element::String: return "";
    case Element::Quantity: return "0";
    case Element::Int32:
    case Element::Int64: return 0;
    case Element::Struct: return Value::map();
    default: return {};
  }
}

std::string_view type_name(const Field& field, Shape shape) {
  constexpr std::array names{"string",      "bool", "int32",     "int64", "Quantity",
                             "IntOrString", "Time", "MicroTime", "object"};
  if (shape != Shape::One) return shape == Shape::List ? "list" : "map";
  return field.type != nullptr ? field.type->name : names[static_cast<int>(field.element)];
}

class Checker {
 public:
  Checker(Unknown unknown, std::vector<Problem>& warnings, Features features)
      : unknown_(unknown), warnings_(warnings), features_(features) {}

  FeatureSet check(const Struct& type, Value& object) {
    Change change = element({.name = {}, .element = Element::Struct, .type = &type}, {nullptr, &object});
    if (!problems_.empty()) throw Error(std::move(problems_), Error::Reason::BadRequest);
    if (change) object = std::move(*change);
    return gates_;
  }

 private:
  Change element(const Field& field, const Place& at) {
    const Value& value = *at.value;
    switch (field.element) {
      case Element::String: return value.is_text() ? choice(field, at) : mismatch(field, Shape::One, at);
      case Element::Bool:
        return value.type() == Value::Type::Bool ? Change() : mismatch(field, Shape::One, at);
      case Element::IntOrString: return value.is_text() ? Change() : integer(field, at);
      case Element::Int32:
      case Element::Int64: return integer(field, at);
      case Element::Quantity: return quantity(at);
      case Element::Time:
      case Element::MicroTime: return value.is_text() ? time(field, at) : mismatch(field, Shape::One, at);
      case Element::Struct:
        return value.is_map() ? structure(*field.type, at) : mismatch(field, Shape::One, at);
      case Element::FreeForm: break;
    }
    return {};
  }

  Change structure(const Struct& type, Place at) {
    at.type = &type;
    return change_members(at, [&](const Place& member) {
      const Field* known = find(type, member.key);
      if (known != nullptr)
        return known->gate ? gated_value(*known, *known->gate, member) : field_value(*known, member);
      return type.is_open() ? Change() : unknown_field(member);
    });
  }

  const Field* find(const Struct& type, std::string_view name) const {
    const bool allowed = features_.has(Feature::RequiredDuringExecution) && name == schema::never_shipped &&
                         type.name == "NodeAffinity";
    return type.find(allowed ? "requiredDuringSchedulingIgnoredDuringExecution" : name);
  }

  Change gated_value(const Field& field, Feature gate, const Place& at) {
    if (at.value->is_null()) return Value();
    // A cluster writes the field only if it has the gate on.
    const bool is_dumped = unknown_ == Unknown::Report;
    const bool is_heeded = features_.has(gate) && is_ever_on(gate);
    if (is_dumped ? !is_heeded : !features_.knows(gate)) return unknown_field(at);
    gates_.add(gate);
    return features_.has(gate) ? field_value(field, at) : Value();
  }

  Change field_value(const Field& field, const Place& at) {
    if (at.value->is_null()) return Value();
    Change change = field.shape == Shape::One    ? element(field, at)
                    : field.shape == Shape::List ? list(field, at)
                                                 : map(field, at);
    if (field.omits_empty && is_zero(change ? *change : *at.value)) return Value();
    return change;
  }

  Change list(const Field& field, const Place& at) {
    if (!at.value->is_array()) return mismatch(field, Shape::List, at);
    Change change;
    const auto items = at.value->items();
    for (std::size_t index = 0; index < items.size(); ++index) {
      Change inner = item(field, {&at, &items[index]});
      if (!inner) continue;
      if (!change) change = *at.value;
      change->edit_items()[index] = on_line_of(items[index], std::move(*inner));
    }
    return change;
  }

  Change map(const Field& field, const Place& at) {
    if (!at.value->is_map()) return mismatch(field, Shape::Map, at);
    return change_members(at, [&](const Place& member) { return item(field, member); });
  }

  Change item(const Field& field, const Place& at) {
    return at.value->is_null() ? zero_of(field.element) : element(field, at);
  }

  Change choice(const Field& field, const Place& at) {
    const std::string& text = at.value->text();
    if (unknown_ == Unknown::Report && !text.empty() && !field.allows(text))
      warnings_.push_back(
          {at.path(), "unknown value " + to_json(text), "", at.line(), Problem::Type::UnknownValue});
    return {};
  }

  Change integer(const Field& field, const Place& at) {
    const Value& value = *at.value;
    const double real = value.real();
    // kubectl sends 3.0 and 1e3 as whole numbers.
    const bool whole =
        value.type() == Value::Type::Real && std::trunc(real) == real && std::abs(real) < 0x1p63;
    const bool fits = field.element == Element::Int64 || (real >= -0x1p31 && real < 0x1p31);
    if (!fits || !(whole || value.is_integer())) return mismatch(field, Shape::One, at);
    return whole ? Change(static_cast<std::int64_t>(real)) : Change();
  }

  Change quantity(const Place& at) {
    const Value& value = *at.value;
    const auto parsed = value.is_text() ? Quantity::parse(trim(value.text())) : Quantity::from(value);
    if (parsed) return rewrite(value, parsed->text());
    return refuse(
        at, "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'",
        schema::mend_quantity(value.text()));
  }

  Change time(const Field& field, const Place& at) {
    const std::string& text = at.value->text();
    const auto parsed = parse_time(text);
    if (!parsed) {
      return refuse(at, fmt::format("cannot parse {} as an RFC 3339 time", to_json(text)),
                    schema::mend_type(text, Shape::One, field.element));
    }
    // What is canonical already is left alone: it is quicker, and a Time lacks microseconds.
    const bool micro = field.element == Element::MicroTime;
    if (text.ends_with('Z') && text.size() == (micro ? 27 : 20)) return {};
    return micro ? format_micro_time(*parsed) : format_time(*parsed);
  }

  Change unknown_field(const Place& at) {
    std::vector<Problem>& found = unknown_ == Unknown::Refuse ? problems_ : warnings_;
    if (unknown_ == Unknown::Report) {
      warnings_.push_back({at.path(), "unknown field", "", at.line(), Problem::Type::UnknownField});
      return Value();
    }
    if (unknown_ == Unknown::Ignore || ++unknown_fields_ > most_problems) return Value();
    std::vector<schema::Enclosing> around;
    for (const Place* outer = at.outer; outer != nullptr; outer = outer->outer) {
      if (outer->type != nullptr) around.push_back({outer->type, outer->path()});
    }
    const bool is_newer = at.outer->type->find(at.key) != nullptr;
    std::string mend = is_newer ? fmt::format("it is newer than Kubernetes {}", features_.version().text())
                                : schema::mend_unknown(at.key, *at.value, around);
    found.push_back({at.path(), "unknown field " + to_json(at.path()), std::move(mend), at.line(),
                     Problem::Type::UnknownField});
    return Value();
  }

  Change mismatch(const Field& field, Shape shape, const Place& at) {
    constexpr std::array json_types{"null", "bool", "number", "number", "string", "array", "object"};
    return refuse(at,
                  fmt::format("cannot unmarshal {} into a field of type {}",
                              json_types[static_cast<int>(at.value->type())], type_name(field, shape)),
                  schema::mend_type(*at.value, shape, field.element));
  }

  Change refuse(const Place& at, std::string cause, std::string mend) {
    if (problems_.size() < most_problems) {
      problems_.push_back({at.path(), std::move(cause), std::move(mend), at.line()});
    }
    return {};
  }

  static Change rewrite(const Value& value, std::string text) {
    return value.text() == text ? Change() : Change(std::move(text));
  }

  Unknown unknown_;
  std::vector<Problem>& warnings_;
  Features features_;
  FeatureSet gates_;
  std::vector<Problem> problems_;
  std::size_t unknown_fields_ = 0;
};

}  // namespace

FeatureSet conform(const Struct& type, Value& object, Unknown unknown, std::vector<Problem>& warnings,
                   Features features) {
  return Checker(unknown, warnings, features).check(type, object);
}

FeatureSet conform(Kind kind, Value& object, Unknown unknown, std::vector<Problem>& warnings,
                   Features features) {
  return conform(schema::struct_of(kind), object, unknown, warnings, features);
}

}  // namespace berth
