#pragma once

#include <cstddef>

namespace berth::cli {

/// Grows the heap once, in huge pages, for what a large input will become. Otherwise a fifth of the time goes
/// on first touches of memory. It reserves addresses only, and a refusal does no harm.
void prepare_heap_for(std::size_t input_bytes);

}  // namespace berth::cli
