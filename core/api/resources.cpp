#include "api/resources.hpp"

#include <algorithm>

namespace berth {

ResourceList::ResourceList(const Value& json) {
  entries_.reserve(json.members().size());
  for (const auto& [name, amount] : json.members()) {
    entries_.push_back({name, Quantity::from(amount).value_or(Quantity())});
  }
}

Value ResourceList::json() const {
  Value json = Value::map();
  for (const auto& [name, amount] : entries_) json.set(name, amount.text());
  return json;
}

const ResourceList::Entry* ResourceList::find(std::string_view name) const {
  const auto found = std::find_if(begin(), end(), [&](const Entry& entry) { return entry.name == name; });
  return found == end() ? nullptr : &*found;
}

Quantity ResourceList::operator[](std::string_view name) const {
  const Entry* found = find(name);
  return found ? found->amount : Quantity();
}

Quantity& ResourceList::edit(std::string_view name) {
  auto at = std::partition_point(entries_.begin(), entries_.end(),
                                 [&](const Entry& entry) { return entry.name < name; });
  if (at == entries_.end() || at->name != name) at = entries_.insert(at, {std::string(name), {}});
  return at->amount;
}

ResourceList& ResourceList::operator+=(const ResourceList& other) {
  for (const auto& [name, amount] : other) edit(name) += amount;
  return *this;
}

void ResourceList::raise_to(const ResourceList& other) {
  for (const auto& [name, amount] : other) set(name, std::max((*this)[name], amount));
}

void ResourceList::fill_from(const ResourceList& other) {
  for (const auto& [name, amount] : other) {
    if (!has(name)) set(name, amount);
  }
}

bool is_extended_resource(std::string_view name) {
  return name.find('/') != std::string_view::npos && name.find("kubernetes.io/") == std::string_view::npos &&
         !name.starts_with("requests.");
}

bool is_pod_level_resource(std::string_view name) {
  return name == "cpu" || name == "memory" || name.starts_with("hugepages-");
}

}  // namespace berth
