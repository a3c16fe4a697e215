# The program `fuzz`. It takes only the few files of agent/ that parse something: a kubeconfig, a proxy's answer and a chart.

set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
find_package(OpenSSL REQUIRED)

add_executable(fuzz tests/fuzz/fuzz.cpp agent/client/kubeconfig.cpp agent/client/proxy.cpp
  agent/disk/files.cpp agent/http/message.cpp agent/render/outline.cpp)
target_include_directories(fuzz PRIVATE agent)
target_link_libraries(fuzz PRIVATE berth::core Boost::url OpenSSL::Crypto)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)

# Most targets spend their time in these layers. To optimise the rest would triple the build.
foreach(layer base api input)
  target_compile_options(berth_${layer} PRIVATE -O1)
endforeach()
target_compile_options(berth_base PRIVATE -fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/tests/fuzz/ignored.txt)
