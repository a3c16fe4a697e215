// How a finding names an object and a field, and the way back from those names.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "advice/findings/finding.hpp"
#include "input/loader.hpp"

namespace berth {

/// The object whose `title` this is, or null.
ObjectPtr object_titled(std::string_view title, const ObjectSet& objects);
bool is_title_of(Kind kind, std::string_view title);

/// The values on the way down `path`, from the first step to the last. What is absent is null.
std::vector<const Value*> values_along(const Value& json, std::string_view path);
const Value& value_at(const Value& json, std::string_view path);

/// The line of the field, or of the nearest around it whose line is known. Only lines from `first` to just
/// before `end` count: what an alias or the loader's pool repeats has the lines of its first use.
int line_of(const Value& json, std::string_view path, int first, int end);

/// Where a field was written, if that is known.
using Locate = std::function<std::optional<SourceLine>(const FieldOf& field)>;

std::optional<SourceLine> locate_in(const Loaded& files, const Object& object, std::string_view path);

/// Where an object of this kind has what its pods are made from: "spec.template.", or "" for a pod.
std::string_view template_prefix(Kind kind);

}  // namespace berth
