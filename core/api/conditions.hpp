#pragma once

#include <string>
#include <string_view>

#include "api/time.hpp"
#include "api/value.hpp"

namespace berth {

/// An entry of `status.conditions`.
struct Condition {
  std::string_view type;
  /// "True", "False" or "Unknown".
  std::string_view status;
  std::string_view reason = {};
  std::string message = {};
};

constexpr std::string_view truth(bool holds) { return holds ? "True" : "False"; }

/// Puts a condition into a status, and returns its entry. `lastTransitionTime` moves only when the
/// condition's status does.
Value& set_condition(Value& status, const Condition& condition, Time now);
void remove_condition(Value& status, std::string_view type);

}  // namespace berth
