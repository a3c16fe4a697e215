#pragma once

#include <memory>
#include <string>
#include <vector>

#include "http/message.hpp"
#include "rest/watch.hpp"

namespace berth::server {

/// The open watches. Each holds at most one batch of events that its client has not taken.
class Watchers {
 public:
  /// `api` outlives every watch, and is read only when all that it holds has been saved.
  explicit Watchers(const Registry& api) : api_(api), notified_(api.store.version()) {}

  /// Throws Error for a bad request.
  std::shared_ptr<http::Stream> open(const Route& route, const Request& request, std::string host);
  /// Passes on the store's new changes, and ends the watches whose time is up.
  void notify();
  void end_those_of(const std::string& host);
  std::size_t size() const { return watchers_.size(); }

 private:
  class Watcher;

  const Registry& api_;
  /// The store's version at the last `notify`.
  std::int64_t notified_;
  std::vector<std::weak_ptr<Watcher>> watchers_;
};

}  // namespace berth::server
