# The core's third-party libraries, as the target berth_libraries.

find_package(nlohmann_json REQUIRED)
find_package(range-v3 REQUIRED)
find_library(YAML_LIBRARY yaml REQUIRED)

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
target_link_libraries(berth_libraries PUBLIC ${YAML_LIBRARY})
