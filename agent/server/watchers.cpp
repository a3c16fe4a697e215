#include "server/watchers.hpp"

#include <unordered_set>

#include "base/hash.hpp"
#include "base/json.hpp"
#include "rest/history.hpp"

namespace berth::server {
namespace {

constexpr std::size_t batch_bytes = 32 << 10;
constexpr Duration bookmark_period = 1min;
constexpr std::chrono::seconds longest_watch = 1h;

Duration lifetime_of(const Request& request) {
  const std::chrono::seconds asked(rest::number_in(request, "timeoutSeconds"));
  return asked == 0s ? longest_watch : std::min(asked, longest_watch);
}

/// Stands for the objects of a kind: all of them, the one with a name, or the pods on the node with that
/// name. Each host watches two topics of its own, and need not be shown the changes to all others.
using Topic = std::uint64_t;

Topic topic_of(Kind kind, std::string_view name = {}) {
  return stable_hash(name, stable_hash(info(kind).name));
}

Topic topic_of(const rest::Selection& selection) {
  const std::string* name =
      selection.required_value(selection.kind() == Kind::Pod ? "spec.nodeName" : "metadata.name");
  return name ? topic_of(selection.kind(), *name) : topic_of(selection.kind());
}

/// Absent if the log does not reach back that far.
std::optional<std::unordered_set<Topic>> topics_changed_after(const Store& store, std::int64_t version) {
  const std::int64_t oldest = store.log().empty() ? store.version() : store.log().front().version - 1;
  if (version < oldest || version > store.version()) return std::nullopt;
  std::unordered_set<Topic> topics;
  for (auto change = rest::changes_after(store, version); change != store.log().end(); ++change) {
    // A pod never leaves its node.
    const Object& object = change->object();
    const bool is_pod = object.kind == Kind::Pod;
    topics.insert(topic_of(object.kind));
    topics.insert(topic_of(object.kind, is_pod ? static_cast<const Pod&>(object).node_name : object.name));
  }
  return topics;
}

}  // namespace

class Watchers::Watcher final : public http::Stream {
 public:
  Watcher(const Registry& api, const Route& route, const Request& request, std::string of_host)
      : host(std::move(of_host)),
        api_(api),
        watch_(route, request, api.store),
        topic_(topic_of(watch_.selection())),
        deadline_(api.now + lifetime_of(request)),
        next_bookmark_(api.now + bookmark_period) {}

  std::optional<std::string> pull() override {
    fill();
    if (batch_.empty() && (over_ || watch_.ended())) return std::nullopt;
    return std::exchange(batch_, {});
  }

  Topic topic() const { return topic_; }
  void skip_from(std::int64_t version) { watch_.skip(version, api_.store.version()); }

  void notify() {
    if (api_.now >= std::min(next_bookmark_, deadline_)) {
      watch_.request_bookmark();
      next_bookmark_ = api_.now + bookmark_period;
    }
    fill();
    if (api_.now >= deadline_) over_ = true;
    if (over_ || !batch_.empty()) wake();
  }

  void end() {
    over_ = true;
    wake();
  }

  const std::string host;

 private:
  void fill() {
    while (!over_ && batch_.size() < batch_bytes) {
      const auto event = watch_.next(api_);
      if (!event) return;
      batch_ += to_json(*event) + '\n';
    }
  }

  const Registry& api_;
  Watch watch_;
  Topic topic_;
  Time deadline_;
  Time next_bookmark_;
  std::string batch_;
  bool over_ = false;
};

std::shared_ptr<http::Stream> Watchers::open(const Route& route, const Request& request, std::string host) {
  auto watcher = std::make_shared<Watcher>(api_, route, request, std::move(host));
  watchers_.push_back(watcher);
  return watcher;
}

void Watchers::notify() {
  std::erase_if(watchers_, [](const auto& watcher) { return watcher.expired(); });
  const std::int64_t since = std::exchange(notified_, api_.store.version());
  const auto changed = topics_changed_after(api_.store, since);
  for (const auto& weak : watchers_) {
    const auto watcher = weak.lock();
    if (changed && !changed->contains(watcher->topic())) watcher->skip_from(since);
    watcher->notify();
  }
}

void Watchers::end_those_of(const std::string& host) {
  for (const auto& weak : watchers_) {
    if (const auto watcher = weak.lock(); watcher && watcher->host == host) watcher->end();
  }
}

}  // namespace berth::server
