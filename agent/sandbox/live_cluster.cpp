#include "sandbox/live_cluster.hpp"

#include <fmt/core.h>

#include "api/error.hpp"
#include "api/json.hpp"
#include "api/text.hpp"
#include "client/dump.hpp"
#include "rest/route.hpp"

namespace berth::sandbox {
namespace {

std::string key_of(const Value& object) {
  return object["metadata"]["namespace"].text() + "/" + object["metadata"]["name"].text();
}

}  // namespace

LiveCluster::LiveCluster(boost::asio::io_context& io, client::Kubeconfig config)
    : client_(io, std::move(config)) {
  for (const KindInfo& kind : all_kinds()) {
    // Leases would change the copy several times a second, and a Node says whether it is ready.
    if (kind.kind == Kind::Event || kind.kind == Kind::Lease) continue;
    follow(collections_.emplace_back(kind, "still reading " + client_.config().server));
  }
}

void LiveCluster::follow(Collection& collection) {
  const auto listed = [this, &collection](std::span<const Value> objects) {
    collection.objects.clear();
    collection.fault.clear();
    collection.note.clear();
    for (const Value& object : objects) put(collection, object);
    ++changes_;
  };
  const auto changed = [this, &collection](const Value& object, bool is_deleted) {
    is_deleted ? void(collection.objects.erase(key_of(object))) : put(collection, object);
    ++changes_;
  };
  const auto failed = [this, &collection](const client::Response& response) { fail(collection, response); };
  collection.watcher.emplace(client_, path_of({collection.kind.kind}),
                             client::Watcher::Handlers{listed, changed, failed});
}

void LiveCluster::put(Collection& collection, const Value& object) {
  try {
    collection.objects[key_of(object)] = to_json(trimmer_.trim(object));
  } catch (const Error& error) {
    collection.note =
        printable(fmt::format("{} {} is left out: {}", collection.kind.name, key_of(object), error.what()));
  }
}

void LiveCluster::fail(Collection& collection, const client::Response& response) {
  const bool is_lasting = response.status == 403 || response.status == 404;
  collection.fault = is_lasting ? "" : response.failure;
  if (!is_lasting) return;
  const std::string note = client::say_unread({collection.kind.qualified_plural()}, response.status == 403);
  if (std::exchange(collection.note, note) != note) ++changes_;
}

http::Reply LiveCluster::reply(std::string_view known_tag) const {
  const std::string tag = fmt::format("\"{}\"", changes_);
  Value notes = Value::array();
  for (const Collection& collection : collections_) {
    if (!collection.fault.empty()) return {503, collection.fault};
    if (!collection.note.empty()) notes.push(collection.note);
  }
  http::Reply reply{
      known_tag == tag ? 304 : 200, "", "application/json", {{"Cache-Control", "no-store"}, {"ETag", tag}}};
  if (known_tag == tag) return reply;
  reply.body = fmt::format(R"({{"apiVersion":"v1","kind":"List","notes":{},"items":[)", to_json(notes));
  for (const Collection& collection : collections_) {
    for (const auto& [key, text] : collection.objects)
      reply.body.append(reply.body.ends_with('[') ? "\n" : ",\n").append(text);
  }
  reply.body += "\n]}\n";
  return reply;
}

}  // namespace berth::sandbox
