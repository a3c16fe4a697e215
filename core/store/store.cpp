#include "store/store.hpp"

namespace berth {
namespace {

void unfile(auto& index, const std::string& key, const Object& object) {
  ObjectTable& bucket = index[key];
  bucket.erase(ObjectTable::Key::of(object));
  if (bucket.size() == 0) index.erase(key);
}

template <class View>
std::vector<Ptr<View>> filed_under(const auto& index, const std::string& key) {
  const ObjectTable* bucket = index.find(key);
  return bucket ? bucket->list<View>() : std::vector<Ptr<View>>();
}

bool is_stray(const ObjectPtr& object) {
  return object && !object->owner && (object->kind == Kind::Pod || object->kind == Kind::ReplicaSet);
}

const std::string& node_of(const ObjectPtr& object) {
  static const std::string none;
  return object && object->kind == Kind::Pod ? static_cast<const Pod&>(*object).node_name : none;
}

const Value& owners_of(const ObjectPtr& object) {
  static const Value none;
  return object ? object->owner_references : none;
}

}  // namespace

Store::Store(ObjectSet objects) : objects_(std::move(objects)) {
  for (const ObjectPtr& object : objects_.all()) {
    skip_to(object->resource_version);
    refile(nullptr, object);
  }
}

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
  skip_to(object->resource_version);
  record(objects_.put(object), object);
}

void Store::forget(std::size_t count) {
  log_.erase(log_.begin(), log_.begin() + static_cast<std::ptrdiff_t>(std::min(count, log_.size())));
}

void Store::restart_log() {
  log_.clear();
  for (ObjectPtr& object : objects_.all()) log_.push_back({version_, nullptr, std::move(object)});
}

void Store::record(ObjectPtr before, ObjectPtr after) {
  refile(before, after);
  log_.push_back({version_, std::move(before), std::move(after)});
}

void Store::refile(const ObjectPtr& before, const ObjectPtr& after) {
  if (!node_of(before).empty() && node_of(before) != node_of(after))
    unfile(by_node_, node_of(before), *before);
  if (!node_of(after).empty()) by_node_[node_of(after)].update(before.get(), after);
  if (owners_of(before) != owners_of(after)) {
    for (const Value& owner : owners_of(before).items()) unfile(by_owner_, owner["uid"].text(), *before);
  }
  for (const Value& owner : owners_of(after).items())
    by_owner_[owner["uid"].text()].update(before.get(), after);
  if (is_stray(before) && !is_stray(after)) strays_.erase(ObjectTable::Key::of(*before));
  if (is_stray(after)) strays_.update(before.get(), after);
}

std::vector<Ptr<Pod>> Store::pods_on(const std::string& node_name) const {
  auto pods = filed_under<Pod>(by_node_, node_name);
  listed_ += std::ssize(pods);
  return pods;
}

std::vector<ObjectPtr> Store::dependents(const std::string& owner_uid) const {
  auto objects = filed_under<Object>(by_owner_, owner_uid);
  listed_ += std::ssize(objects);
  return objects;
}

std::vector<ObjectPtr> Store::strays(std::string_view ns) const {
  auto objects = strays_.list(ns);
  listed_ += std::ssize(objects);
  return objects;
}

}  // namespace berth
