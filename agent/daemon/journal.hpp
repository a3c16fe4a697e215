#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace berth::daemon {

/// The parts of the status line, in order.
enum class Topic : std::uint8_t { Membership, Pressure, Settings, Node, Lease, Pods };

/// What the agent tells its operator: entries for the journal, or for standard error where that is not
/// the journal, and the line in `systemctl status`.
class Journal {
 public:
  /// "BERTH_TAINT=berth/unreadable:NoSchedule".
  using Fields = std::vector<std::string>;

  explicit Journal(std::string node_name);

  void note(const std::string& message, Fields fields = {}) const;
  void warn(const std::string& message, Fields fields = {}) const;

  /// Sets one part of the status line. "" removes it.
  void show(Topic topic, const std::string& text);
  /// Logs a lasting trouble once, and shows it until `recover` is called with its topic.
  void complain(Topic topic, const std::string& trouble);
  void recover(Topic topic, const std::string& message = "");

 private:
  void write(int priority, const std::string& message, Fields fields) const;

  std::string node_name_;
  bool is_connected_;
  std::map<Topic, std::string> status_;
};

}  // namespace berth::daemon
