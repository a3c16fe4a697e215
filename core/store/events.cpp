#include "store/events.hpp"

#include <fmt/core.h>

#include "api/hash.hpp"
#include "api/limits.hpp"
#include "api/lists.hpp"

namespace berth {
namespace {

constexpr double burst = 25;
constexpr Duration refill = 5min;
/// The tenth message with one reason inside this window starts a combined event.
constexpr int similar_allowed = 9;
constexpr Duration similar_window = 10min;

/// These use the newer events API, whose client neither combines nor thins out.
bool is_scheduler(std::string_view source) { return source.ends_with("scheduler"); }

Value new_event(const Object& about, const Notice& notice, const std::string& name, const Value& now) {
  const Value source(notice.source);
  const Value& metadata = about.json["metadata"];
  return {
      {"apiVersion", "v1"},
      {"count", 1},
      {"firstTimestamp", now},
      {"involvedObject",
       {{"apiVersion", about.json["apiVersion"]},
        {"fieldPath", unless_empty(notice.field_path)},
        {"kind", about.json["kind"]},
        {"name", metadata["name"]},
        {"namespace", metadata["namespace"]},
        {"uid", metadata["uid"]}}},
      {"kind", "Event"},
      {"lastTimestamp", now},
      {"message", notice.message},
      {"metadata",
       {{"creationTimestamp", now}, {"name", name}, {"namespace", about.ns.empty() ? "default" : about.ns}}},
      {"reason", notice.reason},
      {"reportingComponent", source},
      {"source", {{"component", source}}},
      {"type", notice.type == Notice::Type::Normal ? "Normal" : "Warning"}};
}

}  // namespace

void EventRecorder::record(Registry& api, const Object& about, Notice notice) {
  const std::uint64_t key = stable_hash(about.uid, stable_hash(about.name, stable_hash(notice.source)));
  Chatter& chatter = chatter_.try_emplace(key, Chatter{burst, api.now, {}}).first->second;
  std::uint64_t message_hash = stable_hash(notice.message, stable_hash(notice.field_path));
  if (!is_scheduler(notice.source)) {
    chatter.allowance = std::min(burst, chatter.allowance + (api.now - chatter.updated) / (refill * 1.0));
    chatter.updated = api.now;
    if (chatter.allowance < 1) return;
    --chatter.allowance;
    const auto is_similar = [&](const Chatter::Said& said) {
      return said.reason == notice.reason && said.message_hash != message_hash &&
             api.now - said.at < similar_window;
    };
    if (ranges::count_if(chatter.said, is_similar) >= similar_allowed) {
      notice.message.insert(0, "(combined from similar events): ");
      message_hash = 0;
    }
  }

  const std::string ns = about.ns.empty() ? "default" : about.ns;
  const Value now = format_time(api.now);
  for (Chatter::Said& said : chatter.said) {
    if (said.reason != notice.reason || said.message_hash != message_hash) continue;
    const ObjectPtr earlier = api.objects().find(Kind::Event, ns, said.event_name);
    if (!earlier) continue;
    Value json = earlier->json;
    json.set("count", json["count"].integer() + 1);
    json.set("lastTimestamp", now);
    json.set("message", notice.message);
    api.store.put(Kind::Event, std::move(json));
    said.at = api.now;
    return;
  }

  // The suffix is the time in nanoseconds, so that an object's events list in their order.
  latest_stamp_ = std::max(latest_stamp_ + 1, api.now.time_since_epoch().count() * std::int64_t{1'000'000});
  std::string name = fmt::format("{}.{:x}", about.name, latest_stamp_);
  api.store.put(Kind::Event, new_event(about, notice, name, now));
  chatter.said.push_back({std::string(notice.reason), message_hash, name, api.now});
  keep(api, {ns, std::move(name), key});
}

void EventRecorder::adopt(Registry& api, const Object& event) { keep(api, {event.ns, event.name, 0}); }

void EventRecorder::keep(Registry& api, Kept event) {
  kept_.push_back(std::move(event));
  if (std::ssize(kept_) <= limits::events) return;
  const Kept& oldest = kept_.front();
  if (const auto stored = api.objects().find(Kind::Event, oldest.ns, oldest.name)) api.store.erase(*stored);
  if (const auto chatter = chatter_.find(oldest.chatter); chatter != chatter_.end()) {
    std::erase_if(chatter->second.said,
                  [&](const Chatter::Said& said) { return said.event_name == oldest.name; });
    if (chatter->second.said.empty()) chatter_.erase(chatter);
  }
  kept_.pop_front();
}

}  // namespace berth
