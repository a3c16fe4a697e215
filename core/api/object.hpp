#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/conditions.hpp"
#include "api/kind.hpp"
#include "api/selector.hpp"
#include "base/time.hpp"
#include "base/value.hpp"

namespace berth {

/// Marks an object that was not in the files, but was inferred from others.
inline constexpr std::string_view inferred_annotation = "berth/inferred";

/// On a workload that Berth runs in place of a custom resource, the title of that resource.
inline constexpr std::string_view stands_for_annotation = "berth/stands-for";

/// The owner that manages an object: its `ownerReferences` entry with `controller: true`. The texts are
/// those of that object's JSON.
struct Owner {
  /// Absent for a kind that Berth does not model, such as an operator's.
  std::optional<Kind> kind;
  const std::string& kind_name;
  const std::string& name;
  const std::string& uid;
};

/// One version of one API object: all its fields in `json`, and beside them a typed view of those
/// that Berth decides by. Kinds with more to say derive from it. It never changes once made.
struct Object {
  Object(Kind of_kind, Value fields);

  /// "default/web", or "n1" for a kind that has no namespace.
  std::string id() const { return ns.empty() ? name : ns + "/" + name; }
  /// "Pod default/web". A stand-in goes by the title of what it stands for.
  std::string title() const;
  /// "ReplicaSet default/web-68f7". It must have a controller.
  std::string owner_title() const;
  const Value& annotation(std::string_view key) const { return annotations[key]; }
  bool is_inferred() const { return annotations.has(inferred_annotation); }
  /// 0 for a kind that counts none.
  std::int64_t generation() const { return json["metadata"]["generation"].integer(); }
  std::span<const Value> finalizers() const { return json["metadata"]["finalizers"].items(); }
  bool has_finalizer(std::string_view finalizer) const;

  ReportedCondition condition(std::string_view type) const { return condition_in(json["status"], type); }
  bool condition_holds(std::string_view type) const { return condition(type).holds(); }

  Kind kind;
  const Value json;
  /// These three are texts of `json`, which a copy shares.
  const std::string& ns;
  const std::string& name;
  const std::string& uid;
  /// 0 for an object that no store has held.
  std::int64_t resource_version;
  Labels labels;
  Value annotations;
  /// Replicas share these, so one `identity` means one owner.
  Value owner_references;
  std::optional<Time> created;
  /// The `deletionTimestamp` of an object that is terminating.
  std::optional<Time> deleted;
  std::optional<Owner> owner;

 private:
  Object(Kind of_kind, const Value& metadata, Value&& fields);
};

/// Names an object, which need not exist.
struct Key {
  Key(Kind of_kind, std::string in_namespace, std::string named)
      : kind(of_kind), ns(std::move(in_namespace)), name(std::move(named)) {}
  Key(const Object& object) : Key(object.kind, object.ns, object.name) {}

  friend bool operator==(const Key&, const Key&) = default;
  friend bool operator<(const Key& left, const Key& right) {
    if (left.kind != right.kind) return left.kind < right.kind;
    const int order = left.ns.compare(right.ns);
    return order != 0 ? order < 0 : left.name.compare(right.name) < 0;
  }

  Kind kind;
  std::string ns;
  std::string name;
};

template <class View>
using Ptr = std::shared_ptr<const View>;
using ObjectPtr = Ptr<Object>;

/// Of a list of pointers to objects.
std::vector<std::string> names_of(const auto& objects) {
  std::vector<std::string> names;
  names.reserve(objects.size());
  for (const auto& object : objects) names.push_back(object->name);
  return names;
}

/// Builds the view that belongs to `kind` over valid, defaulted JSON. What has not changed since
/// `previous`, the object's last version, is shared with it and not parsed again.
ObjectPtr make_object(Kind kind, Value json, const Object* previous = nullptr);

/// `object` as the view of its kind. The caller knows the kind.
template <class View>
Ptr<View> as(const ObjectPtr& object) {
  return std::static_pointer_cast<const View>(object);
}

}  // namespace berth
