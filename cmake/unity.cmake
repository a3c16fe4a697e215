# Compiles each folder's files as one, which makes a build three times quicker: most of a small file's time goes
# on headers and on the templates that its neighbours use too. So a name in an unnamed namespace must be the only
# one of its kind in its folder. -DBERTH_UNITY=OFF compiles file by file.

option(BERTH_UNITY "Compile each folder as one file" ON)

function(compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${BERTH_UNITY} UNITY_BUILD_MODE GROUP)
  # g++ takes a source file that is included for a header, where this warning would be right.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${name})
  endforeach()
endfunction()
