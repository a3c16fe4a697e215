#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "api/error.hpp"
#include "api/object_set.hpp"
#include "api/pool.hpp"

namespace berth {

struct LoadOptions {
  std::string default_namespace = "default";
  bool required_during_execution = false;
};

/// Where an object was written.
struct Origin {
  /// An index into `Loaded::files`.
  int file = 0;
  int line = 0;
  /// If not, the object's status is the one that the API server gives a new object.
  bool had_status = false;
};

/// A snapshot of a cluster.
struct Loaded {
  /// Where the object of this kind and name came from, or null if it was in no file.
  const Origin* origin(const Object& object) const;
  /// "pod.yaml:12", or "" for an object that was in no file.
  std::string place(const Object& object) const;

  ObjectSet objects;
  /// As in the files.
  std::vector<ObjectPtr> order;
  /// One for each of `order`.
  std::vector<Origin> origins;
  std::vector<std::string> files;
  /// Warnings with their places, and what was skipped.
  std::vector<std::string> notes;
  /// The newest heartbeat, Lease renewal or creation time.
  std::optional<Time> newest;

 private:
  friend class Loader;
  /// Indexes into `order`, by kind, namespace and name. It is never iterated.
  std::unordered_map<std::string, std::size_t> index_;
};

/// Reads files into one snapshot. Both steps throw an Error that names the file, line and object.
class Loader {
 public:
  explicit Loader(LoadOptions options = {}) : options_(std::move(options)) {}

  /// `text` need not outlive the call. `reached` is told the line of each object.
  void add(const std::string& file_name, std::string_view text, const std::function<void(int)>& reached = {});
  /// Admits the objects kind by kind, so their order in the files does not matter.
  Loaded finish() &&;

 private:
  struct Draft {
    Kind kind;
    Value json;
  };

  void add_document(Value document);
  void settle_name(Kind kind, Value& object);
  void keep(Draft draft, Origin origin);
  void note(const Problem& warning, const std::string& subject);
  void note_totals();
  Value admit(Draft draft, Origin origin) const;

  LoadOptions options_;
  Loaded loaded_;
  /// One for each of `loaded_.origins`.
  std::vector<Draft> drafts_;
  std::array<std::int64_t, kind_count> counts_{};
  Pool pool_;
  /// Counts by kind, and by field.
  std::map<std::string, std::int64_t> skipped_;
  std::map<std::string, std::int64_t> unknown_fields_;
  std::int64_t generated_names_ = 0;
  std::int64_t warnings_ = 0;
};

}  // namespace berth
