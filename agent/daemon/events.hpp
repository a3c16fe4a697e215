#pragma once

#include <deque>
#include <span>

#include "api/object.hpp"
#include "client/client.hpp"
#include "node/event.hpp"

namespace berth::daemon {

/// Posts Events one at a time, in order. They are news and not state, so past a limit the oldest are dropped.
class Events {
 public:
  Events(client::Client& client, std::string node_name)
      : client_(client), node_name_(std::move(node_name)), pause_(client.io()) {}

  void record(const Object& about, std::span<const KubeletEvent> events);

 private:
  void send_next();

  client::Client& client_;
  std::string node_name_;
  std::deque<Value> waiting_;
  bool is_sending_ = false;
  /// The end of the last Event's name.
  std::int64_t serial_ = 0;
  client::Timer pause_;
  client::Backoff backoff_;
};

}  // namespace berth::daemon
