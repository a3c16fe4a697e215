#include "rest/watch.hpp"

#include "rest/api_fixture.hpp"

namespace berth {
namespace {

struct WatchFixture : ApiFixture {
  Watch watch(std::map<std::string, std::string> query) {
    return {{Kind::Pod}, {"GET", "", std::move(query)}, world.api.store};
  }

  /// Each event as TYPE:name@version.
  std::string drain(Watch& watcher) {
    std::string seen;
    while (const auto event = watcher.next(world.api)) {
      const Value& metadata = (*event)["object"]["metadata"];
      seen += fmt::format("{}:{}@{} ", (*event)["type"].text(), metadata["name"].text(),
                          metadata["resourceVersion"].text());
    }
    return seen;
  }
};

TEST_CASE_FIXTURE(WatchFixture, "an object that starts or stops matching is added or deleted") {
  add_pod("a");
  Watch watcher = watch({{"labelSelector", "app=web"}});
  send("PATCH", pod("a"), "metadata: {labels: {tier: front}}");
  send("PATCH", pod("a"), "metadata: {labels: {app: db}}");
  send("PATCH", pod("a"), "metadata: {labels: {tier: back}}");
  send("PATCH", pod("a"), "metadata: {labels: {app: web}}");
  send("DELETE", pod("a"));
  CHECK(drain(watcher) == "ADDED:a@2 MODIFIED:a@3 DELETED:a@4 ADDED:a@6 DELETED:a@7 ");
}

TEST_CASE_FIXTURE(WatchFixture, "a watch resumes after its version, and ends with 410 if that is forgotten") {
  for (const char* name : {"a", "b", "c"}) add_pod(name);
  world.api.store.forget(3);
  Watch recent = watch({{"resourceVersion", "3"}});
  CHECK(drain(recent) == "ADDED:c@4 ");
  Watch old = watch({{"resourceVersion", "2"}});
  CHECK(old.next(world.api).value()["object"]["code"].integer() == 410);
  CHECK(old.ended());
}

TEST_CASE_FIXTURE(WatchFixture, "bookmarks mark the end of the initial events, and later progress") {
  add_pod("a");
  Watch watcher = watch({{"sendInitialEvents", "true"}, {"allowWatchBookmarks", "true"}});
  send("POST", "/api/v1/nodes", "metadata: {name: n1}");
  watcher.request_bookmark();
  CHECK(drain(watcher) == "ADDED:a@2 BOOKMARK:@2 BOOKMARK:@3 ");
}

}  // namespace
}  // namespace berth
