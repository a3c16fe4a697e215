#include "controllers/garbage_collector.hpp"

#include <map>

#include "base/lists.hpp"
#include "controllers/ownership.hpp"

namespace berth {
namespace {

/// Deletes what has lost its last owner, and carries out foreground and orphaning deletions. It acts
/// only on deletions that it sees: an owner that a dump leaves out is taken to exist.
class GarbageCollector final : public Clonable<GarbageCollector> {
 public:
  void observe(const World& world, const Change& change) override {
    const Object& object = change.object();
    if (change.after) {
      if (!object.deleted || object.finalizers().empty()) return;
      waiting_.insert_or_assign(object.uid, Key(object));
      return queue.add(object);
    }
    waiting_.erase(object.uid);
    if (object.kind == Kind::Event) return;
    if (!world.api.store.dependents(object.uid).empty()) {
      gone_.emplace(object, object.uid);
      queue.add(object);
    }
    if (!object.owner) return;
    if (const auto owner = waiting_.find(object.owner->uid); owner != waiting_.end())
      queue.add(owner->second);
  }

  void sync(World& world, const Key& key) override {
    for (auto gone = gone_.find(key); gone != gone_.end(); gone = gone_.find(key)) {
      collect_dependents(world, gone->second);
      if (world.pace.has_paused) return;
      gone_.erase(gone);
    }
    const ObjectPtr owner = world.find(key);
    if (!owner || !owner->deleted) return;
    Value json = owner->json;
    if (owner->has_finalizer("orphan")) {
      for (const ObjectPtr& dependent : world.api.store.dependents(owner->uid)) {
        if (world.pace.must_pause()) return;
        disown(world.api, *dependent, owner->uid);
      }
      remove_finalizer(json, "orphan");
    } else if (owner->has_finalizer("foregroundDeletion")) {
      collect_dependents(world, owner->uid, DeleteOptions::Propagation::Foreground);
      if (world.pace.has_paused) return;
      const auto blocks = [&](const ObjectPtr& dependent) {
        return dependent->owner && dependent->owner->uid == owner->uid;
      };
      if (ranges::none_of(world.api.store.dependents(owner->uid), blocks))
        remove_finalizer(json, "foregroundDeletion");
    }
    world.api.write(*owner, std::move(json));
  }

 private:
  /// The uids of deleted owners whose dependents are still to go.
  std::multimap<Key, std::string> gone_;
  /// By uid, the terminating objects that a finalizer holds, and that may be waiting for their dependents.
  std::map<std::string, Key> waiting_;
};

}  // namespace

void collect_dependents(World& world, const std::string& owner_uid, DeleteOptions::Propagation propagation) {
  Registry& api = world.api;
  for (const ObjectPtr& dependent : api.store.dependents(owner_uid)) {
    const bool has_other_owner = dependent->owner_references.items().size() > 1;
    if (!has_other_owner && (dependent->deleted || dependent->kind == Kind::Namespace)) continue;
    if (world.pace.must_pause()) return;
    if (has_other_owner) {
      disown(api, *dependent, owner_uid);
    } else {
      const bool has_own = !api.store.dependents(dependent->uid).empty();
      api.remove(*dependent, {.propagation = has_own ? propagation : DeleteOptions::Propagation::Background});
    }
  }
}

std::unique_ptr<Controller> garbage_collector() { return std::make_unique<GarbageCollector>(); }

}  // namespace berth
