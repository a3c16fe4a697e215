#pragma once

#include <functional>
#include <optional>
#include <string>

#include "scheduler/plugin.hpp"

namespace berth {

/// A volume that takes up one of a node's attachment slots.
struct Attachment {
  friend bool operator==(const Attachment&, const Attachment&) = default;

  /// The CSI driver that serves it.
  std::string driver;
  std::string handle;
  /// Null for a volume that is declared as a CSI one.
  const DiskType* disk_type;
};

/// How many volumes like this one the node can attach. Absent if there is no limit, or if this one
/// does not count.
using AttachLimit = std::function<std::optional<std::int64_t>(const Node&, const Attachment&)>;

/// Rejects a node where the pod's volumes would exceed a limit. Null if the pod attaches nothing. No limit is
/// below `lowest_limit`.
std::unique_ptr<Filter> attachment_filter(const CycleState& cycle, std::int64_t lowest_limit,
                                          AttachLimit limit);

}  // namespace berth
