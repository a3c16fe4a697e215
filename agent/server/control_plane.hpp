#pragma once

#include <functional>
#include <string>
#include <vector>

#include "http/message.hpp"
#include "server/credentials.hpp"
#include "server/durable_cluster.hpp"
#include "server/metrics.hpp"
#include "server/paged_lists.hpp"
#include "server/watchers.hpp"

namespace berth::server {

/// What the control plane needs from the event loop and the listener around it.
struct Surroundings {
  /// Asks for a call of `turn` after this long, in place of any asked for before.
  std::function<void(Duration)> schedule_turn;
  std::function<std::size_t()> connections;
  /// Where hosts reach the server.
  std::function<std::string()> url;
};

/// Answers HTTP requests. Reads are answered at once. Writes wait for the next turn, so that all that
/// arrive together share one flush of the disk.
class ControlPlane {
 public:
  ControlPlane(DurableCluster& state, Credentials& credentials, Surroundings surroundings);

  /// As in `http::Service`.
  std::optional<http::Reply> screen(const http::Request& request);
  void serve(const http::Request& request, http::Respond respond);

  /// Applies the waiting writes, gives the controllers a slice of time, and tells the watchers.
  void turn();

 private:
  struct Write {
    Caller caller;
    Request request;
    http::Respond respond;
  };

  std::optional<http::Reply> answer_anyone(const http::Request& request);
  http::Reply read(const Caller& caller, const Request& request);
  http::Reply administer(const Request& request);
  std::optional<Response> refusal(const Caller& caller, const Request& request);

  DurableCluster& state_;
  Credentials& credentials_;
  Surroundings surroundings_;
  Watchers watchers_;
  PagedLists paged_lists_;
  Metrics metrics_;
  std::vector<Write> waiting_;
  std::size_t waiting_bytes_ = 0;
  /// Whether the last turn was for the writes alone.
  bool went_ahead_ = false;
};

}  // namespace berth::server
