#include "store/store.hpp"

#include "api/lists.hpp"
#include "api/text.hpp"

namespace berth {
namespace {

auto place_for(std::vector<ObjectPtr>& bucket, const Object& object) {
  return std::partition_point(bucket.begin(), bucket.end(), [&](const ObjectPtr& other) {
    if (other->ns != object.ns) return other->ns < object.ns;
    const int order = other->name.compare(object.name);
    return order != 0 ? order < 0 : other->kind < object.kind;
  });
}

bool is_same_object(const Object& object, const Object& other) {
  return object.kind == other.kind && object.name == other.name && object.ns == other.ns;
}

const std::string& node_of(const ObjectPtr& object) {
  static const std::string none;
  return object && object->kind == Kind::Pod ? static_cast<const Pod&>(*object).node_name : none;
}

const Value& owners_of(const ObjectPtr& object) {
  static const Value none;
  return object ? object->json["metadata"]["ownerReferences"] : none;
}

}  // namespace

ObjectPtr Store::put(Kind kind, Value json, const Object* like) {
  json.edit("metadata").set("resourceVersion", std::to_string(++version_));
  ObjectPtr after = make_object(kind, std::move(json), like);
  record(objects_.put(after), after);
  return after;
}

void Store::erase(const Object& object) {
  ObjectPtr before = objects_.erase(object.kind, object.ns, object.name);
  if (!before) return;
  ++version_;
  record(std::move(before), nullptr);
}

void Store::restore(ObjectPtr object) {
  skip_to(parse_integer(object->json["metadata"]["resourceVersion"].text()).value_or(0));
  record(objects_.put(object), object);
}

void Store::forget(std::size_t count) {
  log_.erase(log_.begin(), log_.begin() + static_cast<std::ptrdiff_t>(std::min(count, log_.size())));
}

void Store::record(ObjectPtr before, ObjectPtr after) {
  if (!node_of(before).empty() && node_of(before) != node_of(after)) by_node_.erase(node_of(before), before);
  if (!node_of(after).empty()) by_node_.put(node_of(after), after);
  if (owners_of(before) != owners_of(after)) {
    for (const Value& owner : owners_of(before).items()) by_owner_.erase(owner["uid"].text(), before);
  }
  for (const Value& owner : owners_of(after).items()) by_owner_.put(owner["uid"].text(), after);
  log_.push_back({version_, std::move(before), std::move(after)});
}

std::vector<Ptr<Pod>> Store::pods_on(const std::string& node_name) const {
  return map_to(by_node_.at(node_name), as<Pod>);
}

std::vector<ObjectPtr> Store::dependents(const std::string& owner_uid) const {
  const auto bucket = by_owner_.at(owner_uid);
  return {bucket.begin(), bucket.end()};
}

void Store::Index::put(const std::string& key, const ObjectPtr& object) {
  auto& bucket = own(key);
  const auto place = place_for(bucket, *object);
  if (place != bucket.end() && is_same_object(**place, *object)) {
    *place = object;
  } else {
    bucket.insert(place, object);
  }
}

void Store::Index::erase(const std::string& key, const ObjectPtr& object) {
  auto& bucket = own(key);
  const auto place = place_for(bucket, *object);
  if (place != bucket.end() && is_same_object(**place, *object)) bucket.erase(place);
  if (bucket.empty()) buckets_.erase(key);
}

std::span<const ObjectPtr> Store::Index::at(const std::string& key) const {
  const auto found = buckets_.find(key);
  return found == buckets_.end() ? std::span<const ObjectPtr>() : *found->second;
}

std::vector<ObjectPtr>& Store::Index::own(const std::string& key) {
  auto& bucket = buckets_[key];
  if (!bucket) bucket = std::make_shared<std::vector<ObjectPtr>>();
  if (bucket.use_count() > 1) bucket = std::make_shared<std::vector<ObjectPtr>>(*bucket);
  return *bucket;
}

}  // namespace berth
