// The forms of an answer that CI reads. In each, a name from a manifest stays text.
#pragma once

#include <string>

#include "advice/answer.hpp"

namespace berth::outputs {

/// For a comment on a pull request.
std::string markdown(const Answer& answer, Detail detail);
/// SARIF 2.1.0, for code scanning.
std::string sarif(const Answer& answer);
/// GitHub Actions' workflow commands, which annotate the lines of a pull request.
std::string github(const Answer& answer);

/// The answer's findings, and one for each gap that makes it unknown. If it fails with none, its headline is
/// one, so that no output looks clean where the exit status is not.
Findings reported_findings(const Answer& answer);
/// The object, the message, the details and the mend, a line each, none of which can steer a terminal.
std::string whole_message(const Finding& finding);
/// Standard input, a live cluster and a rendering have names, but are no files.
bool is_in_a_file(const Finding& finding);

}  // namespace berth::outputs
