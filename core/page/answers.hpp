#pragma once

#include "base/value.hpp"

namespace berth::page {

/// What a question prints with `-o json`, without what its view would never draw. A list that is cut leaves
/// its length in `totals` beside it. web/answers.ts has the shapes.
Value answer_for_view(Value answer);

}  // namespace berth::page
