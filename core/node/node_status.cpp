#include "node/node_status.hpp"

#include <fmt/core.h>

#include "api/conditions.hpp"
#include "base/lists.hpp"
#include "node/taints.hpp"

namespace berth {
namespace {

using enum NodeCondition::State;

struct Wording {
  /// The end of both the condition's reason, "KubeletHas…", and the event's, "NodeHas…".
  std::string_view has;
  std::string_view message;
};

struct PressureInfo {
  std::string_view type;
  Wording clear;
  Wording pressed;
  /// Empty where the control plane sets the taint.
  std::string_view own_taint = {};
};

/// In the order of `Pressure`.
constexpr std::array<PressureInfo, pressure_count> pressures{{
    {"OutOfDisk",
     {"HasSufficientDisk", "kubelet has sufficient disk space available"},
     {"OutOfDisk", "out of disk space"},
     system_taint::out_of_disk},
    {"MemoryPressure",
     {"HasSufficientMemory", "kubelet has sufficient memory available"},
     {"HasInsufficientMemory", "kubelet has insufficient memory available"}},
    {"DiskPressure",
     {"HasNoDiskPressure", "kubelet has no disk pressure"},
     {"HasDiskPressure", "kubelet has disk pressure"}},
    {"PIDPressure",
     {"HasSufficientPID", "kubelet has sufficient PID available"},
     {"HasInsufficientPID", "kubelet has insufficient PID available"}},
    {"IOPressure",
     {"HasNoIOPressure", "tasks are not stalled on I/O"},
     {"HasIOPressure", "tasks are stalled on I/O"},
     "berth/io-pressure"},
    {"CPUPressure",
     {"HasNoCPUPressure", "tasks are not stalled on CPU"},
     {"HasCPUPressure", "tasks are stalled on CPU"},
     "berth/cpu-pressure"},
}};

const PressureInfo& info(Pressure pressure) { return pressures[static_cast<int>(pressure)]; }

bool is_in_domain(std::string_view key, const std::string& domain) {
  const std::size_t slash = key.find('/');
  const std::string_view prefix = key.substr(0, slash == std::string_view::npos ? 0 : slash);
  return prefix == domain || prefix.ends_with("." + domain);
}

/// Returns whether the condition's status has changed.
bool post(Value& status, const Condition& condition, Time now) {
  const bool changes =
      status["conditions"].item_with("type", condition.type)["status"].text() != condition.status;
  set_condition(status, condition, now).set("lastHeartbeatTime", format_time(now));
  return changes;
}

KubeletEvent transition(std::string_view node_name, std::string_view state) {
  return {false, fmt::format("Node{}", state),
          fmt::format("Node {} status is now: Node{}", node_name, state)};
}

}  // namespace

std::string_view condition_type(Pressure pressure) { return info(pressure).type; }

std::string_view status_of(const NodeCondition& finding) {
  return finding.state == Unknown ? "Unknown" : truth(finding.state == Pressed);
}

bool contradicts(const Value& conditions, std::span<const NodeCondition> findings) {
  return ranges::any_of(findings, [&](const NodeCondition& finding) {
    const Value& reported = conditions.item_with("type", condition_type(finding.pressure));
    return reported.is_null() ? finding.state != Clear : reported["status"].text() != status_of(finding);
  });
}

std::vector<KubeletEvent> post_pressures(Value& status, std::string_view node_name,
                                         std::span<const NodeCondition> findings, Time now) {
  std::vector<KubeletEvent> events;
  for (const NodeCondition& finding : findings) {
    const PressureInfo& about = info(finding.pressure);
    if (finding.state == Unknown) {
      if (post(status, {about.type, "Unknown", "ReadingFailed", finding.cause}, now)) {
        events.push_back({true, "ReadingFailed", finding.cause});
      }
      continue;
    }
    const Wording& words = finding.state == Pressed ? about.pressed : about.clear;
    const std::string reason = fmt::format("Kubelet{}", words.has);
    if (post(status, {about.type, status_of(finding), reason, std::string(words.message)}, now)) {
      events.push_back(transition(node_name, words.has));
    }
  }
  return events;
}

std::vector<KubeletEvent> post_ready(Value& status, std::string_view node_name, Time now) {
  if (!post(status, {"Ready", "True", "KubeletReady", "kubelet is posting ready status"}, now)) return {};
  return {transition(node_name, "Ready")};
}

std::vector<Taint> own_taints(std::span<const NodeCondition> findings) {
  std::vector<Taint> taints;
  for (const NodeCondition& finding : findings) {
    const std::string_view key = info(finding.pressure).own_taint;
    if (finding.state == Pressed && !key.empty()) taints.push_back({std::string(key), ""});
  }
  if (ranges::any_of(findings, [](const NodeCondition& finding) { return finding.state == Unknown; })) {
    taints.push_back({std::string(unreadable_taint), ""});
  }
  return taints;
}

bool is_own_taint(const Taint& taint) {
  const auto names_it = [&](const PressureInfo& about) { return about.own_taint == taint.key; };
  return taint.effect == Effect::NoSchedule &&
         (taint.key == unreadable_taint || ranges::any_of(pressures, names_it));
}

bool is_reserved_label(std::string_view key) {
  constexpr std::array<std::string_view, 10> descriptive{"kubernetes.io/hostname",
                                                         "kubernetes.io/os",
                                                         "kubernetes.io/arch",
                                                         "beta.kubernetes.io/os",
                                                         "beta.kubernetes.io/arch",
                                                         "beta.kubernetes.io/instance-type",
                                                         "topology.kubernetes.io/zone",
                                                         "topology.kubernetes.io/region",
                                                         "failure-domain.beta.kubernetes.io/zone",
                                                         "failure-domain.beta.kubernetes.io/region"};
  return (is_in_domain(key, "kubernetes.io") || is_in_domain(key, "k8s.io")) && !contains(descriptive, key) &&
         !is_in_domain(key, "node.kubernetes.io") && !is_in_domain(key, "kubelet.kubernetes.io");
}

Value lease_spec(std::string_view node_name, Time now) {
  return {{"holderIdentity", node_name}, {"leaseDurationSeconds", 40}, {"renewTime", format_micro_time(now)}};
}

}  // namespace berth
