#include "daemon/events.hpp"

#include <fmt/core.h>

namespace berth::daemon {

void Events::record(const Object& about, std::span<const KubeletEvent> events) {
  constexpr std::size_t most_waiting = 1000;
  const Time now = client::wall_time();
  // A name has at most 253 letters, and no part of it may end in a mark.
  std::string stem = about.name.substr(0, 230);
  stem.erase(stem.find_last_not_of(".-") + 1);
  for (const KubeletEvent& event : events) {
    serial_ = std::max(serial_ + 1, std::chrono::nanoseconds(now.time_since_epoch()).count());
    if (waiting_.size() >= most_waiting) waiting_.pop_front();
    waiting_.push_back({{"apiVersion", "v1"},
                        {"kind", "Event"},
                        {"metadata",
                         {{"name", fmt::format("{}.{:x}", stem, serial_)},
                          {"namespace", about.ns.empty() ? "default" : about.ns}}},
                        {"involvedObject",
                         {{"apiVersion", "v1"},
                          {"kind", info(about.kind).name},
                          {"namespace", unless_empty(about.ns)},
                          {"name", about.name},
                          {"uid", about.uid},
                          {"fieldPath", unless_empty(event.field_path)}}},
                        {"type", event.is_warning ? "Warning" : "Normal"},
                        {"reason", event.reason},
                        {"message", event.message},
                        {"source", {{"component", "berth-agent"}, {"host", node_name_}}},
                        {"reportingComponent", "berth-agent"},
                        {"reportingInstance", node_name_},
                        {"firstTimestamp", format_time(now)},
                        {"lastTimestamp", format_time(now)},
                        {"count", 1}});
  }
  if (!is_sending_) send_next();
}

void Events::send_next() {
  is_sending_ = !waiting_.empty();
  if (!is_sending_) return;
  const Value event = std::move(waiting_.front());
  waiting_.pop_front();
  const std::string target =
      fmt::format("/api/v1/namespaces/{}/events", event["metadata"]["namespace"].text());
  client_.send({"POST", target, event}, [this, event](const client::Response& response) {
    if (response.status == 0 || response.status == 429 || response.status >= 500) {
      waiting_.push_front(event);
      return pause_.set(backoff_.next(response.retry_after), [this] { send_next(); });
    }
    backoff_.reset();
    send_next();
  });
}

}  // namespace berth::daemon
