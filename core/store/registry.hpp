#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "store/store.hpp"

namespace berth {

enum class DryRun : bool { No, Yes };

struct DeleteOptions {
  enum class Propagation : std::uint8_t { Background, Foreground, Orphan };

  /// Only a pod on a node goes gracefully. Absent means its `terminationGracePeriodSeconds`.
  std::optional<std::int64_t> grace_seconds = {};
  Propagation propagation = Propagation::Background;
  DryRun dry_run = DryRun::No;
};

/// The API server's rules for writing to a Store: names, uids, admission, conflicts, generations,
/// finalizers and graceful deletion. A write that is refused throws an Error whose cause is in
/// Kubernetes' words, and changes no object. It may use up a generated name, as a dry run does.
class Registry {
 public:
  Registry(Time start, std::uint64_t hash_seed) : now(start), seed(hash_seed) {}

  const ObjectSet& objects() const { return store.objects(); }
  /// Throws NotFound.
  ObjectPtr get(Kind kind, std::string_view ns, std::string_view name) const;

  /// `json` has been through `decode`, and has its namespace. `like` is as in `Store::put`.
  ObjectPtr create(Kind kind, Value json, DryRun dry_run = DryRun::No, const Object* like = nullptr);
  /// Replaces all but the status. A `resourceVersion` or `uid` in `json` must be the current one.
  /// An update that changes nothing writes nothing.
  ObjectPtr update(Kind kind, Value json, DryRun dry_run = DryRun::No);
  /// Replaces the status, labels and annotations, on the same terms.
  ObjectPtr update_status(Kind kind, const Value& json, DryRun dry_run = DryRun::No);

  /// For controllers, which are trusted: writes any change to the current version of an object,
  /// with no admission. Returns the new version, or the last one if that let the object go.
  ObjectPtr write(const Object& current, Value json);
  ObjectPtr write_status(const Object& current, Value status);
  /// The same for an object that does not exist yet. `like` is as for `Store::put`.
  ObjectPtr write_new(Kind kind, Value json, const Object* like = nullptr);

  /// Returns the object if it lingers, for its grace period or its finalizers, and else null.
  ObjectPtr remove(const Object& current, const DeleteOptions& options = {});
  /// Assigns a pending pod to a node.
  ObjectPtr bind(const Pod& pod, const std::string& node_name);

  /// A uid that no other object has had.
  std::string new_uid(Kind kind, std::string_view ns, std::string_view name) const;

  Store store;
  /// What timestamps are taken from.
  Time now;
  /// What generated names and uids are derived from.
  std::uint64_t seed;
  Features features;

 private:
  std::string unused_name(Kind kind, const std::string& ns, const std::string& prefix);
  void check_room(Kind kind, const std::string& ns) const;
  void charge_quotas(const Object& created);
  ObjectPtr current_for(Kind kind, const Value& json) const;
  ObjectPtr commit(const Object& current, Value json, DryRun dry_run);

  /// How many names each `generateName` has given.
  SharedMap<std::string, std::int64_t> names_given_;
};

/// Throws if a workload asks for more pods than Berth holds, or for far more than could ever run.
void check_replicas(const Value& workload, const ObjectSet& objects);

/// Takes one finalizer off an object's JSON.
void remove_finalizer(Value& json, std::string_view finalizer);

}  // namespace berth
