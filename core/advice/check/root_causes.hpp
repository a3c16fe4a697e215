#pragma once

#include "advice/findings/finding.hpp"

namespace berth {

/// The findings, the worst first, with each root cause once. One that only shows another's cause from a new
/// side goes into that one's details.
Findings by_root_cause(Findings findings);

}  // namespace berth
