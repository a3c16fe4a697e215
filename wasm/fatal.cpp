// The two ways in which an instance dies. Neither throws a C++ exception, which keeps the module small: see
// cmake/emscripten.cmake. The page then makes its cluster again in a new instance.

#include <cstdlib>
#include <new>

/// Defined in imports.js.
extern "C" [[noreturn]] void berth_out_of_memory();

// NOLINTNEXTLINE(misc-new-delete-overloads): the library's `delete` calls free.
void* operator new(std::size_t size) {
  void* memory = std::malloc(size);
  if (memory == nullptr) berth_out_of_memory();
  return memory;
}

extern "C" void abort() { __builtin_trap(); }
