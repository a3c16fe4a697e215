#pragma once

#include <string_view>

#include "api/selector.hpp"

namespace berth {

/// Reads what `kubectl -l` takes: "app=web,tier!=db,zone in (a,b),!gpu,cores>4". Throws Error.
Selector parse_selector(std::string_view text);

}  // namespace berth
