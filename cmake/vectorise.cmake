# The scheduler's loops over nodes are vectorised only at a higher level of optimisation than the rest gets.

if(NOT EMSCRIPTEN)
  target_compile_options(berth_scheduler PRIVATE $<$<CONFIG:Release>:-O3>)
  return()
endif()

# In WebAssembly that costs size, so only the files that have such a loop get it.
get_target_property(sources berth_scheduler SOURCES)
foreach(source IN LISTS sources)
  file(STRINGS ${source} hot_loops REGEX BERTH_VECTORISED)
  if(hot_loops)
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
  endif()
endforeach()
