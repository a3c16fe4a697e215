#pragma once

#include <cstdint>
#include <optional>

#include "rest/selection.hpp"
#include "store/registry.hpp"

namespace berth {

/// Whether the request asks for a stream of events, which `handle` cannot give.
bool is_watch(const Request& request);

/// A watcher's place in a store's log. Events are made only when they are asked for, so one that
/// falls behind holds no backlog. Once the log has moved past it, it gets a 410 error and ends.
class Watch {
 public:
  /// Throws Error for a bad selector or resource version.
  Watch(const Route& route, const Request& request, const Store& store);

  /// The next `{"type": …, "object": …}`, or nothing if the watcher has seen all that there is.
  std::optional<Value> next(const Registry& api);
  bool ended() const { return ended_; }
  const rest::Selection& selection() const { return selection_; }
  /// Tells it that nothing between these two versions concerns it.
  void skip(std::int64_t from, std::int64_t to) {
    if (version_ >= from) version_ = std::max(version_, to);
  }
  /// Asks for a BOOKMARK once the watcher has caught up, if it allows them.
  void request_bookmark() { bookmark_due_ = allows_bookmarks_; }

 private:
  std::optional<Value> event_for(const Change& change, Time now);
  Value event(std::string_view type, const Object& object, Time now);
  Value bookmark(Value annotations) const;

  rest::Selection selection_;
  bool wants_table_;
  std::string include_object_;
  bool allows_bookmarks_;
  /// The objects that were there at the start and are still to be sent, last first.
  std::vector<ObjectPtr> initial_;
  /// The last change that it has seen.
  std::int64_t version_;
  bool marks_initial_end_ = false;
  bool bookmark_due_ = false;
  bool columns_sent_ = false;
  bool ended_ = false;
};

}  // namespace berth
