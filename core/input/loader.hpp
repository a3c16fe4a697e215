#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "api/gap.hpp"
#include "api/object_set.hpp"
#include "base/error.hpp"
#include "base/pool.hpp"
#include "input/input_reader.hpp"
#include "input/version_choice.hpp"

namespace berth {

/// Where an object was written.
struct Origin {
  /// An index into `Loaded::files`.
  int file = 0;
  int line = 0;
  /// If not, the object's status is the one that the API server gives a new object.
  bool had_status = false;
  /// As in Document.
  bool is_patch = false;
};

/// Another version of an object that the files hold, as an overlay has.
struct Variant {
  ObjectPtr object;
  Origin origin;
};

/// A cluster as its files give it.
struct Loaded {
  /// Where the object of this kind and name came from, or null if it was in no file.
  const Origin* origin(const Object& object) const;
  /// "pod.yaml:12", or "" for an object that was in no file.
  std::string place(const Object& object) const;
  /// A copy in which one of `overlays` has taken the places of the objects that it names.
  Loaded with(std::span<const Variant> overlay) const;

  ChosenVersion version;
  /// Those of that version, with the extras that were asked for and the gates that a dump shows to be on.
  Features features;
  ObjectSet objects;
  /// As in the files.
  std::vector<ObjectPtr> order;
  /// One for each of `order`.
  std::vector<Origin> origins;
  std::vector<std::string> files;
  Gaps gaps;
  /// The gates that are off, and whose fields a manifest has.
  FeatureSet dropped_gates;
  /// The versions that lost to a later one, and the patched ones. Those that seem to belong together are one
  /// overlay.
  std::vector<std::vector<Variant>> overlays;
  /// The hand-written workloads that took the place of a dumped one, and changed its template.
  std::vector<ObjectPtr> new_templates;
  /// The templates of the dumped workloads that a hand-written one replaced.
  std::map<Key, Value> dumped_templates;
  /// Warnings with their places, and what was skipped.
  std::vector<std::string> notes;
  /// The newest heartbeat, Lease renewal or creation time.
  std::optional<Time> newest;

 private:
  friend class Loader;

  /// The index into `order` of the object of this kind and name.
  std::optional<std::size_t> position_of(Kind kind, std::string_view ns, std::string_view name) const;

  /// The indexes into `order`, sorted by kind, namespace and name.
  std::vector<std::size_t> by_name_;
};

/// Reads files into one set of objects. Both steps throw an Error that names the file, line and object.
class Loader {
 public:
  /// `choice` and the input decide the version, in place of the one in `options`.
  explicit Loader(ReadOptions options = {}, VersionChoice choice = {});

  /// `text` need not outlive the call. `reached` is told the line of each object.
  void add(const std::string& file_name, std::string_view text, const std::function<void(int)>& reached = {});
  /// What a FileReader gives for one path.
  void add(std::span<const TextFile> files);

  /// Admits the objects kind by kind, so their order in the files does not matter.
  Loaded finish() &&;
  /// The version that `finish` would settle on now.
  ChosenVersion version_so_far() const;
  /// For a caller that comes to know it only after the files.
  void choose(VersionChoice choice) { choice_ = choice; }

 private:
  struct Draft {
    Kind kind;
    Value json;
    Origin origin;
    FeatureSet gates = {};
  };

  void take(Document document);
  void settle_name(Kind kind, Value& object);
  void keep(Draft draft);
  void replace(Draft& kept, Draft draft);
  Value admit(Draft draft) const;
  std::optional<Draft> patched(const Draft& patch);
  void gather_overlays();
  void settle_version();
  void heed_gates_of_dump();
  void drop_history();
  void admit_all();

  VersionChoice choice_;
  bool skips_history_;
  Loaded loaded_;
  /// It reads with every gate on, since the nodes that tell the version may come last.
  InputReader reader_;
  /// In the order of the files, one for each name.
  std::vector<Draft> drafts_;
  /// Indexes into `drafts_` by kind, namespace and name, while files are added. It is never iterated.
  std::unordered_map<std::string, std::size_t> index_;
  /// The hand-written drafts that a later one replaced, and the patches.
  std::vector<Draft> variants_;
  std::map<Kind, std::int64_t> counts_;
  Pool pool_;
  std::int64_t generated_names_ = 0;
};

}  // namespace berth
