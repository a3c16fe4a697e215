#pragma once

#include <string_view>

#include "api/kind.hpp"
#include "api/value.hpp"

/// Client-side `kubectl apply`.
namespace berth {

inline constexpr std::string_view last_applied_annotation =
    "kubectl.kubernetes.io/last-applied-configuration";

/// `manifest` with a record of itself in that annotation. kubectl fills in the namespace first.
Value with_last_applied(Value manifest);

/// The strategic merge patch that kubectl sends. It sets what `wanted` has, removes what only
/// `last_applied` has, and leaves the rest of `live` alone. It is empty if there is nothing to do.
Value apply_patch(Kind kind, const Value& last_applied, const Value& wanted, const Value& live);

/// `live` after that patch.
Value applied(Kind kind, const Value& last_applied, const Value& wanted, const Value& live);

}  // namespace berth
