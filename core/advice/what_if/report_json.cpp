#include "advice/findings/listing.hpp"
#include "advice/what_if/report.hpp"
#include "base/lists.hpp"

namespace berth::forecast {
namespace {

double seconds_in(Duration duration) { return std::chrono::duration<double>(duration).count(); }

Value moments_json(std::span<const Moment> moments, Time began) {
  return Value::array(map_to(moments, [&](const Moment& moment) {
    return Value{{"seconds", seconds_in(moment.at - began)},
                 {"event", moment.event},
                 {"object", moment.object},
                 {"node", unless_empty(moment.node)},
                 {"text", moment.text}};
  }));
}

/// Of several changes at one instant, only the last is a step.
Value steps_json(const ReadyCount& ready_count, Time began) {
  std::map<Time, std::int64_t> steps;
  for (const auto& [at, ready] : ready_count.steps) steps[at] = ready;
  return Value::array(map_to(
      steps, [&](const auto& step) { return Value::array({seconds_in(step.first - began), step.second}); }));
}

Value ready_count_json(const ReadyCount& ready_count, Time began) {
  const Ptr<Budget>& budget = ready_count.budget;
  return {{"object", ready_count.subject->title()},
          {"atFirst", ready_count.at_first},
          {"lowest", ready_count.lowest},
          {"inTheEnd", ready_count.now},
          {"floor", ready_count.floor},
          {"secondsBelow", seconds_in(ready_count.time_below)},
          {"endsBelow", ready_count.is_below()},
          {"steps", steps_json(ready_count, began)},
          {"budget", budget ? Value{{"name", budget->id()}, {"floor", budget->desired_healthy}} : Value()}};
}

Value shortfall_json(const Shortfall& shortfall) {
  return {
      {"workload", shortfall.workload->title()}, {"missing", shortfall.missing}, {"why", shortfall.why.text}};
}

Value pending_json(const std::vector<Report::Wait>& waits) {
  Value pending = Value::array();
  for (const Report::Wait& wait : waits) {
    for (std::size_t at = 0; at < wait.pods.size(); ++at)
      pending.push({{"pod", wait.pods[at]->id()}, {"why", wait.why}, {"message", wait.messages[at]}});
  }
  return pending;
}

Value cause_json(const LikeFindings& harms) {
  const Finding& worst = *harms.front();
  return {{"rule", worst.rule},
          {"severity", name_of(worst.severity)},
          {"cause", worst.cause},
          {"example", worst.message},
          {"details", Value::array_of(worst.details)},
          {"objects", Value::array_of(map_to(harms, [](const Finding* each) { return each->object; }))}};
}

Value loss_json(const Loss& loss) { return {{"object", loss.object}, {"why", loss.why}}; }

}  // namespace

Value Report::json() const {
  const Time began = outcome.began;
  const bool has_drained = outcome.drained && outcome.hangs.empty();
  const auto [done, total] = outcome.headway;
  const auto count_json = [&](const ReadyCount& each) { return ready_count_json(each, began); };
  return {{"verdict", name_of(outcome.verdict)},
          {"summary", summary()},
          {"seconds", has_drained ? Value(seconds_in(*outcome.drained - began)) : Value()},
          {"recoverySeconds", recovery ? Value(seconds_in(*recovery)) : Value()},
          {"nodesDone", total > 0 ? Value(done) : Value()},
          {"mostNodes", outcome.most_nodes > 0 ? Value(outcome.most_nodes) : Value()},
          {"causes", Value::array(map_to(like_findings_in(harms), cause_json))},
          {"hangs", Value::array_of(map_to(outcome.hangs, &Hang::text))},
          {"refused", Value::array_of(map_to(outcome.refusals, &Refused::text))},
          {"short", Value::array(map_to(outcome.shortfalls, shortfall_json))},
          {"pending", pending_json(waits)},
          {"availability", Value::array(map_to(outcome.ready_counts, count_json))},
          {"lost", Value::array(map_to(outcome.losses, loss_json))},
          {"timeline", moments_json(outcome.timeline, began)},
          {"underWay", moments_json(under_way, began)},
          {"alreadyPending", Value::array_of(pending_anyway)}};
}

}  // namespace berth::forecast
