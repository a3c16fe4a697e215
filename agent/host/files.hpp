#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

// The small text files of /proc and /sys. Every function throws an Error that names the file.
namespace berth::host {

/// Owns an open file, or none.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }

 private:
  int number_;
};

[[noreturn]] void throw_errno(const std::string& path);

/// What a file held at one moment.
struct KernelFile {
  explicit KernelFile(std::string file);

  /// The number that the file starts with. "max" is the largest there is.
  std::int64_t number() const { return number_at(0, "a number"); }
  /// The number on the line that starts with `key`, as in "MemTotal:  1024 kB".
  std::int64_t field(std::string_view key) const;
  /// The number after the first `mark`.
  std::int64_t after(std::string_view mark) const;

  std::string path;
  std::string text;

 private:
  std::int64_t number_at(std::size_t at, std::string_view what) const;
};

}  // namespace berth::host
