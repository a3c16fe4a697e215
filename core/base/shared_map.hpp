#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

namespace berth {

/// A hash map whose copies are cheap: they share each shard until one of them changes it. It is for
/// what grows with the cluster and so would make a fork slow. It has no order that could show.
template <class Id, class Mapped>
class SharedMap {
 public:
  /// Null if absent.
  const Mapped* find(const Id& key) const {
    const auto& shard = shards_[place_of(key)];
    if (!shard) return nullptr;
    const auto found = shard->find(key);
    return found == shard->end() ? nullptr : &found->second;
  }
  bool contains(const Id& key) const { return find(key) != nullptr; }

  /// These three give a reference to change, which lasts until the map is copied or loses that key.
  Mapped& at(const Id& key) { return own_shard(key).at(key); }
  Mapped& operator[](const Id& key) { return try_emplace(key); }
  template <class... Arguments>
  Mapped& try_emplace(const Id& key, Arguments&&... arguments) {
    const auto [entry, is_new] = own_shard(key).try_emplace(key, std::forward<Arguments>(arguments)...);
    size_ += is_new ? 1 : 0;
    return entry->second;
  }

  /// Returns whether it was there.
  bool erase(const Id& key) {
    if (!contains(key)) return false;
    own_shard(key).erase(key);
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
      for (const auto& entry : *shard) all.push_back(entry.first);
    }
    std::sort(all.begin(), all.end());
    return all;
  }

 private:
  using Shard = std::unordered_map<Id, Mapped>;
  static constexpr std::size_t shard_count = 256;

  static std::size_t place_of(const Id& key) { return std::hash<Id>()(key) % shard_count; }

  Shard& own_shard(const Id& key) {
    auto& shard = shards_[place_of(key)];
    if (shard.use_count() != 1) shard = shard ? std::make_shared<Shard>(*shard) : std::make_shared<Shard>();
    return *shard;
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
