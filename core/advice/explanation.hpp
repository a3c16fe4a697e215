#pragma once

#include <string>

#include "advice/section.hpp"
#include "base/value.hpp"
#include "scheduler/verdict.hpp"

namespace berth {

/// What follows the summary. A large cluster is cut down to its nearest misses and best scores.
std::vector<Section> explanation_sections(const Pod& pod, const Assessment& assessment);

/// All of it. docs/json.md lists the fields.
Value explanation_json(const Pod& pod, const Assessment& assessment);

/// Only the outcome: the fields that `explain` and `schedule` share.
Value decision_json(const Pod& pod, const Decision& decision);

}  // namespace berth
