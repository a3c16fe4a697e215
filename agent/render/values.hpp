#pragma once

#include "render/field.hpp"
#include "render/outline.hpp"

namespace berth::render {

struct ValuesFile {
  /// Empty for what `--set` gives.
  std::string name;
  Value values;
};
/// What a chart sees as `.Values`, the file that wins first.
using ValuesFiles = std::vector<ValuesFile>;

/// The line of a values file that gave a field its value, or else the line of the template that prints it.
/// Absent if the template's outline has no document.
std::optional<Source> source_in_chart(const std::vector<Outline>& documents, const ValuesFiles& files,
                                      Field field);

}  // namespace berth::render
