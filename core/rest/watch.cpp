#include "rest/watch.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "rest/history.hpp"
#include "rest/status.hpp"
#include "rest/table.hpp"

namespace berth {
namespace {

bool is_set(const Request& request, const std::string& flag) {
  const std::string value = request.parameter(flag);
  return !value.empty() && value != "0" && value != "false" && value != "False";
}

}  // namespace

bool is_watch(const Request& request) { return request.method == "GET" && is_set(request, "watch"); }

Watch::Watch(const Route& route, const Request& request, const Store& store)
    : selection_(route, request),
      wants_table_(request.wants_table),
      include_object_(request.parameter("includeObject")),
      allows_bookmarks_(is_set(request, "allowWatchBookmarks")),
      version_(rest::number_in(request, "resourceVersion")) {
  const bool asked = is_set(request, "sendInitialEvents");
  const bool starts_whole = request.query.contains("sendInitialEvents") ? asked : version_ == 0;
  if (starts_whole || version_ == 0) version_ = store.version();
  if (starts_whole) initial_ = selection_.from(store.objects());
  std::reverse(initial_.begin(), initial_.end());
  marks_initial_end_ = asked && allows_bookmarks_;
}

std::optional<Value> Watch::next(const Registry& api) {
  if (ended_) return std::nullopt;
  if (!initial_.empty()) {
    const ObjectPtr object = std::move(initial_.back());
    initial_.pop_back();
    return event("ADDED", *object, api.now);
  }
  if (std::exchange(marks_initial_end_, false)) return bookmark({{"k8s.io/initial-events-end", "true"}});
  try {
    for (auto change = rest::changes_after(api.store, version_); change != api.store.log().end(); ++change) {
      version_ = change->version;
      if (auto found = event_for(*change, api.now)) return found;
    }
  } catch (const Error& error) {
    ended_ = true;
    return Value{{"type", "ERROR"}, {"object", failure(error).body}};
  }
  if (std::exchange(bookmark_due_, false)) return bookmark({});
  return std::nullopt;
}

/// To the watcher, an object that starts or stops matching has been added or deleted.
std::optional<Value> Watch::event_for(const Change& change, Time now) {
  const bool was_in = change.before && selection_.matches(*change.before);
  if (change.after && selection_.matches(*change.after))
    return event(was_in ? "MODIFIED" : "ADDED", *change.after, now);
  if (!was_in) return std::nullopt;
  // It bears the version of its going, so that a client that resumes from it does not see it go twice.
  Value last = change.before->json;
  last.edit("metadata").set("resourceVersion", std::to_string(change.version));
  return event("DELETED", *make_object(change.kind(), std::move(last), change.before.get()), now);
}

Value Watch::event(std::string_view type, const Object& object, Time now) {
  Value shown =
      wants_table_ ? table_of(object, include_object_, now) : rest::as_served(selection_.kind(), object);
  // Only the first Table has the columns.
  if (columns_sent_) shown.erase("columnDefinitions");
  columns_sent_ = wants_table_;
  return {{"type", type}, {"object", std::move(shown)}};
}

Value Watch::bookmark(Value annotations) const {
  const KindInfo& kind = info(selection_.kind());
  const Value metadata{{"resourceVersion", std::to_string(version_)},
                       {"annotations", std::move(annotations)}};
  return {
      {"type", "BOOKMARK"},
      {"object", wants_table_
                     ? table_of(kind.kind, {}, metadata, include_object_, {})
                     : Value{{"apiVersion", kind.api_version}, {"kind", kind.name}, {"metadata", metadata}}}};
}

}  // namespace berth
