#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "api/object_table.hpp"

namespace berth {

/// Finds an object by a hash of its namespace and name. A copy is cheap: it shares buckets with the
/// original until either one changes them.
class NameIndex {
 public:
  using Key = ObjectTable::Key;

  /// Null if absent.
  ObjectPtr find(const Key& key) const;
  /// Returns the object that was there, or null.
  ObjectPtr put(ObjectPtr object);
  /// `key` is there.
  void erase(const Key& key);

 private:
  /// The hashes lie together, so that a search reads little.
  struct Bucket {
    /// The size of the bucket if the key is not there.
    std::size_t position_of(const Key& key, std::uint32_t hash) const;
    void add(std::uint32_t hash, ObjectPtr object);

    std::vector<std::uint32_t> hashes;
    std::vector<ObjectPtr> objects;
  };

  std::size_t place_of(std::uint32_t hash) const { return hash & (buckets_.size() - 1); }
  void double_buckets();

  /// There are none, or a power of two.
  std::vector<std::shared_ptr<Bucket>> buckets_;
  std::size_t size_ = 0;
};

}  // namespace berth
