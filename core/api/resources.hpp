#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "api/quantity.hpp"

namespace berth {

/// Quantities by resource name, as in `requests`, `limits` and `allocatable`. Sorted by name.
class ResourceList {
 public:
  struct Entry {
    std::string name;
    Quantity amount;
    friend bool operator==(const Entry&, const Entry&) = default;
  };

  ResourceList() = default;
  explicit ResourceList(const Value& json);
  Value json() const;

  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }
  bool empty() const { return entries_.empty(); }
  bool has(std::string_view name) const { return find(name) != nullptr; }
  /// Zero if absent.
  Quantity operator[](std::string_view name) const;

  void set(std::string_view name, Quantity amount) { edit(name) = amount; }
  ResourceList& operator+=(const ResourceList& other);
  /// Keeps the larger amount of each resource.
  void raise_to(const ResourceList& other);
  /// Takes from `other` only the resources that this list lacks.
  void fill_from(const ResourceList& other);

  friend bool operator==(const ResourceList&, const ResourceList&) = default;

 private:
  const Entry* find(std::string_view name) const;
  Quantity& edit(std::string_view name);

  std::vector<Entry> entries_;
};

/// A resource that a device plugin or an administrator adds, such as `nvidia.com/gpu`.
bool is_extended_resource(std::string_view name);

/// The resources that `spec.resources` may set for a whole pod.
bool is_pod_level_resource(std::string_view name);

}  // namespace berth
