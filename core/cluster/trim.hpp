#pragma once

#include <map>
#include <string>
#include <vector>

#include "api/value.hpp"

namespace berth {

/// Cuts the objects of one cluster down to the fields that scheduling and the controllers read. It works
/// from a list of what to keep, so a field that Berth has never heard of is never passed on.
class Trimmer {
 public:
  /// Null for an object that has no bearing on any answer. Throws Error for one that is malformed.
  Value trim(Value document);

 private:
  Value cut(const Value& value, const Value& shape);
  Value cut_template(Value full);

  /// For each trimmed template, the full ones that have come to it. All are hashes.
  std::map<std::string, std::vector<std::string>> variants_;
};

}  // namespace berth
