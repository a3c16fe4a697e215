#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "api/name_index.hpp"
#include "api/object_table.hpp"
#include "api/selector_index.hpp"
#include "base/lists.hpp"

namespace berth {

/// Objects by kind, sorted by namespace and name. A copy is cheap.
class ObjectSet {
 public:
  /// Both return the object that was there, or null.
  ObjectPtr put(const ObjectPtr& object) {
    ObjectPtr old = names_.put(object);
    table(object->kind).update(old.get(), object);
    selectors_.update(old.get(), object);
    return old;
  }
  ObjectPtr erase(Kind kind, std::string_view ns, std::string_view name) {
    ObjectPtr old = table(kind).erase({kind, ns, name});
    if (old) names_.erase(ObjectTable::Key::of(*old));
    selectors_.update(old.get(), nullptr);
    return old;
  }

  /// Null if absent. `ns` is empty for a kind that has no namespace.
  template <class View = Object>
  Ptr<View> find(Kind kind, std::string_view ns, std::string_view name) const {
    return as<View>(names_.find({kind, ns, name}));
  }
  template <class View>
  Ptr<View> find(std::string_view ns, std::string_view name) const {
    return find<View>(View::of_kind, ns, name);
  }

  /// The objects of one namespace, or of all if `ns` is empty.
  template <class View = Object>
  std::vector<Ptr<View>> list(Kind kind, std::string_view ns = {}) const {
    return table(kind).list<View>(ns);
  }
  template <class View>
  std::vector<Ptr<View>> list(std::string_view ns = {}) const {
    return list<View>(View::of_kind, ns);
  }

  /// The budgets or Services that select a pod with these labels.
  template <class View>
  std::vector<Ptr<View>> selecting(const std::string& ns, const Labels& labels) const {
    std::vector<Ptr<View>> found;
    for (const std::string& name : selectors_.selecting(View::of_kind, ns, labels))
      found.push_back(find<View>(ns, name));
    return found;
  }

  std::int64_t count(Kind kind) const { return table(kind).size(); }

  /// The kinds of which it holds any, in their order.
  std::vector<Kind> kinds() const {
    std::vector<Kind> held;
    for (const KindInfo& kind : built_in_kinds()) {
      if (count(kind.kind) > 0) held.push_back(kind.kind);
    }
    for (const auto& [kind, objects] : custom_) {
      if (objects.size() > 0) held.push_back(kind);
    }
    return held;
  }

  /// Kind by kind.
  std::vector<ObjectPtr> all() const {
    std::vector<ObjectPtr> objects;
    for (const Kind kind : kinds()) append(objects, list(kind));
    return objects;
  }

 private:
  ObjectTable& table(Kind kind) { return kind.is_built_in() ? built_in_[kind.place()] : custom_[kind]; }
  const ObjectTable& table(Kind kind) const {
    static const ObjectTable none;
    if (kind.is_built_in()) return built_in_[kind.place()];
    const auto found = custom_.find(kind);
    return found == custom_.end() ? none : found->second;
  }

  std::array<ObjectTable, Kind::built_in_count> built_in_;
  std::map<Kind, ObjectTable> custom_;
  NameIndex names_;
  SelectorIndex selectors_;
};

}  // namespace berth
