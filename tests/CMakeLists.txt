find_package(ZLIB REQUIRED)

# One doctest program for each folder of unit/, so that a layer's tests build without the layers after it.
# The target `unit_tests` builds them all.
add_library(berth_test_main STATIC EXCLUDE_FROM_ALL unit/main.cpp)
target_include_directories(berth_test_main PUBLIC unit)
target_compile_definitions(berth_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_link_libraries(berth_test_main PUBLIC ZLIB::ZLIB)

add_custom_target(unit_tests)
foreach(layer IN LISTS layers ITEMS agent)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS unit/${layer}/*.cpp)
  if(sources)
    add_executable(test_${layer} EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(test_${layer} PRIVATE berth_test_main berth::${layer})
    target_compile_options(test_${layer} PRIVATE -O0)
    compile_by_folder(test_${layer})
    add_dependencies(unit_tests test_${layer})
    add_test(NAME ${layer} COMMAND test_${layer} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  endif()
endforeach()

# bench/NAME.cpp is the program bench_NAME, built only on request. The target `benchmarks` builds them all.
add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(bench_${name} PRIVATE berth::core)
  add_dependencies(benchmarks bench_${name})
endforeach()
