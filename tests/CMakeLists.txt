# One doctest program for each folder of unit/, so that a layer's tests build without the layers after it.
add_library(berth_test_main STATIC unit/main.cpp)
target_include_directories(berth_test_main PUBLIC unit)
target_compile_definitions(berth_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

foreach(layer api store scheduler node controllers cluster advice rest shell)
  file(GLOB sources CONFIGURE_DEPENDS unit/${layer}/*.cpp)
  if(sources)
    add_executable(test_${layer} ${sources})
    target_link_libraries(test_${layer} PRIVATE berth_test_main berth_${layer})
    target_compile_options(test_${layer} PRIVATE -O0)
    add_test(NAME ${layer} COMMAND test_${layer} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  endif()
endforeach()
