#include "node/early_warning.hpp"

#include "api/conditions.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "node/node_status.hpp"
#include "node/taints.hpp"

namespace berth {
namespace {

using enum NodeCondition::State;

/// In the order of `Pressure`.
constexpr std::array<std::string_view, pressure_count> keys{"berth/out-of-disk",   "berth/memory-pressure",
                                                            "berth/disk-pressure", "berth/pid-pressure",
                                                            "berth/io-pressure",   "berth/cpu-pressure"};

void post(Value& status, const NodeCondition& finding, Time now) {
  const std::string type = early_warning_type(finding.pressure);
  const Value before = status["conditions"].item_with("type", type);
  Condition condition{type, "False", "WithinThresholds", "no threshold is crossed"};
  if (finding.state == Unknown) condition = {type, "Unknown", "ReadingFailed", finding.cause};
  if (finding.state == Pressed) {
    // The first cause stays, so that a reading which hovers at its threshold writes nothing.
    condition = {type, "True", "ThresholdCrossed",
                 before["status"].text() == "True" ? before["message"].text() : finding.cause};
  }
  set_condition(status, condition, now).set("lastHeartbeatTime", format_time(now));
}

bool is_share_of_a_disk(const Threshold& threshold) {
  return threshold.amount.is_percentage &&
         (threshold.signal == Signal::NodeFsAvailable || threshold.signal == Signal::ImageFsAvailable);
}

Quantity with_lead(const Threshold& threshold, int image_collection) {
  const Quantity own = threshold.amount.quantity;
  const SignalInfo& signal = info(threshold.signal);
  if (signal.unit == SignalInfo::Unit::StallTime) return own;
  if (!threshold.amount.is_percentage) {
    const std::int64_t least = signal.pressure == Pressure::Memory ? 200 << 20 : 0;
    return own + Quantity::of_units(std::max(own.units() / 2, least));
  }
  const Quantity left_at_collection = Quantity::of_units(100 - image_collection);
  const bool stays_clear = is_share_of_a_disk(threshold) && own <= left_at_collection;
  // "100%" would turn the threshold off.
  const Quantity most = stays_clear ? left_at_collection : Quantity::of_units(99);
  return std::max(own, std::min(own + Quantity::of_units(5), most));
}

}  // namespace

EvictionSettings early_warning_defaults(bool kernel_has_stall_time) {
  // Images fill a healthy node's disk to 85%. No `cpu.stall`: a pod that its own limit throttles raises it.
  const std::string levels =
      "memory.available<300Mi,meminfo.available<5%,nodefs.available<15%,nodefs.inodesFree<10%,"
      "imagefs.available<15%,imagefs.inodesFree<10%,pid.available<15%";
  return {.hard = kernel_has_stall_time ? levels + ",memory.stall>10%,io.stall>40%" : levels,
          .minimum_reclaim =
              "memory.available=2%,allocatableMemory.available=2%,meminfo.available=2%,"
              "nodefs.available=2%,nodefs.inodesFree=2%,imagefs.available=2%,imagefs.inodesFree=2%,"
              "pid.available=2%,memory.stall=5%,io.stall=10%,cpu.stall=10%",
          .pressure_transition_period = "1m",
          .watches_pods_cgroup = true};
}

std::string ahead_of(const std::string& thresholds, int image_collection) {
  std::vector<Threshold> moved = EvictionPolicy({.hard = thresholds}).thresholds;
  for (Threshold& threshold : moved) threshold.amount.quantity = with_lead(threshold, image_collection);
  return join(map_to(moved, &Threshold::text), ",");
}

std::string clear_of_images(const std::string& thresholds, int image_collection) {
  std::vector<Threshold> lowered = EvictionPolicy({.hard = thresholds}).thresholds;
  for (Threshold& threshold : lowered) {
    Quantity& share = threshold.amount.quantity;
    if (is_share_of_a_disk(threshold)) share = std::min(share, Quantity::of_units(100 - image_collection));
  }
  return join(map_to(lowered, &Threshold::text), ",");
}

std::string early_warning_type(Pressure pressure) { return "Berth" + std::string(condition_type(pressure)); }

void post_early_warnings(Value& status, std::span<const NodeCondition> findings, Time now) {
  for (int index = 0; index < pressure_count; ++index) {
    const auto pressure = static_cast<Pressure>(index);
    const auto finding =
        ranges::find_if(findings, [&](const NodeCondition& each) { return each.pressure == pressure; });
    if (finding == findings.end()) {
      remove_condition(status, early_warning_type(pressure));
    } else {
      post(status, *finding, now);
    }
  }
}

std::vector<Taint> early_warning_taints(std::span<const NodeCondition> findings, Effect effect) {
  std::vector<Taint> taints;
  for (const NodeCondition& finding : findings) {
    const Taint taint{
        std::string(finding.state == Unknown ? unreadable_taint : keys[static_cast<int>(finding.pressure)]),
        "", effect};
    if (finding.state != Clear && !has_taint(taints, taint)) taints.push_back(taint);
  }
  return taints;
}

bool is_early_warning(const Taint& taint) {
  return taint.effect != Effect::NoExecute && (taint.key == unreadable_taint || contains(keys, taint.key));
}

}  // namespace berth
