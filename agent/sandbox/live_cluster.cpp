#include "sandbox/live_cluster.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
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
  const std::string unread = "still reading " + client_.config().server;
  for (const KindInfo& kind : built_in_kinds()) {
    // Leases would change the copy several times a second, and a Node says whether it is ready.
    if (kind.bearing == Bearing::Harmless || kind.kind == Kind::Event || kind.kind == Kind::Lease) continue;
    const bool is_required = kind.bearing == Bearing::Modelled && !kind.gate;
    follow(collections_.emplace_back(client::collection_at(kind.name, kind.api_version, kind.plural),
                                     is_required, unread));
  }
}

void LiveCluster::follow(Collection& collection) {
  const auto listed = [this, &collection](std::span<const Value> objects) {
    collection.objects.clear();
    collection.refused.clear();
    collection.fault.clear();
    collection.gap.reset();
    for (const Value& object : objects) put(collection, object);
    ++changes_;
  };
  const auto changed = [this, &collection](const Value& object, bool is_deleted) {
    collection.objects.erase(key_of(object));
    collection.refused.erase(key_of(object));
    if (!is_deleted) put(collection, object);
    ++changes_;
  };
  const auto failed = [this, &collection](const client::Response& response) { fail(collection, response); };
  collection.watcher.emplace(client_, collection.address.path,
                             client::Watcher::Handlers{listed, changed, failed});
}

void LiveCluster::put(Collection& collection, const Value& object) {
  try {
    InputReader reader({.features = Features().with_every_gate()});
    std::vector<Value> items;
    reader.read_object("", object,
                       [&](const Document& document) { items.push_back(trimmer_.trim(document)); });
    append(items, gap_items(reader.gaps()));
    collection.objects[key_of(object)] =
        join(map_to(items, [](const Value& item) { return to_json(item); }), ",\n");
  } catch (const Error& error) {
    const std::string& kind = collection.address.kind;
    collection.refused[key_of(object)] =
        unread_kind(kind, one_line(fmt::format("{} {} is left out: {}", kind, key_of(object), error.what())),
                    "Mend or delete it.");
  }
}

void LiveCluster::fail(Collection& collection, const client::Response& response) {
  const bool is_forbidden = response.status == 403;
  const bool is_lasting = is_forbidden || response.status == 404;
  collection.fault = is_lasting ? "" : response.failure;
  if (!is_lasting || collection.gap || !(is_forbidden || collection.is_required)) return;
  collection.gap = client::unlisted_kind(collection.address.kind, collection.address.resource, is_forbidden);
  ++changes_;
}

http::Reply LiveCluster::reply(std::string_view known_tag) const {
  const std::string tag = fmt::format("\"{}\"", changes_);
  Value notes = Value::array();
  for (const Collection& collection : collections_) {
    if (!collection.fault.empty()) return {503, collection.fault};
    if (collection.gap) notes.push(collection.gap->missing);
    for (const auto& entry : collection.refused) notes.push(entry.second.missing);
  }
  http::Reply reply{
      known_tag == tag ? 304 : 200, "", "application/json", {{"Cache-Control", "no-store"}, {"ETag", tag}}};
  if (known_tag == tag) return reply;
  reply.body = fmt::format(R"({{"apiVersion":"v1","kind":"List","notes":{},"items":[)", to_json(notes));
  const auto add = [&](const std::string& text) {
    reply.body.append(reply.body.ends_with('[') ? "\n" : ",\n").append(text);
  };
  for (const Collection& collection : collections_) {
    for (const auto& entry : collection.objects) add(entry.second);
    if (collection.gap) add(to_json(collection.gap->object()));
    for (const auto& entry : collection.refused) add(to_json(entry.second.object()));
  }
  reply.body += "\n]}\n";
  return reply;
}

}  // namespace berth::sandbox
