#include "controllers/controller.hpp"

namespace berth {
namespace {

/// Empties a namespace that is being deleted, and then lets it go.
class NamespaceController final : public Clonable<NamespaceController> {
 public:
  void observe(const World& /*world*/, const Change& change) override {
    const Object& object = change.object();
    if (object.kind == Kind::Namespace) {
      closing_.erase(object.name);
      if (change.after && object.deleted) closing_.insert(object.name);
    }
    const std::string& ns = object.kind == Kind::Namespace ? object.name : object.ns;
    if (closing_.contains(ns)) queue.add({Kind::Namespace, "", ns});
  }

  void sync(World& world, const Key& key) override {
    const ObjectPtr ns = world.find(key);
    if (!ns || !ns->deleted) return;
    bool is_empty = true;
    for (const Kind kind : world.objects().kinds()) {
      for (const ObjectPtr& object : world.objects().list(kind, ns->name)) {
        if (!object->deleted && world.pace.must_pause()) return;
        const bool lingers = object->deleted || world.api.remove(*object) != nullptr;
        if (lingers) is_empty = false;
      }
    }
    if (!is_empty) return;
    Value json = ns->json;
    json.set("spec", Value::map());
    world.api.write(*ns, std::move(json));
  }

 private:
  std::set<std::string> closing_;
};

}  // namespace

std::unique_ptr<Controller> namespace_controller() { return std::make_unique<NamespaceController>(); }

}  // namespace berth
