#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "base/unshared.hpp"

namespace berth {

/// A hash map whose copies are cheap: they share each entry until one of them changes it. It is for
/// what grows with the cluster and so would make a fork slow. It has no order that could show.
template <class Id, class Mapped>
class SharedMap {
 public:
  /// Null if absent.
  const Mapped* find(const Id& key) const {
    const std::size_t hash = std::hash<Id>()(key);
    const auto& shard = shards_[hash % shard_count];
    if (!shard) return nullptr;
    const auto slot = slot_in(*shard, key, hash);
    return slot == shard->end() ? nullptr : &slot->entry->mapped;
  }
  bool contains(const Id& key) const { return find(key) != nullptr; }

  /// These three give a reference to change, which lasts until the map is copied or loses that key. `at` is
  /// for a key that is there.
  Mapped& at(const Id& key) {
    const std::size_t hash = std::hash<Id>()(key);
    return unshared(slot_in(own_shard(hash), key, hash)->entry).mapped;
  }
  Mapped& operator[](const Id& key) { return try_emplace(key); }
  template <class... Arguments>
  Mapped& try_emplace(const Id& key, Arguments&&... arguments) {
    const std::size_t hash = std::hash<Id>()(key);
    Shard& shard = own_shard(hash);
    if (const auto slot = slot_in(shard, key, hash); slot != shard.end()) return unshared(slot->entry).mapped;
    shard.push_back(
        {hash, std::make_shared<Entry>(Entry{key, Mapped(std::forward<Arguments>(arguments)...)})});
    ++size_;
    return shard.back().entry->mapped;
  }

  /// Returns whether it was there.
  bool erase(const Id& key) {
    if (!contains(key)) return false;
    const std::size_t hash = std::hash<Id>()(key);
    Shard& shard = own_shard(hash);
    shard.erase(slot_in(shard, key, hash));
    --size_;
    return true;
  }

  std::int64_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  /// Sorted.
  std::vector<Id> keys() const {
    std::vector<Id> all;
    for (const auto& shard : shards_) {
      if (!shard) continue;
      for (const Slot& slot : *shard) all.push_back(slot.entry->key);
    }
    std::sort(all.begin(), all.end());
    return all;
  }

 private:
  struct Entry {
    Id key;
    Mapped mapped;
  };
  struct Slot {
    std::size_t hash;
    std::shared_ptr<Entry> entry;
  };
  using Shard = std::vector<Slot>;
  static constexpr std::size_t shard_count = 256;

  static auto slot_in(auto& shard, const Id& key, std::size_t hash) {
    return std::find_if(shard.begin(), shard.end(),
                        [&](const Slot& slot) { return slot.hash == hash && slot.entry->key == key; });
  }

  Shard& own_shard(std::size_t hash) {
    auto& shard = shards_[hash % shard_count];
    if (!shard) shard = std::make_shared<Shard>();
    return unshared(shard);
  }

  std::array<std::shared_ptr<Shard>, shard_count> shards_;
  std::int64_t size_ = 0;
};

/// The same, where only the keys matter.
template <class Id>
class SharedSet : public SharedMap<Id, bool> {
 public:
  /// Returns whether it is new.
  bool insert(const Id& key) { return !this->contains(key) && this->try_emplace(key, true); }
};

}  // namespace berth
