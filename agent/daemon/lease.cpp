#include "daemon/lease.hpp"

#include <fmt/core.h>

#include "node/node_status.hpp"

namespace berth::daemon {

Lease::Lease(client::Client& client, Journal& journal, const Node& node, std::function<void()> recovered)
    : client_(client), journal_(journal), recovered_(std::move(recovered)), pause_(client.io()) {
  const Value owner{{"apiVersion", "v1"}, {"kind", "Node"}, {"name", node.name}, {"uid", node.uid}};
  lease_ = {{"apiVersion", info(Kind::Lease).api_version},
            {"kind", "Lease"},
            {"metadata",
             {{"name", node.name},
              {"namespace", node_lease_namespace},
              {"ownerReferences", Value::array({owner})}}}};
  renew();
}

Lease::~Lease() {
  cancel_();
  journal_.recover(Topic::Lease);
}

void Lease::renew() {
  const std::string leases =
      fmt::format("/apis/{}/namespaces/{}/leases", info(Kind::Lease).api_version, node_lease_namespace);
  const std::string name = lease_["metadata"]["name"].text();
  lease_.set("spec", lease_spec(name, client::wall_time()));
  cancel_ = client_.send({"PATCH", leases + "/" + name, lease_, client::merge_patch, 5s},
                         [this, leases](const client::Response& patched) {
                           if (patched.status != 404) return finish(patched);
                           cancel_ =
                               client_.send({"POST", leases, lease_},
                                            [this](const client::Response& created) { finish(created); });
                         });
}

void Lease::finish(const client::Response& response) {
  pause_.set(response.ok() ? lease_renewal_period : backoff_.next(response.retry_after), [this] { renew(); });
  const bool had_failed = std::exchange(has_failed_, !response.ok());
  if (has_failed_) return journal_.complain(Topic::Lease, response.failure);
  backoff_.reset();
  journal_.recover(Topic::Lease, "The Lease is being renewed again.");
  if (had_failed) recovered_();
}

}  // namespace berth::daemon
