#include "client/dump.hpp"

#include <fmt/core.h>

#include "api/error.hpp"
#include "api/json.hpp"
#include "api/text.hpp"
#include "client/blocking_client.hpp"
#include "rest/route.hpp"

namespace berth::client {

std::vector<std::string> read_cluster(const Kubeconfig& config,
                                      const std::function<void(std::string_view)>& each) {
  constexpr std::size_t batch_bytes = 4 << 20;
  BlockingClient client(config);
  std::string batch;
  const auto take = [&](Value object) {
    object.edit("metadata").erase("managedFields");
    batch += to_json(object) + "\n";
    if (batch.size() > batch_bytes) each(std::exchange(batch, {}));
  };
  std::vector<std::string> forbidden;
  std::vector<std::string> unserved;
  bool has_read = false;
  for (const KindInfo& kind : all_kinds()) {
    if (kind.kind == Kind::Event) continue;
    try {
      client.list(path_of({kind.kind}), take);
      has_read = true;
    } catch (const Error& error) {
      if (error.reason != Error::Reason::Forbidden && error.reason != Error::Reason::NotFound) throw;
      (error.reason == Error::Reason::Forbidden ? forbidden : unserved).push_back(kind.qualified_plural());
    }
  }
  if (!has_read) {
    throw Error(forbidden.empty()
                    ? config.server + " is not a Kubernetes API server"
                    : fmt::format("the context {} may list nothing across the cluster", config.context));
  }
  each(batch);
  std::vector<std::string> notes;
  if (!forbidden.empty()) notes.push_back(say_unread(forbidden, true));
  if (!unserved.empty()) notes.push_back(say_unread(unserved, false));
  return notes;
}

std::string say_unread(const std::vector<std::string>& plurals, bool is_forbidden) {
  return fmt::format("{} {}, so the answer may be wrong.",
                     is_forbidden ? "This user is forbidden to read" : "The cluster does not serve",
                     join(plurals, ", "));
}

}  // namespace berth::client
