#include "cluster/machines/gauges.hpp"

#include <utility>

#include "base/lists.hpp"
#include "node/admission.hpp"
#include "node/eviction_order.hpp"
#include "node/node_status.hpp"
#include "node/pod_plan.hpp"

namespace berth {
namespace {

struct GaugeInfo {
  Gauge gauge;
  std::string_view resource;
  /// For a Node that states no such capacity.
  std::int64_t usual_capacity;
  Pressure pressure;
  /// A simulated machine has one filesystem, and no page cache.
  std::array<Signal, 2> signals;
  /// How a pod states its usage.
  std::string_view annotation = {};
};

constexpr std::int64_t gibibyte = std::int64_t{1} << 30;

/// In the order of `Gauge`.
constexpr std::array<GaugeInfo, 4> gauges{{
    {Gauge::Memory,
     "memory",
     8 * gibibyte,
     Pressure::Memory,
     {Signal::MemoryAvailable, Signal::MeminfoAvailable},
     pod_annotation::memory_usage},
    {Gauge::Disk,
     "ephemeral-storage",
     100 * gibibyte,
     Pressure::Disk,
     {Signal::NodeFsAvailable, Signal::ImageFsAvailable},
     pod_annotation::disk_usage},
    {Gauge::Inodes,
     "inodes",
     6'553'600,
     Pressure::Disk,
     {Signal::NodeFsInodesFree, Signal::ImageFsInodesFree}},
    {Gauge::Processes, "pids", 32'768, Pressure::Pid, {Signal::PidAvailable, Signal::PidAvailable}},
}};

const GaugeInfo& info(Gauge gauge) { return gauges[static_cast<int>(gauge)]; }

std::int64_t used_by(PodsOnNode pods, Gauge gauge) {
  std::int64_t used = 0;
  for (const auto& pod : pods) {
    if (is_admitted(*pod)) used += simulated_usage(*pod, info(gauge).resource);
  }
  return used;
}

/// The kubelet has no default for process ids. Without one, a full table would show nothing.
EvictionSettings usual_settings(bool out_of_disk) {
  EvictionSettings settings{.out_of_disk = out_of_disk};
  settings.hard += ",pid.available<10%";
  return settings;
}

const EvictionPolicy& usual_policy(bool out_of_disk) {
  static const std::array policies{EvictionPolicy(usual_settings(false)),
                                   EvictionPolicy(usual_settings(true))};
  return policies[out_of_disk ? 1 : 0];
}

EvictionSettings settings_of(const Node& node, bool out_of_disk) {
  constexpr std::array<std::pair<std::string_view, std::string EvictionSettings::*>, 5> annotations{{
      {"berth/eviction-hard", &EvictionSettings::hard},
      {"berth/eviction-soft", &EvictionSettings::soft},
      {"berth/eviction-soft-grace-period", &EvictionSettings::soft_grace_period},
      {"berth/eviction-minimum-reclaim", &EvictionSettings::minimum_reclaim},
      {"berth/eviction-pressure-transition-period", &EvictionSettings::pressure_transition_period},
  }};
  EvictionSettings settings = usual_settings(out_of_disk);
  for (const auto& [key, field] : annotations) {
    if (const Value& given = node.annotation(key); !given.is_null()) settings.*field = given.text();
  }
  return settings;
}

}  // namespace

bool states_its_usage(const Pod& pod) {
  return !pod.annotation(pod_annotation::memory_usage).is_null() ||
         !pod.annotation(pod_annotation::disk_usage).is_null();
}

Gauges::Gauges(const Node& node, Features features)
    : capacity_(node.json["status"]["capacity"]),
      settings_(usual_settings(features.has(Feature::OutOfDisk))),
      monitor_(usual_policy(settings_.out_of_disk)) {
  for (int pressure = 0; pressure < pressure_count; ++pressure) {
    inherited_[pressure] = node.condition_holds(condition_type(static_cast<Pressure>(pressure)));
  }
}

void Gauges::configure(const Node& node) {
  capacity_ = node.json["status"]["capacity"];
  EvictionSettings settings = settings_of(node, settings_.out_of_disk);
  if (settings == settings_) return;
  minds_pods_ = true;
  settings_ = std::move(settings);
  monitor_.set_policy(EvictionPolicy(settings_));
}

MachineState::Level Gauges::level(Gauge gauge, PodsOnNode pods) const {
  const std::int64_t stated = Quantity::from(capacity_[info(gauge).resource]).value_or(Quantity()).units();
  const std::int64_t capacity = stated > 0 ? stated : info(gauge).usual_capacity;
  const std::int64_t rest = std::min(rest_[static_cast<int>(gauge)], capacity);
  return {rest + std::min(used_by(pods, gauge), capacity - rest), capacity};
}

void Gauges::fill(Gauge gauge, std::int64_t used, PodsOnNode pods) {
  minds_pods_ = true;
  const std::int64_t by_pods = used_by(pods, gauge);
  const std::int64_t total = std::min(used, level(gauge, pods).capacity);
  rest_[static_cast<int>(gauge)] = total > by_pods ? total - by_pods : 0;
  const Pressure pressure = info(gauge).pressure;
  if (std::exchange(inherited_[static_cast<int>(pressure)], false)) monitor_.assume_pressed(pressure);
  if (gauge == Gauge::Disk) inherited_[static_cast<int>(Pressure::OutOfDisk)] = false;
}

/// Requests alone press no machine that has the usual thresholds. A real node reserves room for
/// those, where a hand-written one offers pods all that it has.
bool Gauges::is_watched(Gauge gauge, PodsOnNode pods) const {
  const std::string_view annotation = info(gauge).annotation;
  const auto states_usage = [&](const auto& pod) {
    return !pod->finished() && !pod->annotation(annotation).is_null();
  };
  return rest_[static_cast<int>(gauge)] > 0 || (!annotation.empty() && ranges::any_of(pods, states_usage));
}

Judgement Gauges::judge(PodsOnNode pods, Time now) {
  const EvictionSettings usual = usual_settings(settings_.out_of_disk);
  const bool has_own_thresholds = settings_.hard != usual.hard || settings_.soft != usual.soft;
  Readings readings;
  for (const Signal stall : {Signal::MemoryStall, Signal::IoStall, Signal::CpuStall})
    readings.set(stall, {0, 100});
  watched_ = false;
  for (const GaugeInfo& about : gauges) {
    Reading reading{about.usual_capacity, about.usual_capacity};
    if (has_own_thresholds || is_watched(about.gauge, pods)) {
      const auto [used, capacity] = level(about.gauge, pods);
      reading = {capacity - used, capacity};
      watched_ = true;
    }
    for (const Signal signal : about.signals) readings.set(signal, reading);
    // A simulated machine has no cgroup for its pods.
    if (about.gauge == Gauge::Memory) readings.set(Signal::AllocatableMemoryAvailable, reading);
  }
  Judgement judgement = monitor_.judge(readings, now);
  for (NodeCondition& finding : judgement.findings) {
    if (inherited_[static_cast<int>(finding.pressure)]) finding.state = NodeCondition::State::Pressed;
  }
  return judgement;
}

}  // namespace berth
