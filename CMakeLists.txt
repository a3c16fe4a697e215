cmake_minimum_required(VERSION 3.25)
project(berth VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

include(cmake/libraries.cmake)

# Fused multiply-add would round scores differently from Kubernetes, and from WebAssembly.
add_compile_options(-ffp-contract=off -fno-trapping-math -Wall -Wextra -Wshadow)

# One library for each folder of the core, each built on those before it.
set(below berth_libraries)
foreach(layer api store scheduler node controllers cluster advice rest shell)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/${layer}/*.cpp)
  if(sources)
    add_library(berth_${layer} STATIC ${sources})
    target_include_directories(berth_${layer} PUBLIC core)
    target_link_libraries(berth_${layer} PUBLIC ${below})
    set(below berth_${layer})
  endif()
endforeach()
add_library(berth::core ALIAS ${below})

enable_testing()
add_subdirectory(tests)
