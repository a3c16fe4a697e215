#pragma once

#include <string_view>

#include "shell/shell.hpp"

namespace berth::shell {

Completion complete(const Environment& environment, std::string_view line);

}  // namespace berth::shell
