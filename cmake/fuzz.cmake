# The program `fuzz`. It takes only the few files of agent/ that read a kubeconfig, and so needs no Boost.

find_package(OpenSSL REQUIRED)

add_executable(fuzz tests/fuzz/fuzz.cpp agent/client/kubeconfig.cpp agent/commands/files.cpp agent/http/message.cpp)
target_include_directories(fuzz PRIVATE agent)
target_link_libraries(fuzz PRIVATE berth::core OpenSSL::Crypto)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)

# Most targets spend their time in this layer. To optimise the rest would triple the build.
target_compile_options(berth_api PRIVATE -O1)
