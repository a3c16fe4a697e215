#include "store/events.hpp"

#include <fmt/core.h>

#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/lists.hpp"

namespace berth {
namespace {

constexpr double burst = 25;
constexpr Duration refill = 5min;
/// The tenth message with one reason inside this window starts a combined event.
constexpr int similar_allowed = 9;
constexpr Duration similar_window = 10min;

/// These use the newer events API, whose client neither combines nor thins out.
bool is_scheduler(std::string_view source) { return source.ends_with("scheduler"); }

}  // namespace

Value EventRecorder::Draft::json(const std::string& ns, const std::string& name) const {
  const Value component(source);
  const Value created = format_time(first);
  const Value& metadata = about["metadata"];
  return {{"apiVersion", "v1"},
          {"firstTimestamp", created},
          {"involvedObject",
           {{"apiVersion", about["apiVersion"]},
            {"fieldPath", unless_empty(field_path)},
            {"kind", about["kind"]},
            {"name", metadata["name"]},
            {"namespace", metadata["namespace"]},
            {"uid", metadata["uid"]}}},
          {"kind", "Event"},
          {"metadata", {{"creationTimestamp", created}, {"name", name}, {"namespace", ns}}},
          {"reason", reason},
          {"reportingComponent", component},
          {"source", {{"component", component}}},
          {"type", type == Event::Type::Normal ? "Normal" : "Warning"}};
}

void EventRecorder::record(Registry& api, const Object& about, Event event) {
  const std::uint64_t key = stable_hash(about.uid, stable_hash(about.name, stable_hash(event.source)));
  History& history = histories_.try_emplace(key, History{burst, api.now, {}});
  History::Entry incoming{stable_hash(event.reason),
                          stable_hash(event.message, stable_hash(event.field_path)), recorded_, api.now};
  if (!is_scheduler(event.source)) {
    history.allowance = std::min(burst, history.allowance + (api.now - history.updated) / (refill * 1.0));
    history.updated = api.now;
    if (history.allowance < 1) return;
    --history.allowance;
    const auto is_similar = [&](const History::Entry& entry) {
      return entry.reason_hash == incoming.reason_hash && entry.message_hash != incoming.message_hash &&
             api.now - entry.at < similar_window;
    };
    if (ranges::count_if(history.entries, is_similar) >= similar_allowed) {
      event.message.insert(0, "(combined from similar events): ");
      incoming.message_hash = 0;
    }
  }

  const auto earlier = repeated(api, history, incoming);
  if (!earlier) {
    history.entries.push_back(incoming);
    keep(api, {about.ns.empty() ? "default" : about.ns, "", key});
    latest_stamp_ = std::max(latest_stamp_ + 1, api.now.time_since_epoch().count() * std::int64_t{1'000'000});
  }
  Draft& draft = drafts_[earlier.value_or(incoming.number)];
  if (!earlier) {
    draft = {about.json,
             event.type,
             std::string(event.reason),
             "",
             std::string(event.source),
             std::move(event.field_path),
             latest_stamp_,
             api.now};
  }
  draft.message = std::move(event.message);
  draft.last = api.now;
  ++draft.count;
}

/// The number of the event that says the same, unless a client has deleted it.
std::optional<std::int64_t> EventRecorder::repeated(const Registry& api, History& history,
                                                    const History::Entry& incoming) {
  for (History::Entry& entry : history.entries) {
    if (entry.reason_hash != incoming.reason_hash || entry.message_hash != incoming.message_hash) continue;
    const Kept& event = kept(entry.number);
    if (!event.name.empty() && !api.objects().find(Kind::Event, event.ns, event.name)) continue;
    entry.at = incoming.at;
    return entry.number;
  }
  return std::nullopt;
}

void EventRecorder::publish(Registry& api) {
  for (auto& [number, draft] : std::exchange(drafts_, {})) {
    Kept& event = kept(number);
    Value json;
    if (event.name.empty()) {
      event.name = fmt::format("{}.{:x}", draft.about["metadata"]["name"].text(), draft.stamp);
      const ObjectPtr ns = api.objects().find(Kind::Namespace, "", event.ns);
      if (ns && !ns->deleted) json = draft.json(event.ns, event.name);
    } else if (const ObjectPtr earlier = api.objects().find(Kind::Event, event.ns, event.name)) {
      json = earlier->json;
    }
    if (json.is_null()) continue;
    json.set("count", json["count"].integer() + draft.count);
    json.set("lastTimestamp", format_time(draft.last));
    json.set("message", std::move(draft.message));
    api.store.put(Kind::Event, std::move(json));
  }
}

void EventRecorder::adopt(Registry& api, const Object& event) { keep(api, {event.ns, event.name, 0}); }

void EventRecorder::keep(Registry& api, Kept event) {
  kept(recorded_++) = std::move(event);
  if (recorded_ - dropped_ <= limits::events) return;
  const Kept& oldest = kept(dropped_);
  if (const auto stored = api.objects().find(Kind::Event, oldest.ns, oldest.name)) api.store.erase(*stored);
  if (histories_.contains(oldest.history)) {
    auto& entries = histories_.at(oldest.history).entries;
    std::erase_if(entries, [&](const History::Entry& entry) { return entry.number == dropped_; });
    if (entries.empty()) histories_.erase(oldest.history);
  }
  drafts_.erase(dropped_++);
  if (dropped_ % page_size == 0) kept_.erase(dropped_ / page_size - 1);
}

}  // namespace berth
