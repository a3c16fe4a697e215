#pragma once

#include <deque>
#include <string>

#include "controllers/controller.hpp"
#include "rest/http.hpp"

namespace berth::server {

/// Keeps the cluster as it was at the first page of each recent list. While the controllers are busy, the
/// log can move on faster than a client asks for the next pages.
class PagedLists {
 public:
  /// Answers any GET but a watch.
  Response read(World& world, const Request& request);
  void expire(Time now);

 private:
  struct List {
    /// What its client will send as `continue`.
    std::string token;
    std::shared_ptr<World> world;
  };

  /// Oldest first.
  std::deque<List> lists_;
};

}  // namespace berth::server
