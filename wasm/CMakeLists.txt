# The core as an ES module: berth.js and berth.wasm, at the top of the build folder.

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(berth ${sources})
set_source_files_properties(fatal.cpp PROPERTIES COMPILE_OPTIONS -fno-exceptions)
set_target_properties(berth PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(berth PRIVATE berth::core)
target_link_options(berth PRIVATE
  --no-entry
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0 # A page's content security policy need not allow eval.
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sTOTAL_STACK=1MB
  -sINCOMING_MODULE_JS_API=wasmBinary,locateFile
  -sEXPORTED_FUNCTIONS=_berth_call,_berth_reply_size,_malloc,_free -sEXPORTED_RUNTIME_METHODS=HEAPU8
  --js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
set_target_properties(berth PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
find_program(WASM_OPT wasm-opt HINTS ${EMSCRIPTEN_ROOT_PATH}/../bin REQUIRED)
add_custom_command(TARGET berth POST_BUILD
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/regularise_code.py ${WASM_OPT} ${PROJECT_BINARY_DIR}/berth.wasm
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/order_functions.py ${PROJECT_BINARY_DIR}/berth.wasm)

# Debian's Emscripten finds its JavaScript tools only through this variable.
set_target_properties(berth PROPERTIES CXX_LINKER_LAUNCHER "env;NODE_PATH=/usr/share/nodejs")
