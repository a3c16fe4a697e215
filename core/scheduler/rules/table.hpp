#pragma once

#include <span>
#include <string_view>

#include "scheduler/config/setting.hpp"
#include "scheduler/rule.hpp"

namespace berth {

/// The extension points of kube-scheduler that bear on a decision. A rule has any set of them.
enum Point : std::uint8_t {
  pre_enqueue = 1U,
  pre_filter = 2U,
  filter = 4U,
  post_filter = 8U,
  pre_score = 16U,
  score = 32U,
};

struct RuleInfo {
  bool extends(Point point) const { return (points & point) != 0; }

  std::string_view name;
  unsigned points;
  /// Reads the plugin's `args`. Null for a plugin whose work is the scheduler's own, or not modelled.
  Ptr<Rule> (*make)(const Setting& args) = nullptr;
  int weight = 1;
  /// Gone from Kubernetes. It is off unless a configuration enables it.
  bool retired = false;
};

/// In the order of Kubernetes' default profile, which decides the reason that its message gives.
std::span<const RuleInfo> all_rules();

}  // namespace berth
