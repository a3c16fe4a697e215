#pragma once

#include <string>

#include "api/object_set.hpp"

namespace berth {

/// `-n` and `-l`: the objects that an answer is about. The rest of the cluster still counts.
struct Scope {
  bool is_everything() const { return ns.empty() && selector.matches_everything(); }
  /// A workload is chosen by its own labels, or by those of its pods.
  bool selects(const Object& object) const;
  /// The same, or it is a pod of a workload that the scope selects, or a budget over one that it does.
  bool selects_with_related(const Object& object, const ObjectSet& objects) const;
  /// Throws Error if it selects none of them, since a mistyped scope would pass for a clean one.
  void require_any_of(const ObjectSet& objects) const;

  /// Empty for all.
  std::string ns = {};
  Selector selector = {};
};

}  // namespace berth
