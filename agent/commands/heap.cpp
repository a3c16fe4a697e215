#include "commands/heap.hpp"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdlib>

namespace berth::cli {
namespace {

/// Under a cap, what is reserved and never used would be missed elsewhere.
bool is_capped(int resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY;
}

}  // namespace

void prepare_heap_for(std::size_t input_bytes) {
  constexpr std::size_t huge_page = 2 << 20;
  /// Terse manifests grow the most, as defaults are filled in.
  constexpr std::size_t growth = 64;
  constexpr std::size_t most_pages = 1024;
  if (input_bytes < huge_page / 2 || is_capped(RLIMIT_AS) || is_capped(RLIMIT_DATA)) return;
  const std::size_t size = std::min(growth * input_bytes / huge_page, most_pages) * huge_page;

  // So that the block comes from the heap, and stays there once it is freed.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  void* const block = std::aligned_alloc(huge_page, size);
  if (block != nullptr) madvise(block, size, MADV_HUGEPAGE);
  std::free(block);
}

}  // namespace berth::cli
