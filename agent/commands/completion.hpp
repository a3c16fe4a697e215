#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace berth::cli {

/// The hidden command that the scripts of `berth completion` run.
inline constexpr std::string_view complete_word = "__complete";

/// Prints what the last of `words` may become, one to a line. Where it prints nothing, a shell offers files.
int complete(const std::vector<std::string>& words);

}  // namespace berth::cli
