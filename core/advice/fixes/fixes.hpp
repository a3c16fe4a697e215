#pragma once

#include <string>
#include <vector>

#include "advice/section.hpp"
#include "cluster/cluster.hpp"
#include "scheduler/edit.hpp"

namespace berth {

/// Changes that together place a pending pod.
struct Fix {
  /// "tolerate dedicated=gpu:NoSchedule".
  std::string description;
  /// The lines of kubectl that make the changes.
  std::string command;
  /// Where the scheduler put the pod, once they were made.
  std::string node;
  /// What it consists of: edits, of which those for a node are for `subject`; or else a node like `subject`.
  Edits edits = {};
  Ptr<Node> subject = {};
};

/// The fixes with the fewest changes, nearest miss first, and then a new node if one would do. Each has
/// been run through the scheduler. A pod that is not stuck gets none.
std::vector<Fix> smallest_fixes(const Pod& pod, const Assessment& assessment, const Cluster& cluster);

/// The change and the node, and the command below them.
std::string fix_entry(const Fix& fix);
Section fixes_section(const std::vector<Fix>& fixes);
Value fixes_json(const std::vector<Fix>& fixes);

}  // namespace berth
