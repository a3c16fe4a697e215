#include "api/name_index.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/unshared.hpp"

namespace berth {
namespace {

/// Fuller buckets cost more to search and to unshare, and emptier ones make a copy cost more.
constexpr std::size_t fullest_buckets = 32;

std::uint32_t hash_of(const NameIndex::Key& key) {
  const std::hash<std::string_view> hash;
  return static_cast<std::uint32_t>(hash(key.name) + 31 * hash(key.ns));
}

}  // namespace

std::size_t NameIndex::Bucket::position_of(const Key& key, std::uint32_t hash) const {
  for (std::size_t at = 0; at < hashes.size(); ++at) {
    if (hashes[at] != hash) continue;
    const Object& object = *objects[at];
    if (object.kind == key.kind && object.name == key.name && object.ns == key.ns) return at;
  }
  return hashes.size();
}

void NameIndex::Bucket::add(std::uint32_t hash, ObjectPtr object) {
  hashes.push_back(hash);
  objects.push_back(std::move(object));
}

ObjectPtr NameIndex::find(const Key& key) const {
  if (buckets_.empty()) return nullptr;
  const std::uint32_t hash = hash_of(key);
  const Bucket& bucket = *buckets_[place_of(hash)];
  const std::size_t at = bucket.position_of(key, hash);
  return at < bucket.objects.size() ? bucket.objects[at] : nullptr;
}

ObjectPtr NameIndex::put(ObjectPtr object) {
  if (size_ >= fullest_buckets * buckets_.size()) double_buckets();
  const Key key = Key::of(*object);
  const std::uint32_t hash = hash_of(key);
  Bucket& bucket = unshared(buckets_[place_of(hash)]);
  const std::size_t at = bucket.position_of(key, hash);
  if (at < bucket.objects.size()) return std::exchange(bucket.objects[at], std::move(object));
  bucket.add(hash, std::move(object));
  ++size_;
  return nullptr;
}

void NameIndex::erase(const Key& key) {
  const std::uint32_t hash = hash_of(key);
  Bucket& bucket = unshared(buckets_[place_of(hash)]);
  const auto at = static_cast<std::ptrdiff_t>(bucket.position_of(key, hash));
  bucket.hashes.erase(bucket.hashes.begin() + at);
  bucket.objects.erase(bucket.objects.begin() + at);
  --size_;
}

void NameIndex::double_buckets() {
  const auto old = std::move(buckets_);
  buckets_.assign(std::max<std::size_t>(2 * old.size(), 1), nullptr);
  for (auto& bucket : buckets_) bucket = std::make_shared<Bucket>();
  for (const auto& bucket : old) {
    for (std::size_t at = 0; at < bucket->hashes.size(); ++at)
      buckets_[place_of(bucket->hashes[at])]->add(bucket->hashes[at], bucket->objects[at]);
  }
}

}  // namespace berth
