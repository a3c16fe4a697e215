// Findings as people read them.
#pragma once

#include <string>
#include <vector>

#include "advice/answer.hpp"

namespace berth {

/// Findings of one rule, severity and cause.
using LikeFindings = std::vector<const Finding*>;

/// In the order of their first findings. Accepted ones are left out.
std::vector<LikeFindings> like_findings_in(const Findings& findings);

/// "3 workloads", or the title of the only one.
std::string say_objects(const LikeFindings& findings);

/// "2 errors and 1 warning", or "" if all are accepted.
std::string count_by_severity(const Findings& findings);

/// An answer that lists them, each with its place, message and mend. If they are many, one screen counts
/// those that are alike.
Answer answer_with(Answer::Status status, const std::string& summary, Findings findings);

}  // namespace berth
