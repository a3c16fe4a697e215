#pragma once

#include <span>
#include <string>
#include <vector>

#include "api/object_set.hpp"
#include "rest/http.hpp"
#include "rest/route.hpp"

namespace berth::rest {

/// The objects that a list or a watch is about: its route, `labelSelector` and `fieldSelector`.
class Selection {
 public:
  /// Throws Error for a selector that is malformed, or names a field that cannot be selected.
  Selection(Route route, const Request& request);

  Kind kind() const { return route_.kind; }
  bool matches(const Object& object) const;
  std::vector<ObjectPtr> from(const ObjectSet& objects) const;
  /// The value that a field must have, or null if the selector leaves it open.
  const std::string* required_value(std::string_view field) const;

 private:
  struct FieldTerm {
    std::string field;
    std::vector<std::string> path;
    /// What the field reads as where it is absent.
    std::string_view otherwise;
    bool equal;
    std::string value;
  };

  void add_term(const std::string& term, const std::string& selector);

  Route route_;
  Selector labels_;
  std::vector<FieldTerm> fields_;
  /// The node that `fields_` asks for. Every host watches its own pods, so this is tried first.
  std::string node_name_;
};

/// The object as a client of this version of its kind sees it. Only `apiVersion` differs between the versions
/// of a custom resource.
Value as_served(Kind kind, const Object& object);

/// Such as a PodList.
Value list_of(Kind kind, std::span<const ObjectPtr> objects, Value metadata);
/// A parameter that is a count, or 0 if it is absent. Throws Error.
std::int64_t number_in(const Request& request, const std::string& parameter);

}  // namespace berth::rest
