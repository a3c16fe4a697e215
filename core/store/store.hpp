#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "api/object_set.hpp"
#include "api/pod.hpp"
#include "base/shared_map.hpp"

namespace berth {

/// One write. `before` is null for an object that is new, and `after` for one that has gone.
struct Change {
  /// The version that is known: the new one if there is one.
  const Object& object() const { return after ? *after : *before; }
  Kind kind() const { return object().kind; }

  std::int64_t version;
  ObjectPtr before;
  ObjectPtr after;
};

/// Versioned objects and the log of their changes. It applies no rule: that is the Registry's job.
/// A copy is a fork, and shares with the original all that neither has changed.
class Store {
 public:
  Store() = default;
  /// Takes in the objects as they are, and logs none of them.
  explicit Store(ObjectSet objects);

  const ObjectSet& objects() const { return objects_; }
  /// The resource version of the latest write.
  std::int64_t version() const { return version_; }

  /// Writes `json` with the next resource version. A new object shares what it can with `like`.
  ObjectPtr put(Kind kind, Value json, const Object* like = nullptr);
  void erase(const Object& object);
  /// Takes in an object as it is, from disk, and logs it as new.
  void restore(ObjectPtr object);
  /// Makes sure that later writes get versions above this one.
  void skip_to(std::int64_t version) { version_ = std::max(version_, version); }

  /// Oldest first. It grows until its owner calls `forget`.
  const std::deque<Change>& log() const { return log_; }
  /// Drops the oldest `count` changes.
  void forget(std::size_t count);
  /// Replaces the log with one in which every object is new, in the order of kinds.
  void restart_log();

  /// These lists are sorted by namespace and name.
  std::vector<Ptr<Pod>> pods_on(const std::string& node_name) const;
  /// The objects that have an `ownerReferences` entry with this uid.
  std::vector<ObjectPtr> dependents(const std::string& owner_uid) const;
  /// The pods and ReplicaSets of a namespace that have no controller, and so could be adopted.
  std::vector<ObjectPtr> strays(std::string_view ns) const;

  /// How many objects those three have listed. It measures work, where no clock may be read.
  std::int64_t listed() const { return listed_; }

 private:
  using Index = SharedMap<std::string, ObjectTable>;

  void record(ObjectPtr before, ObjectPtr after);
  void refile(const ObjectPtr& before, const ObjectPtr& after);

  ObjectSet objects_;
  std::int64_t version_ = 0;
  std::deque<Change> log_;
  Index by_node_;
  Index by_owner_;
  ObjectTable strays_;
  mutable std::int64_t listed_ = 0;
};

}  // namespace berth
