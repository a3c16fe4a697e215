#pragma once

#include <string>

#include "shell/environment.hpp"
#include "shell/language/syntax.hpp"

namespace berth::shell {

/// Runs a statement, and returns what reached the terminal. The status is left in `environment`.
std::string interpret(Environment& environment, const Statement& statement);

}  // namespace berth::shell
