#pragma once

#include "api/node.hpp"
#include "client/client.hpp"
#include "daemon/journal.hpp"

namespace berth::daemon {

/// Renews a Node's Lease for as long as it lives.
class Lease {
 public:
  /// `recovered` is called when a renewal succeeds after one has failed.
  Lease(client::Client& client, Journal& journal, const Node& node, std::function<void()> recovered);
  ~Lease();

  const std::string& owner_uid() const {
    return lease_["metadata"]["ownerReferences"].items().front()["uid"].text();
  }

 private:
  void renew();
  void finish(const client::Response& response);

  client::Client& client_;
  Journal& journal_;
  std::function<void()> recovered_;
  Value lease_;
  bool has_failed_ = false;
  client::Client::Cancel cancel_ = [] {};
  client::Timer pause_;
  client::Backoff backoff_;
};

}  // namespace berth::daemon
