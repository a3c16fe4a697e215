#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/count_if.hpp>
#include <range/v3/algorithm/find_if.hpp>
#include <range/v3/algorithm/none_of.hpp>
#include <string_view>
#include <type_traits>
#include <vector>

// The everyday range algorithms, and the few list helpers that they lack.
namespace berth {

bool contains(const auto& items, const auto& item) {
  return std::find(std::begin(items), std::end(items), item) != std::end(items);
}

/// A vector of `convert(item)` for each item.
auto map_to(const auto& items, const auto& convert) {
  std::vector<std::decay_t<decltype(std::invoke(convert, *std::begin(items)))>> converted;
  converted.reserve(std::size(items));
  for (const auto& item : items) converted.push_back(std::invoke(convert, item));
  return converted;
}

void append(auto& items, const auto& more) { items.insert(items.end(), std::begin(more), std::end(more)); }

/// Sorts by `key(item)`. Equal items keep their order, so every platform gives the same result.
void sort_by(auto& items, const auto& key) {
  std::stable_sort(items.begin(), items.end(), [&](const auto& left, const auto& right) {
    return std::invoke(key, left) < std::invoke(key, right);
  });
}

/// The enumerator called `name`, where `names` lists them in order.
template <class Enum, std::size_t Size>
Enum named(const std::array<std::string_view, Size>& names, std::string_view name, Enum otherwise) {
  const auto found = std::find(names.begin(), names.end(), name);
  return found == names.end() ? otherwise : static_cast<Enum>(found - names.begin());
}

}  // namespace berth
