#pragma once

#include <optional>

#include "api/gap.hpp"
#include "api/kind.hpp"
#include "base/error.hpp"
#include "base/value.hpp"

namespace berth {

/// What a gap in any class, slice, claim or template bears on.
inline constexpr std::string_view all_devices_title = "the cluster's devices";

/// The gap for a field or a value that a dump has and Berth does not heed, unless it cannot change a
/// verdict. `warning` is from the schema, and `written` is the object with that field still in it.
std::optional<Gap> gap_for_newer_field(Kind kind, const Value& written, const Problem& warning);

}  // namespace berth
