#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "api/object.hpp"

namespace berth {

/// Objects sorted by namespace and name. A copy is cheap: it shares pages of objects with the
/// original until either one changes them.
class ObjectTable {
 public:
  struct Key {
    static Key of(const Object& object) { return {object.kind, object.ns, object.name}; }

    Kind kind;
    std::string_view ns;
    std::string_view name;
  };

  /// All three return the object that was there, or null.
  ObjectPtr put(ObjectPtr object);
  ObjectPtr erase(const Key& key);
  ObjectPtr find(const Key& key) const;

  /// `put`, for a caller that has the version which the table may hold. That spares it a search by name.
  void update(const Object* before, ObjectPtr after);

  /// The objects of one namespace, or of all if `ns` is empty.
  template <class View = Object>
  std::vector<Ptr<View>> list(std::string_view ns = {}) const {
    std::vector<Ptr<View>> views;
    if (ns.empty()) views.reserve(size_);
    for (const auto run : runs(ns)) {
      for (const ObjectPtr& object : run) views.push_back(as<View>(object));
    }
    return views;
  }

  std::int64_t size() const { return size_; }

 private:
  /// Sorted, and never empty.
  using Page = std::vector<ObjectPtr>;

  std::vector<std::span<const ObjectPtr>> runs(std::string_view ns) const;

  std::vector<std::shared_ptr<Page>> pages_;
  std::int64_t size_ = 0;
};

}  // namespace berth
