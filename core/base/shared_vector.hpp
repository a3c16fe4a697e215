#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include "base/unshared.hpp"

namespace berth {

/// A vector whose copies are cheap: they share each item until one of them asks to own it. Items never move.
template <class Item>
class SharedVector {
 public:
  int size() const { return size_; }
  const Item& operator[](std::size_t index) const { return *(*pages_[index / page_size])[index % page_size]; }

  /// The item, to change it. The reference lasts, and stays up to date, until the vector is copied.
  Item& own(std::size_t index) { return unshared(unshared(pages_[index / page_size])[index % page_size]); }

  void push_back(Item item) {
    if (size_ % page_size == 0) pages_.push_back(std::make_shared<Page>());
    unshared(pages_.back())[size_++ % page_size] = std::make_shared<Item>(std::move(item));
  }

 private:
  static constexpr int page_size = 64;
  using Page = std::array<std::shared_ptr<Item>, page_size>;

  std::vector<std::shared_ptr<Page>> pages_;
  int size_ = 0;
};

}  // namespace berth
