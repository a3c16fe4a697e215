#pragma once

#include <string>
#include <vector>

#include "advice/what_if/outcome.hpp"

// What a forecast assumes or leaves out, for the notes beside its answer.
namespace berth::forecast {

std::vector<std::string> notes_on(const Baseline& baseline);
/// For an answer that has no list of its own of the pods that were Pending anyway.
std::vector<std::string> notes_on_pending(const Baseline& baseline);
std::vector<std::string> notes_on(const Run& run, const Outcome& outcome);

}  // namespace berth::forecast
