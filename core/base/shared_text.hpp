#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace berth {

/// What has several owners, and goes with the last. The count is not atomic: the core runs on one thread.
struct Counted {
  std::uint32_t owners = 1;
};

/// A string that never changes. Objects are mostly made of the same few keys and words, so a short text that
/// was asked for lately is handed out again.
struct SharedText : Counted, std::string {
  /// The caller becomes an owner of the result.
  static SharedText& of(std::string_view text);
  /// `text` has to be a SharedText.
  static SharedText& behind(const std::string& text) {
    return static_cast<SharedText&>(const_cast<std::string&>(text));
  }

  SharedText& retain() {
    ++owners;
    return *this;
  }
  void release();

 private:
  explicit SharedText(std::string_view text) : std::string(text) {}
};

}  // namespace berth
