#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/value.hpp"

namespace berth::render {

/// One step on the way from a rendered object to one of its fields.
struct Step {
  /// Empty for an item of a list.
  std::string key = {};
  std::size_t index = 0;
  /// What was rendered there. It is null where the way goes deeper than the object.
  Value rendered = {};
};

/// Its first step is the object itself. A part of one starts at some value inside the object.
using Field = std::span<const Step>;

/// From "spec.containers[0].resources.limits.nvidia.com/gpu". The object tells which dots belong to a key.
std::vector<Step> field_at_path(const Value& object, std::string_view path);
/// The innermost field that holds this line of the object's text.
std::vector<Step> field_at_line(const Value& object, int line);

/// A scalar as a template prints it, without quotes.
std::string scalar_text(const Value& value);
/// Whether all that `written` says is so in `rendered`, which may say more.
bool agrees(const Value& written, const Value& rendered);

/// How far a field can be followed in what a person wrote.
struct Trace {
  enum class End : std::uint8_t {
    /// It gives the field the value that was rendered.
    Sets,
    /// It stops on the way, where the rendered object stops too.
    LeavesOut,
    /// The field came from somewhere else.
    Differs,
  };
  End end;
  int line;
};

/// `written` stands where `field` starts.
Trace trace(const Value& written, Field field);

}  // namespace berth::render
