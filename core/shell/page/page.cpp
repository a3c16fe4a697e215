#include "shell/page/page.hpp"

#include <fmt/core.h>

#include "api/json.hpp"
#include "api/lists.hpp"
#include "api/text.hpp"
#include "shell/page/details.hpp"
#include "shell/page/editing.hpp"
#include "shell/page/picture.hpp"
#include "shell/page/timeline.hpp"
#include "shell/scenario.hpp"

namespace berth::page {
namespace {

Value exchanges_json(std::span<const Exchange> exchanges) {
  const auto json = [](const Exchange& each) {
    return Value{{"command", each.command}, {"output", printable(each.output)}, {"status", each.status}};
  };
  return {{"exchanges", Value::array(map_to(exchanges, json))}};
}

Value run(Shell& shell, const Value& request) { return exchanges_json(shell.run(request["text"].text())); }

Value query(Shell& shell, const Value& request) {
  Shell copy = shell;
  return run(copy, request);
}

Value unfinished(Shell& /*shell*/, const Value& request) {
  return {{"unfinished", Shell::is_unfinished(request["text"].text())}};
}

Value completion(Shell& shell, const Value& request) {
  const std::string& line = request["line"].text();
  const Completion found = shell.complete(line);
  return {{"word", line.substr(found.start)}, {"candidates", Value::array_of(found.candidates)}};
}

Value scenario_commands(Shell& /*shell*/, const Value& request) {
  const Scenario scenario = parse_scenario(request["scenario"].text());
  return {{"commands", Value::array_of(map_to(scenario.steps, &Scenario::Step::command))}};
}

Value transcript(Shell& /*shell*/, const Value& request) {
  const auto step = [](const Value& exchange) {
    return Scenario::Step{"", exchange["command"].text(), exchange["output"].text()};
  };
  const Scenario scenario{map_to(request["exchanges"].items(), step)};
  return {{"scenario", fmt::format("{}\n{}", scenario_version_line, print_scenario(scenario))}};
}

Value played(Shell& shell, const Value& request) {
  return {{"scenario", print_scenario(play(parse_scenario(request["scenario"].text()), shell))}};
}

Value view(Shell& shell, const Value& request) {
  Cluster& cluster = shell.cluster();
  const Value& selected = request["selected"];
  const std::string& kind = selected["kind"].text();
  const Value shown = picture(cluster, request);
  return {{"clock", clock_json(cluster)},
          {"picture", shown},
          {"events", request["events"].boolean() ? events_json(cluster) : Value()},
          {"pod", kind == "Pod" ? pod_details(cluster, selected, shown) : Value()},
          {"node", kind == "Node" ? node_details(cluster, selected) : Value()}};
}

Value check(Shell& shell, const Value& request) {
  return check_text(shell.cluster(), request["text"].text());
}

Value fields(Shell& /*shell*/, const Value& request) {
  return {{"fields", editor_fields(request["kind"].text(), request["path"].text())}};
}

constexpr auto operations = std::to_array<std::pair<std::string_view, Value (*)(Shell&, const Value&)>>({
    {"run", run},
    {"query", query},
    {"unfinished", unfinished},
    {"complete", completion},
    {"commands", scenario_commands},
    {"transcript", transcript},
    {"play", played},
    {"view", view},
    {"check", check},
    {"fields", fields},
});

}  // namespace

Value Page::answer(const Value& request) {
  for (const auto& [name, operation] : operations) {
    if (name == request["op"].text()) return operation(shell_, request);
  }
  throw Error("there is no operation " + to_json(request["op"]));
}

}  // namespace berth::page
