#include "input/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <array>
#include <map>
#include <memory>
#include <set>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/lists.hpp"
#include "input/layout.hpp"

namespace berth {
namespace {

class Archive {
 public:
  explicit Archive(std::string_view bytes) : handle_(archive_read_new(), archive_read_free) {
    archive_read_support_filter_gzip(handle_.get());
    archive_read_support_format_tar(handle_.get());
    archive_read_support_format_zip(handle_.get());
    archive_read_support_format_empty(handle_.get());
    archive_read_support_format_raw(handle_.get());
    check(archive_read_open_memory(handle_.get(), bytes.data(), bytes.size()));
  }

  /// Null after the last.
  archive_entry* next_entry() {
    archive_entry* entry = nullptr;
    const int result = archive_read_next_header(handle_.get(), &entry);
    check(result);
    return result == ARCHIVE_EOF ? nullptr : entry;
  }

  bool is_one_file() const { return archive_format(handle_.get()) == ARCHIVE_FORMAT_RAW; }

  std::string read_entry() {
    std::string text;
    std::array<char, 1 << 15> chunk{};
    while (const auto count = archive_read_data(handle_.get(), chunk.data(), chunk.size())) {
      if (count < 0) check(ARCHIVE_FATAL);
      charge(count);
      text.append(chunk.data(), static_cast<std::size_t>(count));
    }
    return text;
  }

 private:
  void check(int result) const {
    // A warning is about a file's name or mode.
    if (result >= ARCHIVE_WARN) return;
    const char* cause = archive_error_string(handle_.get());
    throw Error(fmt::format("the archive cannot be read: {}", cause ? cause : "it is damaged"));
  }

  void charge(std::int64_t bytes) {
    unpacked_ += bytes;
    if (unpacked_ <= limits::input_bytes) return;
    throw Error(fmt::format("the archive holds more than the limit of {} MiB", limits::input_bytes >> 20),
                Error::Reason::RequestEntityTooLarge);
  }

  std::unique_ptr<archive, int (*)(archive*)> handle_;
  std::int64_t unpacked_ = 0;
};

}  // namespace

bool is_archive(std::string_view bytes) {
  constexpr std::size_t tar_magic_at = 257;
  const bool is_tar = bytes.size() > tar_magic_at && bytes.substr(tar_magic_at).starts_with("ustar") &&
                      contains(bytes.substr(0, tar_magic_at), '\0');
  return is_tar || bytes.starts_with("\x1f\x8b") || bytes.starts_with("PK\x03\x04");
}

std::vector<TextFile> unpack(const std::string& name, std::string_view bytes) {
  Archive archive(bytes);
  std::vector<TextFile> files;
  std::set<std::string> paths;
  /// Where each symbolic link leads.
  std::map<std::string, std::string> links;
  while (archive_entry* entry = archive.next_entry()) {
    if (archive.is_one_file()) return {{name, archive.read_entry()}};
    const char* stated = archive_entry_pathname(entry);
    // The C locale cannot spell every name. What the file holds then decides.
    const std::string path = resolved_path(stated ? stated : "?.yaml");
    if (is_hidden(path)) continue;
    if (const char* target = archive_entry_symlink(entry); target && may_hold_manifests(path))
      links[path] = resolved_path(fmt::format("{}/../{}", path, target));
    if (archive_entry_filetype(entry) != AE_IFREG) continue;
    if (may_hold_manifests(path)) paths.insert(path);
    files.push_back({fmt::format("{}/{}", name, path),
                     may_hold_manifests(path) || path.ends_with(".tpl") ? archive.read_entry() : "", true});
  }
  // A link to something that is not read counts as an empty file.
  for (const auto& [path, target] : links) {
    if (!paths.contains(target)) files.push_back({fmt::format("{}/{}", name, path), "", true});
  }
  sort_by(files, &TextFile::name);
  return files;
}

}  // namespace berth
