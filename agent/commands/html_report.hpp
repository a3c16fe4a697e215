#pragma once

#include <string>

#include "advice/answer.hpp"
#include "input/loader.hpp"

namespace berth::cli {

/// The page's view of an answer about `files`, as one HTML file that needs no network. Its script comes from
/// the built site, so it throws Error where that is missing.
std::string html_report(const Answer& answer, const Loaded& files);

}  // namespace berth::cli
