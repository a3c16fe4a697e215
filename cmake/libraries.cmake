# The core's third-party libraries, as the target berth_libraries.

# {fmt} is compiled once from its headers, so that other files need only the light <fmt/core.h>.
file(CONFIGURE OUTPUT fmt.cpp CONTENT [[
#include <fmt/format-inl.h>
namespace fmt::detail {
template char decimal_point_impl(locale_ref);
template thousands_sep_result<char> thousands_sep_impl(locale_ref);
template dragonbox::decimal_fp<float> dragonbox::to_decimal(float) noexcept;
template dragonbox::decimal_fp<double> dragonbox::to_decimal(double) noexcept;
}
]])
add_library(berth_libraries STATIC ${PROJECT_BINARY_DIR}/fmt.cpp)

if(EMSCRIPTEN)
  target_compile_options(berth_libraries PRIVATE -fno-exceptions)
  include(cmake/sources.cmake)
  include(cmake/libarchive.cmake)
  include(cmake/libyaml.cmake)
  target_link_libraries(berth_libraries PUBLIC archive yaml)

  # Inlined, the YAML scanner and the formatter each become one huge function, which a browser soon takes for hot, and
  # compiles a second time while the page is still starting.
  target_compile_options(berth_libraries PRIVATE -fno-inline-functions)
  target_compile_options(yaml PRIVATE -fno-inline-functions)
  target_link_options(berth_libraries INTERFACE -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=60)

  # The host's C headers would hide Emscripten's, so each header-only library is linked into a folder apart.
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
  foreach(header boost/config.hpp concepts/concepts.hpp fmt/core.h meta/meta.hpp range/v3/all.hpp rapidjson/reader.h
                 std/detail/associated_types.hpp utf8cpp/utf8.h)
    string(REGEX MATCH "^[^/]+" folder ${header})
    find_path(${folder}_PARENT ${header} PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    file(CREATE_LINK ${${folder}_PARENT}/${folder} ${PROJECT_BINARY_DIR}/include/${folder} SYMBOLIC)
  endforeach()
  target_include_directories(berth_libraries SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/include)
else()
  find_path(RAPIDJSON_HEADERS rapidjson/reader.h REQUIRED)
  find_package(range-v3 REQUIRED)
  find_library(YAML_LIBRARY yaml REQUIRED)
  # The shared libarchive would load libxml2 and ICU into every idle agent, for a format that Berth does not read.
  find_library(ARCHIVE_LIBRARY NAMES libarchive.a archive REQUIRED)
  target_link_libraries(berth_libraries PUBLIC ${YAML_LIBRARY} ${ARCHIVE_LIBRARY} bz2 lzma nettle z zstd)
endif()
