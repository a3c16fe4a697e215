#pragma once

#include <set>
#include <string>
#include <vector>

#include "cluster/cluster.hpp"

namespace berth::page {

/// What a reader's words find. An object has each of them, in any letter case, somewhere in its kind, its
/// "namespace/name", its labels, its taints or its state.
class Search {
 public:
  /// One that was given no words, and so finds nothing.
  Search() = default;
  Search(const Cluster& cluster, std::string_view text);

  bool is_blank() const { return words_.empty(); }
  bool finds(const Object& object) const { return found_.contains(&object); }
  /// Whether it finds the node, or a pod on it. The Node itself may be gone.
  bool leads_to(const std::string& node) const;
  /// `Hits`, with the nearest names first. Null if it is blank.
  Value json(const Cluster& cluster) const;

 private:
  bool has_all_words(const std::string& text) const;

  std::vector<std::string> words_;
  /// The best first. They keep alive what `found_` points to.
  std::vector<ObjectPtr> hits_;
  std::set<const Object*> found_;
  /// The names of the nodes that are hits, or have a pod that is one.
  std::set<std::string> nodes_;
};

}  // namespace berth::page
