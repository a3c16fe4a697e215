#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "node/thresholds.hpp"

namespace berth {

/// The state of one pressure condition.
struct NodeCondition {
  enum class State : std::uint8_t { Clear, Pressed, Unknown };

  Pressure pressure;
  State state = State::Clear;
  /// The threshold that is crossed, or the reading that is missing and why.
  std::string cause = {};
};

/// A threshold that has been crossed for its whole grace period.
struct Shortage {
  Threshold threshold;
  Reading reading;
};

struct Judgement {
  /// When the same readings would be judged differently.
  struct Review {
    Time at;
    /// A constant: "pressure condition clears".
    std::string_view what;
  };

  NodeCondition::State state(Pressure pressure) const;

  /// Memory, disk and process ids, and whatever else a threshold watches, in the order of `Pressure`.
  std::vector<NodeCondition> findings;
  /// What to evict a pod for.
  std::optional<Shortage> shortage = {};
  std::optional<Review> review = {};
};

/// Turns readings into conditions, as the kubelet's eviction manager does. A reading is taken to
/// hold until the next, so it needs calling only when one changes and at `Judgement::review`.
///
/// A missing reading is never good news: a condition that was True stays True, and any other that
/// depends on it is Unknown. No pod is evicted for it.
class PressureMonitor {
 public:
  explicit PressureMonitor(EvictionPolicy policy = EvictionPolicy());

  const EvictionPolicy& policy() const { return policy_; }
  /// Grace periods start again, and a condition that is True still waits out its transition period.
  void set_policy(EvictionPolicy policy);
  /// Starts from a condition that is already True, as a Node may report after a restart.
  void assume_pressed(Pressure pressure) { histories_[static_cast<int>(pressure)] = {true, {}}; }

  Judgement judge(const Readings& readings, Time now);

 private:
  struct History {
    bool pressed = false;
    /// Since when nothing has been crossed, while the condition is still True.
    std::optional<Time> relieved = {};
  };

  /// Returns what this threshold alone says of its condition.
  NodeCondition follow(std::size_t index, const Readings& readings, Time now, Judgement& judgement);
  /// Applies the transition period to what the thresholds say now.
  NodeCondition hold(NodeCondition finding, Time now, Judgement& judgement);

  EvictionPolicy policy_;
  /// One for each threshold.
  std::vector<std::optional<Time>> crossed_since_;
  std::array<History, pressure_count> histories_;
};

}  // namespace berth
