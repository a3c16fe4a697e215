#include "api/name_index.hpp"

#include <algorithm>
#include <functional>

#include "base/unshared.hpp"

namespace berth {
namespace {

/// Fuller buckets cost more to search and to unshare, and emptier ones make a copy cost more.
constexpr std::size_t fullest_buckets = 32;

std::size_t hash_of(const NameIndex::Key& key) {
  const std::hash<std::string_view> hash;
  return hash(key.name) + 31 * hash(key.ns);
}

auto entry_in(auto& bucket, const NameIndex::Key& key, std::size_t hash) {
  return std::find_if(bucket.begin(), bucket.end(), [&](const auto& entry) {
    return entry.hash == hash && entry.object->kind == key.kind && entry.object->name == key.name &&
           entry.object->ns == key.ns;
  });
}

}  // namespace

ObjectPtr NameIndex::find(const Key& key) const {
  if (buckets_.empty()) return nullptr;
  const std::size_t hash = hash_of(key);
  const Bucket& bucket = *buckets_[place_of(hash)];
  const auto entry = entry_in(bucket, key, hash);
  return entry == bucket.end() ? nullptr : entry->object;
}

void NameIndex::put(ObjectPtr object) {
  if (size_ >= fullest_buckets * buckets_.size()) double_buckets();
  const Key key = Key::of(*object);
  const std::size_t hash = hash_of(key);
  Bucket& bucket = unshared(buckets_[place_of(hash)]);
  if (const auto entry = entry_in(bucket, key, hash); entry != bucket.end()) {
    entry->object = std::move(object);
    return;
  }
  bucket.push_back({hash, std::move(object)});
  ++size_;
}

void NameIndex::erase(const Key& key) {
  const std::size_t hash = hash_of(key);
  Bucket& bucket = unshared(buckets_[place_of(hash)]);
  bucket.erase(entry_in(bucket, key, hash));
  --size_;
}

void NameIndex::double_buckets() {
  const auto old = std::move(buckets_);
  buckets_.assign(std::max<std::size_t>(2 * old.size(), 1), nullptr);
  for (auto& bucket : buckets_) bucket = std::make_shared<Bucket>();
  for (const auto& bucket : old) {
    for (const Entry& entry : *bucket) buckets_[place_of(entry.hash)]->push_back(entry);
  }
}

}  // namespace berth
