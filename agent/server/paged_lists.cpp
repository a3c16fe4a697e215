#include "server/paged_lists.hpp"

#include "base/lists.hpp"

namespace berth::server {
namespace {

/// Past either, a list goes on from the log, for as long as that reaches back.
constexpr std::size_t most_paged_lists = 16;
constexpr Duration paged_list_lifetime = 1min;

}  // namespace

Response PagedLists::read(World& world, const Request& request) {
  std::shared_ptr<World> kept;
  const std::string token = request.parameter("continue");
  const auto list = ranges::find_if(lists_, [&](const List& each) { return each.token == token; });
  if (list != lists_.end()) {
    kept = list->world;
    lists_.erase(list);
  }

  Response response = handle(kept ? *kept : world, request);
  const std::string& next = response.body["metadata"]["continue"].text();
  const bool is_from_log = !token.empty() || request.parameter("resourceVersionMatch") == "Exact";
  if (next.empty() || (!kept && is_from_log)) return response;
  if (!kept) {
    kept = std::make_shared<World>(World{world.api});
    kept->api.store.forget(kept->api.store.log().size());
  }
  lists_.push_back({next, std::move(kept)});
  if (lists_.size() > most_paged_lists) lists_.pop_front();
  return response;
}

void PagedLists::expire(Time now) {
  std::erase_if(lists_, [&](const List& list) { return now - list.world->now() > paged_list_lifetime; });
}

}  // namespace berth::server
