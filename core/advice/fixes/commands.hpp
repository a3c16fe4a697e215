#pragma once

#include <functional>
#include <string>

#include "api/object_set.hpp"
#include "api/pod.hpp"

namespace berth {

using SpecChange = std::function<void(Value& spec)>;

/// The lines of kubectl that give `pod` a changed spec. They patch the template that it was made from, if
/// there is one. Being patches, they keep what a trimmed dump leaves out.
std::string command_to_change(const Pod& pod, const SpecChange& change, const ObjectSet& objects);

/// The pod's JSON, as it would be created anew with that change.
Value made_anew(const Pod& pod, const SpecChange& change);

}  // namespace berth
