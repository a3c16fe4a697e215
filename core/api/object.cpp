#include "api/object.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace berth {
namespace {

std::optional<Owner> controller_in(const Value& references) {
  for (const Value& reference : references.items()) {
    if (!reference["controller"].boolean()) continue;
    Owner owner{{}, reference["kind"].text(), reference["name"].text(), reference["uid"].text()};
    const KindInfo* known = kind_named(owner.kind_name);
    const bool is_that_kind = known && known->api_version == reference["apiVersion"].text();
    if (is_that_kind && known->bearing == Bearing::Modelled) owner.kind = known->kind;
    return owner;
  }
  return std::nullopt;
}

}  // namespace

Object::Object(Kind of_kind, Value fields) : Object(of_kind, fields["metadata"], std::move(fields)) {}

Object::Object(Kind of_kind, const Value& metadata, Value&& fields)
    : kind(of_kind),
      json(std::move(fields)),
      ns(metadata["namespace"].text()),
      name(metadata["name"].text()),
      uid(metadata["uid"].text()),
      resource_version(parse_integer(metadata["resourceVersion"].text()).value_or(0)),
      labels(metadata["labels"]),
      annotations(metadata["annotations"]),
      owner_references(metadata["ownerReferences"]),
      created(parse_time(metadata["creationTimestamp"].text())),
      deleted(parse_time(metadata["deletionTimestamp"].text())),
      owner(controller_in(owner_references)) {}

std::string Object::title() const {
  const bool is_stand_in = kind != Kind::ReplicaSet && annotations.has(stands_for_annotation);
  return is_stand_in ? annotation(stands_for_annotation).text() : fmt::format("{} {}", info(kind).name, id());
}

std::string Object::owner_title() const {
  return fmt::format("{} {}{}{}", owner->kind_name, ns, ns.empty() ? "" : "/", owner->name);
}

bool Object::has_finalizer(std::string_view finalizer) const {
  return ranges::any_of(finalizers(), [&](const Value& each) { return each.text() == finalizer; });
}

ObjectPtr make_object(Kind kind, Value json, const Object* previous) {
  if (const auto make_view = info(kind).make_view) return make_view(kind, std::move(json), previous);
  return std::make_shared<Object>(kind, std::move(json));
}

}  // namespace berth
