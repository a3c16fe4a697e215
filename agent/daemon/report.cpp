#include "daemon/report.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "daemon/wanted_node.hpp"
#include "node/early_warning.hpp"
#include "node/node_status.hpp"

namespace berth::daemon {
namespace {

using Rows = std::vector<std::vector<std::string>>;
using enum SignalInfo::Unit;

std::string bytes_text(std::int64_t bytes) {
  auto amount = static_cast<double>(bytes);
  for (const char* unit : {"Ki", "Mi", "Gi", "Ti"}) {
    if ((amount /= 1024) < 1024) return fmt::format("{:.1f}{}", amount, unit);
  }
  return fmt::format("{:.1f}Pi", amount / 1024);
}

std::string reading_text(const SignalInfo& signal, const std::optional<Reading>& reading) {
  if (!reading) return "unreadable";
  const double share = 100 * static_cast<double>(reading->amount) /
                       static_cast<double>(std::max<std::int64_t>(reading->capacity, 1));
  if (signal.unit == StallTime) return fmt::format("{:.1f}% of the last 10s", share);
  const auto text = [&](std::int64_t amount) {
    return signal.unit == Bytes ? bytes_text(amount) : std::to_string(amount);
  };
  return fmt::format("{} of {} ({:.0f}%)", text(reading->amount), text(reading->capacity), share);
}

/// Adds one signal to the table, and returns its JSON.
Value add_signal(Rows& rows, const SignalInfo& signal, const Facts& facts, const EvictionPolicy& policy) {
  const std::optional<Reading>& reading = facts.readings[signal.signal];
  Value thresholds = Value::array();
  std::vector<std::string> texts;
  for (const Threshold& threshold : policy.thresholds) {
    if (threshold.signal != signal.signal) continue;
    const bool is_crossed = reading && threshold.is_crossed(*reading, false);
    const std::string grace = threshold.grace > 0s ? format_duration(threshold.grace) : "";
    texts.push_back(fmt::format("{}{}{}{}", signal.comparison(), threshold.amount.text(),
                                grace.empty() ? "" : " for " + grace, is_crossed ? " CROSSED" : ""));
    thresholds.push(
        {{"threshold", threshold.text()}, {"gracePeriod", unless_empty(grace)}, {"crossed", is_crossed}});
  }
  rows.push_back(
      {std::string(signal.name), reading_text(signal, reading), texts.empty() ? "none" : join(texts, ", ")});
  return {{"signal", signal.name},
          {"amount", reading ? Value(reading->amount) : Value()},
          {"capacity", reading ? Value(reading->capacity) : Value()},
          {"failure", unless_empty(facts.readings.failure(signal.signal))},
          {"thresholds", thresholds}};
}

/// One metric, whose samples are told apart by one label.
class Gauge {
 public:
  Gauge(std::string_view name, std::string_view label, std::string_view help)
      : text(fmt::format("# HELP berth_agent_{0} {1}\n# TYPE berth_agent_{0} gauge\n", name, help)),
        name_(name),
        label_(label) {}

  void add(std::string_view of, std::int64_t value) {
    text += fmt::format("berth_agent_{}{{{}=\"{}\"}} {}\n", name_, label_, of, value);
  }

  std::string text;

 private:
  std::string_view name_;
  std::string_view label_;
};

}  // namespace

std::string type_of(const NodeCondition& finding, const Settings& settings) {
  return settings.beside_kubelet ? early_warning_type(finding.pressure)
                                 : std::string(condition_type(finding.pressure));
}

Answer report(const Facts& facts) {
  const EvictionPolicy policy(facts.settings.eviction);
  Rows signal_rows{{"SIGNAL", "READING", "THRESHOLD"}};
  const auto signals = map_to(
      all_signals(), [&](const SignalInfo& each) { return add_signal(signal_rows, each, facts, policy); });

  Rows condition_rows{{"CONDITION", "STATUS", "CAUSE"}};
  Value conditions = Value::array();
  for (const NodeCondition& finding : facts.judgement.findings) {
    const std::string type = type_of(finding, facts.settings);
    condition_rows.push_back({type, std::string(status_of(finding))});
    if (!finding.cause.empty()) condition_rows.back().push_back(finding.cause);
    conditions.push({{"type", type}, {"status", status_of(finding)}, {"cause", unless_empty(finding.cause)}});
  }

  const std::vector<Taint> taints = pressure_taints(facts);
  Answer answer{taints.empty() ? Answer::Status::Yes : Answer::Status::No,
                fmt::format("Taints of {}: {}", facts.settings.node_name,
                            taints.empty() ? "none" : join(map_to(taints, &Taint::text), ", ")),
                {{Section::Place::Cause, "", table_lines(signal_rows)},
                 {Section::Place::Cause, "", table_lines(condition_rows)}},
                {{"node", facts.settings.node_name},
                 {"imageDir", unless_empty(facts.settings.sources.image_folder)},
                 {"signals", Value::array(signals)},
                 {"conditions", conditions},
                 {"taints", Value::array(map_to(taints, &Taint::json))}}};
  answer.add_notes(facts.settings.notes);
  return answer;
}

std::string metrics(const Facts& facts) {
  Gauge readable("readable", "signal", "0 while the signal cannot be read.");
  Gauge amount("reading", "signal", "What is left, in bytes or as a count, or microseconds stalled.");
  Gauge capacity("capacity", "signal", "The whole of which the reading is a part.");
  for (const SignalInfo& signal : all_signals()) {
    const std::optional<Reading>& reading = facts.readings[signal.signal];
    readable.add(signal.name, reading ? 1 : 0);
    if (!reading) continue;
    amount.add(signal.name, reading->amount);
    capacity.add(signal.name, reading->capacity);
  }
  Gauge pressure("pressure", "condition", "1 while the condition is True.");
  for (const NodeCondition& finding : facts.judgement.findings)
    pressure.add(type_of(finding, facts.settings), finding.state == NodeCondition::State::Pressed ? 1 : 0);
  return readable.text + amount.text + capacity.text + pressure.text;
}

}  // namespace berth::daemon
