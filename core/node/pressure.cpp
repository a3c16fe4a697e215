#include "node/pressure.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/wording.hpp"

namespace berth {
namespace {

using enum NodeCondition::State;

void review_by(Judgement& judgement, Time at, std::string_view what) {
  if (!judgement.review || at < judgement.review->at) judgement.review = Judgement::Review{at, what};
}

bool is_worse(NodeCondition::State state, NodeCondition::State than) {
  return state != than && (state == Pressed || than == Clear);
}

bool evicts(const Threshold& threshold) {
  return threshold.pressure != Pressure::OutOfDisk && !info(threshold.signal).resource.empty();
}

}  // namespace

NodeCondition::State Judgement::state(Pressure pressure) const {
  const auto found =
      ranges::find_if(findings, [&](const NodeCondition& each) { return each.pressure == pressure; });
  return found == findings.end() ? Clear : found->state;
}

PressureMonitor::PressureMonitor(EvictionPolicy policy)
    : policy_(std::move(policy)), crossed_since_(policy_.thresholds.size()) {}

void PressureMonitor::set_policy(EvictionPolicy policy) {
  policy_ = std::move(policy);
  crossed_since_.assign(policy_.thresholds.size(), std::nullopt);
}

Judgement PressureMonitor::judge(const Readings& readings, Time now) {
  std::array<std::optional<NodeCondition>, pressure_count> worst;
  for (const Pressure always : {Pressure::Memory, Pressure::Disk, Pressure::Pid}) {
    worst[static_cast<int>(always)] = NodeCondition{always};
  }
  Judgement judgement;
  for (std::size_t index = 0; index < policy_.thresholds.size(); ++index) {
    NodeCondition finding = follow(index, readings, now, judgement);
    auto& so_far = worst[static_cast<int>(finding.pressure)];
    if (!so_far || is_worse(finding.state, so_far->state)) so_far = std::move(finding);
  }
  for (auto& finding : worst) {
    if (finding) judgement.findings.push_back(hold(std::move(*finding), now, judgement));
  }
  return judgement;
}

NodeCondition PressureMonitor::follow(std::size_t index, const Readings& readings, Time now,
                                      Judgement& judgement) {
  const Threshold& threshold = policy_.thresholds[index];
  const std::optional<Reading>& reading = readings[threshold.signal];
  if (!reading) {
    return {
        threshold.pressure, Unknown,
        fmt::format("cannot read {}: {}", info(threshold.signal).name, readings.failure(threshold.signal))};
  }
  std::optional<Time>& since = crossed_since_[index];
  if (!threshold.is_crossed(*reading, since && now >= *since + threshold.grace)) {
    since.reset();
    return {threshold.pressure};
  }
  if (!since) since = now;
  if (evicts(threshold) && now < *since + threshold.grace) {
    review_by(judgement, *since + threshold.grace, marked("soft threshold's grace period ends"));
  } else if (evicts(threshold) && !judgement.shortage) {
    judgement.shortage = Shortage{threshold, *reading};
  }
  // Deliberate: a soft threshold sets its condition at once. Only evictions wait.
  return {threshold.pressure, Pressed, threshold.text()};
}

NodeCondition PressureMonitor::hold(NodeCondition finding, Time now, Judgement& judgement) {
  History& history = histories_[static_cast<int>(finding.pressure)];
  if (finding.state == Pressed || (finding.state == Unknown && history.pressed)) {
    history = {true, {}};
    finding.state = Pressed;
  }
  if (finding.state != Clear || !history.pressed) return finding;

  if (!history.relieved) history.relieved = now;
  const Time clears =
      *history.relieved + (finding.pressure == Pressure::OutOfDisk ? 0s : policy_.transition_period);
  if (now >= clears) {
    history = {};
    return finding;
  }
  review_by(judgement, clears, marked("pressure condition clears"));
  return {finding.pressure, Pressed, "in its transition period"};
}

}  // namespace berth
