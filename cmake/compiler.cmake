# Compiler settings. The build type is Release, Sanitize, Fuzz, or none for a quick unoptimised build.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Paths are hashed relative to the checkout, so all checkouts share one cache.
find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_DEPEND=1 CCACHE_NOHASHDIR=1 ${CCACHE})
endif()

# Fused multiply-add would round scores differently from Kubernetes, and from WebAssembly.
add_compile_options(-ffp-contract=off)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers>")

if(EMSCRIPTEN)
  include(cmake/emscripten.cmake)
else()
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
  set(CMAKE_CXX_FLAGS_SANITIZE
      "-g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize=vptr -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS")
  set(CMAKE_CXX_FLAGS_FUZZ "${CMAKE_CXX_FLAGS_SANITIZE} -fsanitize=fuzzer-no-link")
  add_compile_options(-fno-trapping-math)
  add_link_options(-fuse-ld=lld LINKER:--as-needed)
endif()
