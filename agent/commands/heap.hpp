#pragma once

#include <cstddef>

namespace berth::cli {

/// Grows the heap once, in huge pages, for what a large input will become. That spares many page faults. From
/// then on the program gives no memory back to the system.
void prepare_heap_for(std::size_t input_bytes);

}  // namespace berth::cli
