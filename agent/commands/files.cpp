#include "commands/files.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "api/error.hpp"
#include "api/limits.hpp"
#include "api/lists.hpp"
#include "api/text.hpp"

namespace berth::cli {

namespace fs = std::filesystem;

std::vector<std::string> files_at(const std::string& path) {
  if (std::error_code ignored; !fs::is_directory(path, ignored)) return {path};
  constexpr std::array<std::string_view, 3> extensions{".yaml", ".yml", ".json"};
  std::vector<std::string> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
    if (!entry.is_directory() && contains(extensions, lower_case(entry.path().extension().string())))
      files.push_back(entry.path());
  }
  if (files.empty()) throw Error(path + ": this folder has no .yaml, .yml or .json file");
  std::sort(files.begin(), files.end());
  return files;
}

std::string read_file(const std::string& path) {
  const auto refuse = [&](std::string_view cause) { return Error(fmt::format("{}: {}", path, cause)); };
  const auto check_size = [&](std::uintmax_t bytes) {
    if (bytes > limits::input_bytes)
      throw refuse(fmt::format("one input may be at most {} GiB", limits::input_bytes >> 30));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      path == "-" ? stdin : std::fopen(path.c_str(), "rb"),
      [](std::FILE* open) { return open == stdin ? 0 : std::fclose(open); });
  if (!file) throw refuse(std::strerror(errno));
  std::string text;
  std::error_code unknown;
  if (const auto bytes = fs::file_size(path, unknown); !unknown) {
    check_size(bytes);
    text.reserve(bytes);
  }
  std::array<char, 1 << 16> chunk{};
  while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
    check_size(text.size() + count);
    text.append(chunk.data(), count);
  }
  if (std::ferror(file.get()) != 0) throw refuse(std::strerror(errno));
  return text;
}

}  // namespace berth::cli
