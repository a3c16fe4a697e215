#pragma once

#include "advice/workers.hpp"

namespace berth::cli {

/// A `Workers::map` over up to `jobs` processes. A forked process has the cluster without a copy, and the
/// core needs no lock and no atomic count for it. The program must have no other thread.
std::function<Workers::Map> over_processes(std::size_t jobs);

}  // namespace berth::cli
