# The core as an ES module: berth.js and berth.wasm, at the top of the build folder.

# These stand in for parts of the C and C++ libraries.
add_executable(berth ascii.cpp fatal.cpp)
set_source_files_properties(ascii.cpp fatal.cpp PROPERTIES COMPILE_OPTIONS -fno-exceptions)
set_target_properties(berth PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_library(berth_bridge OBJECT bridge.cpp)
target_link_libraries(berth_bridge PUBLIC berth::core)
# An emsdk lacks the tools with which merge_core.py makes the module smaller.
if(CMAKE_CXX_COMPILER_VERSION MATCHES "^14\\.")
  list(TRANSFORM layers PREPEND berth_ OUTPUT_VARIABLE libraries)
  list(APPEND libraries berth_libraries archive yaml)
  list(TRANSFORM libraries REPLACE "(.+)" "$<TARGET_FILE:\\1>")
  add_custom_command(OUTPUT core.o
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/merge_core.py ${less_inlining} core.o $<TARGET_OBJECTS:berth_bridge> ${libraries}
    DEPENDS merge_core.py berth_bridge $<TARGET_OBJECTS:berth_bridge> ${libraries})
  target_sources(berth PRIVATE core.o)
else()
  target_link_libraries(berth PRIVATE berth_bridge)
endif()

target_link_options(berth PRIVATE
  --no-entry
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0 # A page's content security policy need not allow eval.
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sTOTAL_STACK=1MB
  -sINCOMING_MODULE_JS_API=wasmBinary,locateFile
  -sEXPORTED_FUNCTIONS=_berth_call,_berth_reply_size,_malloc,_free -sEXPORTED_RUNTIME_METHODS=HEAPU8
  --js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
file(GLOB scripts *.js *.py)
set_target_properties(berth PROPERTIES LINK_DEPENDS "${scripts}")

# These only make the download smaller.
find_program(WASM_OPT wasm-opt HINTS ${EMSCRIPTEN_ROOT_PATH}/../bin REQUIRED)
add_custom_command(TARGET berth POST_BUILD
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/regularise_code.py ${WASM_OPT} ${PROJECT_BINARY_DIR}/berth.wasm
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/order_functions.py ${PROJECT_BINARY_DIR}/berth.wasm)

# Debian's Emscripten finds its JavaScript tools only through this variable.
set_target_properties(berth PROPERTIES CXX_LINKER_LAUNCHER "env;NODE_PATH=/usr/share/nodejs")
