#pragma once

#include <span>
#include <string>
#include <vector>

#include "api/node.hpp"

namespace berth {

struct TaintChanges {
  /// Throws if one to remove is not there, or if one to add is and `overwrites` is false.
  std::vector<Taint> applied_to(const Node& node, bool overwrites) const;

  std::vector<Taint> added;
  /// With no effect, every taint of the key goes.
  std::vector<Taint> removed;
};

/// Reads what `kubectl taint` takes: "KEY[=VALUE]:EFFECT" adds, and "KEY[:EFFECT]-" removes. Throws Error.
TaintChanges parse_taint_changes(std::span<const std::string> words);

}  // namespace berth
