#pragma once

#include <span>
#include <string>
#include <vector>

#include "shell/call.hpp"

namespace berth::shell {

/// The text of the files that the words from `first` on name, or standard input if there are none.
std::string text_from(const Call& call, std::size_t first = 0);
/// The same, as lines without their breaks.
std::vector<std::string> lines_from(const Call& call, std::size_t first = 0);

}  // namespace berth::shell
