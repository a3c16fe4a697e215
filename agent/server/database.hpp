#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "store/store.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace berth::server {

/// One of the server's own facts, such as a host's token. An empty value erases it.
struct Note {
  std::string topic;
  std::string key;
  std::string value;
};

/// The server's state in SQLite. Every call throws Error if SQLite fails.
class Database {
 public:
  /// Makes the folder if need be, and holds it against any other server. With no folder, notes are
  /// kept in memory, and objects not at all.
  explicit Database(const std::optional<std::filesystem::path>& folder);

  std::vector<ObjectPtr> objects();
  /// The resource version of the last change that was saved.
  std::int64_t version();
  std::map<std::string, std::string> notes(std::string_view topic);

  /// All of it is on the disk when this returns, and none of it if this throws.
  void save(std::span<const Note> notes, std::span<const Change> changes = {});

 private:
  using Row = std::vector<std::string_view>;

  void prepare_schema();
  void put(const Note& note);
  void put(const Change& change);
  void run(const char* sql, const Row& parameters = {}, const std::function<void(const Row&)>& each = {});
  void check(int result) const;

  std::string path_;
  bool keeps_objects_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
  std::map<std::string_view, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> statements_;
};

}  // namespace berth::server
