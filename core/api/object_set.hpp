#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "api/object.hpp"

namespace berth {

/// Objects by kind, sorted by namespace and name. A copy is cheap: it shares pages of objects with
/// the original until either one changes them.
class ObjectSet {
 public:
  /// Both return the object that was there, or null.
  ObjectPtr put(ObjectPtr object);
  ObjectPtr erase(Kind kind, std::string_view ns, std::string_view name);

  /// Null if absent. `ns` is empty for a kind that has no namespace.
  template <class View = Object>
  Ptr<View> find(Kind kind, std::string_view ns, std::string_view name) const {
    return as<View>(find_object(kind, ns, name));
  }
  template <class View>
  Ptr<View> find(std::string_view ns, std::string_view name) const {
    return find<View>(View::of_kind, ns, name);
  }

  /// The objects of one namespace, or of all if `ns` is empty.
  template <class View = Object>
  std::vector<Ptr<View>> list(Kind kind, std::string_view ns = {}) const {
    std::vector<Ptr<View>> views;
    for (const auto run : runs(kind, ns)) {
      for (const ObjectPtr& object : run) views.push_back(as<View>(object));
    }
    return views;
  }
  template <class View>
  std::vector<Ptr<View>> list(std::string_view ns = {}) const {
    return list<View>(View::of_kind, ns);
  }

  std::int64_t count(Kind kind) const { return table(kind).count; }

 private:
  /// Sorted, and never empty.
  using Page = std::vector<ObjectPtr>;
  struct Table {
    std::vector<std::shared_ptr<Page>> pages;
    std::int64_t count = 0;
  };

  const Table& table(Kind kind) const { return tables_[static_cast<int>(kind)]; }
  ObjectPtr find_object(Kind kind, std::string_view ns, std::string_view name) const;
  std::vector<std::span<const ObjectPtr>> runs(Kind kind, std::string_view ns) const;

  std::array<Table, kind_count> tables_;
};

}  // namespace berth
