// What the shell's questions share.
#pragma once

#include <functional>

#include "advice/answer.hpp"
#include "advice/findings/policy.hpp"
#include "shell/call.hpp"

namespace berth::shell {

/// Prints what `ask` answers as `-o` and `--verbose` say, and takes its status.
void print_answer(Call& call, const std::function<Answer()>& ask);

/// From `-n` and `-l`.
Scope scope_of(const Call& call);
/// From `--fail-on`.
Policy policy_of(const Call& call);

}  // namespace berth::shell
