#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "controllers/plans/daemon_pods.hpp"
#include "store/store.hpp"

namespace berth {

/// What a DaemonSet's status says. Each counts nodes.
struct DaemonCounts {
  /// `status`, with these counts in it.
  Value written_into(Value status, const DaemonSet& set) const;

  std::int64_t wanted = 0;
  std::int64_t scheduled = 0;
  std::int64_t misplaced = 0;
  std::int64_t updated = 0;
  std::int64_t ready = 0;
  std::int64_t available = 0;
};

/// A DaemonSet that has nothing to do: each of its pods is up to date and alone on its node, and every node
/// that should have one does. When a few nodes or pods change, it looks at only those.
class SettledDaemonSet {
 public:
  SettledDaemonSet(Ptr<DaemonSet> set, DaemonCounts counts) : set_(std::move(set)), counts_(counts) {}

  /// One of its pods has changed, but has its node, owner and labels still.
  void note_change(const Pod& before);
  /// The node has changed in a way that the plan minds.
  void note_change(const std::string& node, bool was_wanted);

  /// The counts with those changes. Absent if there is more to do than to count.
  std::optional<DaemonCounts> recount(const DaemonSet& set, const DaemonPlan& plan, const Store& store);

 private:
  /// What was counted of a node. Absent means that it is the same now.
  struct Counted {
    std::optional<bool> was_wanted;
    std::optional<bool> was_ready;
  };

  void count_pod(bool is_wanted, bool is_ready, int change);

  Ptr<DaemonSet> set_;
  DaemonCounts counts_;
  std::map<std::string, Counted> changed_nodes_;
};

}  // namespace berth
