#include "node/pressure.hpp"

#include <doctest/doctest.h>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "fixtures.hpp"
#include "node/node_status.hpp"
#include "node/taints.hpp"

namespace berth {
namespace {

using enum NodeCondition::State;
using Texts = std::vector<std::string>;

constexpr std::int64_t mebibyte = 1 << 20;

Readings memory(std::int64_t mebibytes) {
  Readings readings;
  readings.set(Signal::MemoryAvailable, {mebibytes * mebibyte, 1000 * mebibyte});
  return readings;
}

PressureMonitor monitor_for(const EvictionSettings& settings) {
  return PressureMonitor(EvictionPolicy(settings));
}

std::string refusal(const EvictionSettings& settings) {
  try {
    monitor_for(settings);
  } catch (const Error& error) {
    return error.problems.front().path + ": " + error.problems.front().cause;
  }
  return "";
}

}  // namespace

TEST_CASE("thresholds are read in the kubelet's syntax, where 0% and 100% turn one off") {
  const EvictionPolicy policy(
      {.hard = "pid.available<7.5%, memory.available<1Gi,nodefs.available<0%,io.stall>40%"});
  CHECK(map_to(policy.thresholds, &Threshold::text) ==
        Texts{"memory.available<1Gi", "pid.available<7.5%", "io.stall>40%"});
  CHECK(policy.thresholds[1].amount.of(1000) == 75);
  CHECK(policy.transition_period == 5min);
}

TEST_CASE("a bad setting names itself") {
  CHECK(refusal({.hard = "memory.availble<1"}) ==
        "eviction-hard: unsupported eviction signal \"memory.availble\"");
  CHECK(refusal({.hard = "memory.available>1"}) ==
        "eviction-hard: \"memory.available>1\" needs < and a value after memory.available");
  CHECK(refusal({.hard = "memory.available<101%"}) ==
        "eviction-hard: memory.available: \"101%\" is more than 100%");
  CHECK(refusal({.hard = "cpu.stall>5"}) == "eviction-hard: cpu.stall: \"5\" must be a percentage");
  CHECK(refusal({.soft = "memory.available<1Gi"})
            .starts_with("eviction-soft-grace-period: grace period must be"));
  CHECK(refusal({.minimum_reclaim = "memory.available=-1"}).ends_with("is negative"));
  CHECK(refusal({.pressure_transition_period = "5"}).starts_with("eviction-pressure-transition-period: "));
}

TEST_CASE("a hard threshold acts at once, and its condition clears five minutes after it does") {
  auto monitor = monitor_for({.hard = "memory.available<100Mi"});
  CHECK(monitor.judge(memory(100), noon).state(Pressure::Memory) == Clear);
  const Judgement crossed = monitor.judge(memory(99), noon);
  CHECK(crossed.state(Pressure::Memory) == Pressed);
  CHECK(crossed.shortage);
  CHECK_FALSE(crossed.review);

  const Judgement relieved = monitor.judge(memory(500), noon + 1h);
  CHECK(relieved.state(Pressure::Memory) == Pressed);
  CHECK_FALSE(relieved.shortage);
  CHECK(relieved.review->at == noon + 1h + 5min);
  CHECK(monitor.judge(memory(500), noon + 1h + 5min).state(Pressure::Memory) == Clear);
}

TEST_CASE("a soft threshold sets its condition at once, and evicts only after an unbroken grace period") {
  auto monitor =
      monitor_for({.hard = "", .soft = "memory.available<20%", .soft_grace_period = "memory.available=1m"});
  CHECK(monitor.judge(memory(150), noon).state(Pressure::Memory) == Pressed);
  monitor.judge(memory(250), noon + 30s);
  CHECK(monitor.judge(memory(150), noon + 40s).review->at == noon + 100s);
  CHECK_FALSE(monitor.judge(memory(150), noon + 99s).shortage);
  CHECK(monitor.judge(memory(150), noon + 100s).shortage);
}

TEST_CASE("evictions go on until the minimum reclaim is free too") {
  auto monitor = monitor_for({.hard = "memory.available<100Mi", .minimum_reclaim = "memory.available=50Mi"});
  CHECK_FALSE(monitor.judge(memory(120), noon).shortage);
  CHECK(monitor.judge(memory(90), noon).shortage);
  CHECK(monitor.judge(memory(149), noon).shortage);
  CHECK_FALSE(monitor.judge(memory(150), noon).shortage);
}

TEST_CASE("a missing reading is never healthy") {
  auto monitor = monitor_for({.hard = "memory.available<100Mi"});
  Readings failed;
  failed.set_failed(Signal::MemoryAvailable, "timed out");
  const auto findings = monitor.judge(failed, noon).findings;
  Value status;
  post_pressures(status, "n1", findings, noon);
  CHECK(status["conditions"].items()[0]["status"].text() == "Unknown");
  CHECK(status["conditions"].items()[0]["message"].text() == "cannot read memory.available: timed out");
  CHECK(map_to(own_taints(findings), &Taint::text) == Texts{"berth/unreadable:NoSchedule"});

  monitor.judge(memory(10), noon);
  const Judgement blind = monitor.judge(failed, noon + 1h);
  CHECK(blind.state(Pressure::Memory) == Pressed);
  CHECK_FALSE(blind.shortage);
  CHECK(monitor.judge(memory(500), noon + 2h).review->at == noon + 2h + 5min);
}

TEST_CASE("stall time and a full disk give taints of the kubelet's own, and evict nothing") {
  auto monitor = monitor_for({.hard = "io.stall>10%", .out_of_disk = true});
  Readings readings;
  readings.set(Signal::IoStall, {11, 100});
  readings.set(Signal::NodeFsAvailable, {255 * mebibyte, 1000 * mebibyte});
  const Judgement judgement = monitor.judge(readings, noon);
  CHECK(map_to(own_taints(judgement.findings), &Taint::key) ==
        Texts{"node.kubernetes.io/out-of-disk", "berth/io-pressure"});
  CHECK_FALSE(judgement.shortage);
}

TEST_CASE("disk pressure is worded as a real kubelet words it, and its taint follows") {
  Value status;
  const std::vector<NodeCondition> findings{{Pressure::Disk, Pressed}};
  const auto events = post_pressures(status, "real", findings, noon);
  CHECK(status ==
        parse_yaml(R"(conditions: [{type: DiskPressure, status: "True", reason: KubeletHasDiskPressure,
    message: kubelet has disk pressure, lastHeartbeatTime: "2026-01-01T12:00:00Z",
    lastTransitionTime: "2026-01-01T12:00:00Z"}])"));
  CHECK(map_to(events, &KubeletEvent::message) == Texts{"Node real status is now: NodeHasDiskPressure"});
  CHECK(post_pressures(status, "real", findings, noon + 10s).empty());
  CHECK(map_to(taints_for_conditions(status["conditions"]), &Taint::text) ==
        Texts{"node.kubernetes.io/disk-pressure:NoSchedule"});
}

}  // namespace berth
