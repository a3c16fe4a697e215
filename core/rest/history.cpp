#include "rest/history.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "api/error.hpp"

namespace berth::rest {

std::deque<Change>::const_iterator changes_after(const Store& store, std::int64_t version) {
  const auto& log = store.log();
  const std::int64_t oldest = log.empty() ? store.version() : log.front().version - 1;
  if (version < oldest) {
    throw Error(fmt::format("too old resource version: {} ({})", version, oldest), Error::Reason::Expired);
  }
  // Such a version is from an earlier life of the server, and the client's cure is the same: list again.
  if (version > store.version()) {
    throw Error(fmt::format("Too large resource version: {}, current: {}", version, store.version()),
                Error::Reason::Expired);
  }
  return std::partition_point(log.begin(), log.end(),
                              [&](const Change& change) { return change.version <= version; });
}

ObjectSet objects_at(const Store& store, std::int64_t version) {
  const auto first = changes_after(store, version);
  ObjectSet objects = store.objects();
  for (auto later = store.log().end(); later != first;) {
    const Change& change = *--later;
    change.before ? objects.put(change.before)
                  : objects.erase(change.kind(), change.after->ns, change.after->name);
  }
  return objects;
}

}  // namespace berth::rest
