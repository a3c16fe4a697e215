#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace berth::cli {

/// The text of one input. A large file is mapped, so that a dump need not be in memory beside its objects.
class InputText {
 public:
  explicit InputText(std::string text) : text_(std::move(text)) {}
  /// Throws as `read_file` does.
  static InputText of_file(const std::string& path);

  std::string_view text() const { return mapping_ ? std::string_view(mapping_.get(), mapped_size_) : text_; }
  /// Call it for each object that is read. Now and then it lets go of the pages that were touched.
  void note_progress() const;

 private:
  std::string text_;
  std::shared_ptr<char> mapping_;
  std::size_t mapped_size_ = 0;
  mutable std::int64_t objects_ = 0;
};

}  // namespace berth::cli
