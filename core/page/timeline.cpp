#include "page/timeline.hpp"

#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "page/cards.hpp"

namespace berth::page {
namespace {

constexpr std::size_t most_countdowns = 200;
constexpr std::size_t most_events = 200;

/// Rounded up, so that sleeping this long gets there.
std::int64_t seconds_in(Duration duration) {
  return std::chrono::ceil<std::chrono::seconds>(duration).count();
}

Time last_seen(const Object& event, Time start) {
  return parse_time(event.json["lastTimestamp"].text()).value_or(event.created.value_or(start));
}

Value event_json(const Object& event, Time start) {
  const Value& about = event.json["involvedObject"];
  return {{"about", subject_json(about["kind"].text(), about["namespace"].text(), about["name"].text())},
          {"elapsed", seconds_in(last_seen(event, start) - start)},
          {"warning", event.json["type"].text() == "Warning"},
          {"reason", event.json["reason"].text()},
          {"message", event.json["message"].text()},
          {"count", event.json["count"].integer(1)}};
}

}  // namespace

Value clock_json(const Cluster& cluster) {
  Value countdowns = Value::array();
  for (const Countdown& each : cluster.countdowns()) {
    if (countdowns.items().size() == most_countdowns) break;
    countdowns.push({{"about", subject_json(info(each.about.kind).name, each.about.ns, each.about.name)},
                     {"what", translated(each.what)},
                     {"left", seconds_in(each.at - cluster.now())}});
  }
  const std::optional<Time> next = cluster.next_timer();
  return {{"elapsed", seconds_in(cluster.now() - cluster.started())},
          {"untilNext", next ? Value(seconds_in(*next - cluster.now())) : Value()},
          {"countdowns", countdowns}};
}

Value events_json(const Cluster& cluster) {
  const Time start = cluster.started();
  // Timestamps have whole seconds. Within one, the resource version gives the order.
  auto dated = map_to(cluster.objects().list(Kind::Event), [&](const ObjectPtr& event) {
    const auto version = parse_integer(event->json["metadata"]["resourceVersion"].text()).value_or(0);
    return std::pair(std::pair(start - last_seen(*event, start), -version), event);
  });
  sort_by(dated, [](const auto& each) { return each.first; });
  dated.resize(std::min(dated.size(), most_events));
  return Value::array(map_to(dated, [&](const auto& each) { return event_json(*each.second, start); }));
}

}  // namespace berth::page
