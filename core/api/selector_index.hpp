#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "api/object.hpp"

namespace berth {

/// Finds the budgets and Services that select a pod, with no look at the others. A copy is cheap.
class SelectorIndex {
 public:
  /// Either may be null. Objects of other kinds are ignored.
  void update(const Object* before, const ObjectPtr& after);
  /// The names, sorted, of the objects of `kind` that select `labels` in `ns`.
  std::vector<std::string> selecting(Kind kind, const std::string& ns, const Labels& labels) const;

 private:
  /// By a hash of the namespace and an anchor of the selector. Each is the version that first had that
  /// selector.
  using Entries = std::unordered_multimap<std::uint64_t, ObjectPtr>;

  std::shared_ptr<Entries> entries_;
};

}  // namespace berth
