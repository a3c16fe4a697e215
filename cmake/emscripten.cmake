# Compiler settings for WebAssembly. Every reader downloads it, so they are about size.

set(CMAKE_C_FLAGS_RELEASE "-Os -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-Oz -DNDEBUG")
# Every browser that has exceptions has the others.
set(features -fwasm-exceptions -msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint)
# With -Os or -Oz, Emscripten stops all inlining, which is both larger and slower.
add_compile_options(${features} -flto -finline-functions)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fno-rtti;-fno-c++-static-destructors>")
# Linking with -Oz would bring in a C library that copies byte by byte.
add_link_options(${features} -flto $<$<CONFIG:Release>:-Os>)
# LLVM counts a call as five more instructions, which is too many for WebAssembly, and so inlines too much.
set(less_inlining -inline-call-penalty=10)
add_link_options(LINKER:-mllvm,${less_inlining})
# {fmt} would otherwise bring in all of std::locale.
add_compile_definitions(FMT_STATIC_THOUSANDS_SEPARATOR=44)
# It would also lay out its arguments anew at each call.
add_compile_definitions(FMT_INLINE=inline)
# With this, formatting a 128-bit integer does not compile.
add_compile_definitions(FMT_USE_INT128=0)
# A std::function then needs one function for each small lambda, and not a table of seven.
add_compile_definitions(_LIBCPP_ABI_OPTIMIZED_FUNCTION)
# A list of constants is then data, and not code that writes it to the stack.
add_compile_options(-fmerge-all-constants)

# Each call that may throw needs code to clean up after it. So only Berth itself throws: the libraries stop the
# instance where they would, as on an index out of range, and so does wasm/fatal.cpp when memory runs out.
add_compile_definitions(_LIBCPP_NO_EXCEPTIONS _LIBCPP_DISABLE_EXTERN_TEMPLATE FMT_EXCEPTIONS=0)
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fno-aligned-allocation>)
# These call only libraries, and are called from everywhere.
set_source_files_properties(core/base/error.cpp core/base/shared_text.cpp core/base/text.cpp core/base/value.cpp
  PROPERTIES COMPILE_OPTIONS -fno-exceptions)
# Loading spends a third of its time in these, and they are small.
set_property(SOURCE core/base/parsing/json_parser.cpp core/api/quantity.cpp core/base/shared_text.cpp
  core/base/value.cpp
  APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

# Which calls cannot throw is known only when linking, so all optimisation waits until then. Only LLVM's older
# pipeline, which version 15 dropped, follows that through a chain of calls.
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 15)
  add_compile_options("SHELL:-Xclang -disable-llvm-passes")
  add_link_options(LINKER:--lto-legacy-pass-manager)
endif()
