#include "server/database.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>

#include "api/custom_resources.hpp"
#include "base/error.hpp"
#include "base/pool.hpp"
#include "base/text.hpp"
#include "server/record.hpp"

namespace berth::server {
namespace {

constexpr std::string_view schema_version = "1";
constexpr const char* schema = R"(
  CREATE TABLE objects (kind TEXT, namespace TEXT, name TEXT, record BLOB NOT NULL,
                        PRIMARY KEY (kind, namespace, name));
  CREATE TABLE notes (topic TEXT, key TEXT, value TEXT NOT NULL, PRIMARY KEY (topic, key)) WITHOUT ROWID;
  PRAGMA user_version = 1;
)";

/// The file holds keys and tokens. It may have come from a backup with any mode, and so may a log beside it.
/// SQLite gives a new log the file's mode.
std::string private_file_in(const std::filesystem::path& folder) {
  std::error_code error;
  if (std::filesystem::create_directories(folder, error)) chmod(folder.c_str(), S_IRWXU);
  const std::string path = std::filesystem::absolute(folder / "berth.db");
  const int file = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0)
    throw Error(fmt::format("cannot open {}: {}", path, error ? error.message() : std::strerror(errno)));
  close(file);
  for (const std::string& each : {path, path + "-wal", path + "-shm", path + "-journal"}) {
    if (chmod(each.c_str(), S_IRUSR | S_IWUSR) != 0 && errno != ENOENT)
      throw Error(fmt::format("cannot make {} private: {}", each, std::strerror(errno)));
  }
  return path;
}

/// Kubernetes' own kinds have names that differ, so a folder from before there were others needs no
/// migration. A custom kind may share its name with any, and has its group too.
std::string column_for(const KindInfo& kind) {
  return kind.is_custom_resource ? fmt::format("{}.{}", kind.name, kind.group()) : std::string(kind.name);
}

}  // namespace

Database::Database(const std::optional<std::filesystem::path>& folder)
    : path_(folder ? private_file_in(*folder) : ":memory:"),
      keeps_objects_(folder),
      handle_(nullptr, sqlite3_close) {
  sqlite3* opened = nullptr;
  const int result = sqlite3_open_v2(path_.c_str(), &opened, SQLITE_OPEN_READWRITE, nullptr);
  handle_.reset(opened);
  check(result);
  run("PRAGMA locking_mode = EXCLUSIVE");
  run("PRAGMA journal_mode = WAL");
  run("PRAGMA synchronous = FULL");
  // No request is answered during a checkpoint, so each is kept to a megabyte.
  run("PRAGMA wal_autocheckpoint = 250");
  prepare_schema();
}

void Database::prepare_schema() {
  run("BEGIN EXCLUSIVE");
  std::string found;
  run("PRAGMA user_version", {}, [&](const Row& row) { found = row[0]; });
  if (found == "0") {
    check(sqlite3_exec(handle_.get(), schema, nullptr, nullptr, nullptr));
  } else if (found != schema_version) {
    throw Error(
        fmt::format("{} has schema version {}, and this Berth knows only {}: use the Berth that wrote it",
                    path_, found, schema_version));
  }
  run("COMMIT");
}

std::vector<ObjectPtr> Database::objects() {
  std::vector<ObjectPtr> all;
  Pool pool;
  run("SELECT kind, record FROM objects ORDER BY kind, namespace, name", {}, [&](const Row& row) {
    Value json = from_record(row[1]);
    pool.share(json);
    const KindInfo* built_in = kind_named(row[0]);
    const Kind kind = built_in ? built_in->kind : guessed_kind_of(json);
    const Object* like = !all.empty() && all.back()->kind == kind ? all.back().get() : nullptr;
    all.push_back(make_object(kind, std::move(json), like));
  });
  return all;
}

std::int64_t Database::version() { return parse_integer(notes("store")["version"]).value_or(0); }

std::map<std::string, std::string> Database::notes(std::string_view topic) {
  std::map<std::string, std::string> found;
  run("SELECT key, value FROM notes WHERE topic = ?", {topic},
      [&](const Row& row) { found.emplace(row[0], row[1]); });
  return found;
}

void Database::save(std::span<const Note> notes, std::span<const Change> changes) {
  if (!keeps_objects_) changes = {};
  if (notes.empty() && changes.empty()) return;
  try {
    run("BEGIN");
    for (const Note& note : notes) put(note);
    for (const Change& change : changes) put(change);
    if (!changes.empty()) put({"store", "version", std::to_string(changes.back().version)});
    run("COMMIT");
  } catch (const Error&) {
    // After a checkpoint, SQLite writes its log from the start again, which takes no new space.
    sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    sqlite3_wal_checkpoint(handle_.get(), nullptr);
    throw;
  }
}

void Database::put(const Note& note) {
  if (note.value.empty()) return run("DELETE FROM notes WHERE topic = ? AND key = ?", {note.topic, note.key});
  run("REPLACE INTO notes VALUES (?, ?, ?)", {note.topic, note.key, note.value});
}

void Database::put(const Change& change) {
  const Object& object = change.object();
  const std::string kind = column_for(info(object.kind));
  if (!change.after) {
    return run("DELETE FROM objects WHERE kind = ? AND namespace = ? AND name = ?",
               {kind, object.ns, object.name});
  }
  run("INSERT INTO objects VALUES (?, ?, ?, CAST(? AS BLOB)) ON CONFLICT DO UPDATE SET record = "
      "excluded.record",
      {kind, object.ns, object.name, to_record(object.json)});
}

void Database::run(const char* sql, const Row& parameters, const std::function<void(const Row&)>& each) {
  auto& prepared = statements_.try_emplace(sql, nullptr, sqlite3_finalize).first->second;
  sqlite3_stmt* statement = prepared.get();
  if (!statement) {
    check(sqlite3_prepare_v2(handle_.get(), sql, -1, &statement, nullptr));
    prepared.reset(statement);
  }
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> resets(statement, sqlite3_reset);
  for (int index = 0; const std::string_view text : parameters) {
    check(sqlite3_bind_text64(statement, ++index, text.data(), text.size(), SQLITE_STATIC, SQLITE_UTF8));
  }
  int result = sqlite3_step(statement);
  for (; result == SQLITE_ROW; result = sqlite3_step(statement)) {
    Row row;
    for (int column = 0; column < sqlite3_column_count(statement); ++column) {
      const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
      row.emplace_back(bytes, sqlite3_column_bytes(statement, column));
    }
    if (each) each(row);
  }
  check(result);
}

void Database::check(int result) const {
  if (result == SQLITE_OK || result == SQLITE_DONE) return;
  if (result == SQLITE_BUSY) throw Error(fmt::format("{} is in use by another server", path_));
  throw Error(fmt::format("{}: {}", path_, sqlite3_errmsg(handle_.get())), Error::Reason::InternalError);
}

}  // namespace berth::server
