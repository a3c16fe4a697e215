#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "rest/call.hpp"
#include "rest/history.hpp"
#include "rest/selection.hpp"
#include "rest/table.hpp"

namespace berth::rest {
namespace {

/// Where a paged list goes on: after one object, at the version that the first page came from.
struct ContinueToken {
  static ContinueToken parse(const std::string& token) {
    const auto parts = split(token, "/");
    const auto version = parse_integer(parts.front());
    if (parts.size() != 3 || !version) throw Error("continue key is not valid");
    return {*version, parts[1], parts[2]};
  }
  std::string text() const { return fmt::format("{}/{}/{}", version, ns, name); }
  bool covers(const Object& object) const { return object.ns != ns ? object.ns < ns : object.name <= name; }

  std::int64_t version;
  std::string ns = {};
  std::string name = {};
};

ContinueToken start_of(const Request& request, const Store& store) {
  const std::string token = request.parameter("continue");
  if (!token.empty()) return ContinueToken::parse(token);
  const std::int64_t asked = number_in(request, "resourceVersion");
  return {request.parameter("resourceVersionMatch") == "Exact" ? asked : store.version()};
}

}  // namespace

Response get(Call& call) {
  const ObjectPtr object = call.current();
  if (!call.request.wants_table) return {200, as_served(call.route.kind, *object)};
  return {200, table_of(*object, call.request.parameter("includeObject"), call.world.now())};
}

Response list(Call& call) {
  const Request& request = call.request;
  const Store& store = call.world.api.store;
  const Selection selection(call.route, request);
  const ContinueToken start = start_of(request, store);
  auto page = start.version == store.version() ? selection.from(store.objects())
                                               : selection.from(objects_at(store, start.version));
  std::erase_if(page, [&](const ObjectPtr& object) { return start.covers(*object); });

  Value metadata{{"resourceVersion", std::to_string(start.version)}};
  if (const std::int64_t limit = number_in(request, "limit"); limit > 0 && std::ssize(page) > limit) {
    metadata.set("remainingItemCount", std::ssize(page) - limit);
    page.resize(static_cast<std::size_t>(limit));
    metadata.set("continue", ContinueToken{start.version, page.back()->ns, page.back()->name}.text());
  }
  if (!request.wants_table) return {200, list_of(call.route.kind, page, std::move(metadata))};
  return {200, table_of(call.route.kind, page, std::move(metadata), request.parameter("includeObject"),
                        call.world.now())};
}

}  // namespace berth::rest
