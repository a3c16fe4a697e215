#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>

#include "api/kind.hpp"
#include "client/discovery.hpp"
#include "client/watcher.hpp"
#include "cluster/dumps/trim.hpp"

namespace berth::sandbox {

/// A trimmed copy of a cluster, kept up to date by watches. It never writes.
class LiveCluster {
 public:
  LiveCluster(boost::asio::io_context& io, client::Kubeconfig config);

  /// All of it as a List, 304 if `known_tag` is still its ETag, or 503 while the copy cannot be trusted.
  http::Reply reply(std::string_view known_tag) const;

 private:
  struct Collection {
    client::Collection address;
    /// Every cluster has this kind, so it is a gap if this one does not serve it.
    bool is_required;
    /// Why it is not up to date.
    std::string fault;
    /// As JSON, each with the gaps that it has, by namespace and name.
    std::map<std::string, std::string> objects = {};
    /// The objects that the reader refuses, by the same keys. None is also in `objects`.
    std::map<std::string, Gap> refused = {};
    /// Why it cannot be listed at all, which does not hold up the rest.
    std::optional<Gap> gap = {};
    std::optional<client::Watcher> watcher = {};
  };

  void follow(Collection& collection);
  void put(Collection& collection, const Value& object);
  void fail(Collection& collection, const client::Response& response);

  client::Client client_;
  Trimmer trimmer_;
  std::deque<Collection> collections_;
  std::int64_t changes_ = 0;
};

}  // namespace berth::sandbox
