#pragma once

#include <functional>

#include "client/watcher.hpp"
#include "daemon/events.hpp"
#include "daemon/journal.hpp"
#include "daemon/wanted_node.hpp"

namespace berth::daemon {

/// "/api/v1/nodes", narrowed to one name, which is all that RBAC's `resourceNames` lets through.
std::string only_node(const std::string& name);
/// A merge patch of the Node or of its "/status", which fails if anyone has written since `node`.
/// That is what keeps a race from undoing someone else's taint or condition.
client::Request guarded_patch(const Node& node, std::string_view subresource, Value patch);
client::Request taints_patch(const Node& node, const std::vector<Taint>& taints);

/// Watches one Node, and makes one write after another until it is as the facts call for.
/// A Node that belongs to someone else throws Error out of the event loop.
class NodeKeeper {
 public:
  /// `changed` is called with each new version of the Node, before anything is written, and with null when it
  /// goes.
  NodeKeeper(client::Client& client, const Facts& facts, Journal& journal, Events& events,
             std::function<void(const Ptr<Node>&)> changed);

  /// The facts may have changed.
  void update();
  /// After a break in the connection, which the watch may not have noticed.
  void resync();

 private:
  using Clock = std::chrono::steady_clock;
  /// What the server has said of the Node. Deleted is final: the agent waits for a restart.
  enum class Sighting : std::uint8_t { Unheard, Absent, Present, Deleted };

  void see(const Value& json);
  void see_none();
  void check_ownership(const Node& node) const;

  void reconcile();
  void create();
  /// Each of these three returns whether it had anything to write.
  bool write_labels();
  bool write_status();
  bool write_taints();
  void write(const client::Request& request, std::function<void()> then,
             std::function<void(const client::Response&)> forbidden = {});
  void pause(Duration delay, bool ends_with_news);

  client::Client& client_;
  const Facts& facts_;
  Journal& journal_;
  Events& events_;
  std::function<void(const Ptr<Node>&)> changed_;

  Sighting sighting_ = Sighting::Unheard;
  Ptr<Node> node_;
  /// The newest that has been seen, since a watch and a reply may pass each other.
  std::int64_t version_ = 0;
  bool has_reported_ = false;
  Clock::time_point next_heartbeat_;
  /// While the server refuses changes to taints, when to try again.
  std::optional<Clock::time_point> next_taint_attempt_;

  /// One write is under way at a time, and none starts during a pause.
  bool is_writing_ = false;
  int writes_in_a_row_ = 0;
  client::Timer pause_;
  bool pause_ends_with_news_ = false;
  client::Backoff backoff_;
  client::Watcher watcher_;
};

}  // namespace berth::daemon
