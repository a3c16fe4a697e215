#include "page/page.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "page/answers.hpp"
#include "page/details.hpp"
#include "page/editing.hpp"
#include "page/fixed_text.hpp"
#include "page/inputs.hpp"
#include "page/paste/plan.hpp"
#include "page/pending.hpp"
#include "page/picture.hpp"
#include "page/timeline.hpp"
#include "shell/scenario.hpp"

namespace berth::page {
namespace {

Value exchange_json(const Exchange& exchange) {
  return {{"command", exchange.command}, {"output", printable(exchange.output)}, {"status", exchange.status}};
}

/// An exchange, with what it asks of the page.
Value page_exchange_json(const Exchange& exchange) {
  Value json = exchange_json(exchange);
  if (exchange.is_question) json.set("question", true);
  if (!exchange.gaps.empty()) json.set("gaps", exchange.gaps);
  if (const auto& edit = exchange.edit)
    json.set("edit", {{"title", edit->title}, {"text", edit->text}, {"save", edit->save}});
  if (const auto& replacement = exchange.replacement)
    json.set("replace", {{"pods", Value::array_of(replacement->pods)}, {"command", replacement->command}});
  return json;
}

Value run(Shell& shell, const Value& request) {
  shell.set_has_editor(request["editor"].boolean());
  const std::vector<Exchange> exchanges = shell.run(request["text"].text());
  shell.set_has_editor(false);
  if (request["sealed"].boolean()) shell.forget_checkpoints();
  return {{"exchanges", Value::array(map_to(exchanges, page_exchange_json))}};
}

Value query(Shell& shell, const Value& request) {
  Shell copy = shell;
  return {{"exchanges", Value::array(map_to(copy.run(request["text"].text()), exchange_json))}};
}

Value fixed(Shell& shell, const Value& request) {
  Shell copy = shell;
  copy.run(request["command"].text());
  const auto text = fixed_text(request["text"].text(), shell.cluster().objects(), copy.cluster().objects());
  return {{"text", text ? Value(*text) : Value()}};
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

Value transcript(Shell& shell, const Value& request) {
  const auto step = [](const Value& exchange) {
    return Scenario::Step{"", exchange["command"].text(), exchange["output"].text()};
  };
  const Scenario scenario{map_to(request["exchanges"].items(), step)};
  const shell::Environment& environment = shell.environment();
  const std::string remark = environment.is_version_pinned
                                 ? ""
                                 : fmt::format("{}{}\n", kubernetes_remark, environment.first_version.text());
  return {{"scenario", fmt::format("{}\n{}{}", scenario_version_line, remark, print_scenario(scenario))}};
}

Value played(Shell& shell, const Value& request) {
  return {{"scenario", print_scenario(play(parse_scenario(request["scenario"].text()), shell))}};
}

Value wording(Shell& shell, const Value& request) {
  shell.set_wording(request["catalogue"]);
  return Value::map();
}

Value view(Shell& shell, const Value& request) {
  const Speaking speaking(shell.environment().wording);
  Cluster& cluster = shell.cluster();
  const Value& selected = request["selected"];
  const std::string& kind = selected["kind"].text();
  const Search search(cluster, request["search"].text());
  const Value shown = picture(cluster, request, search, shell.environment().deleted_nodes);
  return {{"clock", clock_json(cluster)},
          {"kubernetesVersion", cluster.features().version().text()},
          {"picture", shown},
          {"events", request["events"].boolean() ? events_json(cluster) : Value()},
          {"pod", kind == "Pod" ? pod_details(cluster, selected, shown) : Value()},
          {"node", kind == "Node" ? node_details(cluster, selected, search) : Value()}};
}

Value pending(Shell& shell, const Value& /*request*/) {
  const Speaking speaking(shell.environment().wording);
  return {{"causes", pending_by_cause(shell.cluster())}};
}

Value answer_to(Shell& shell, const Value& request) {
  Shell copy = shell;
  Value answer;
  copy.on_answer([&](Value json) { answer = std::move(json); });
  for (const Exchange& exchange : copy.run(request["text"].text())) {
    if (exchange.status != 0) throw Error(printable(exchange.output));
  }
  if (answer.is_null()) throw Error("this is no question");
  return answer_for_view(std::move(answer));
}

Value check(Shell& shell, const Value& request) {
  return check_text(shell.cluster(), request["text"].text());
}

Value step_json(const shell::paste::Step& step) {
  // In the order of `Step::Kind` and of `Repair`.
  constexpr std::array kinds{"cluster",  "nodes",  "namespaces", "command",     "file",       "manifests",
                             "fragment", "output", "prose",      "unsupported", "placeholder"};
  constexpr std::array repairs{"spaces",  "punctuation", "comment",     "elision", "host",
                               "podName", "url",         "indentation", "merged",  "flag"};
  const auto repair_name = [&](shell::paste::Repair repair) {
    return Value(repairs[static_cast<int>(repair)]);
  };
  return {{"kind", kinds[static_cast<int>(step.kind)]},
          {"source", step.source},
          {"command", unless_empty(step.command)},
          {"names", Value::array_of(step.names)},
          {"repairs", Value::array(map_to(step.repairs, repair_name))}};
}

Value plan(Shell& shell, const Value& request) {
  const shell::paste::Plan found =
      shell::paste::plan_for(shell.environment(), request["text"].text(), request["keepCluster"].boolean());
  return {{"steps", Value::array(map_to(found.steps, step_json))}, {"plain", found.is_plain}};
}

Value fields(Shell& /*shell*/, const Value& request) {
  return {{"fields", editor_fields(request["kind"].text(), request["path"].text())}};
}

Value wanted(Shell& /*shell*/, const Value& request) { return {{"paths", wanted_paths(request["paths"])}}; }

constexpr auto operations = std::to_array<std::pair<std::string_view, Value (*)(Shell&, const Value&)>>({
    {"run", run},
    {"query", query},
    {"unfinished", unfinished},
    {"complete", completion},
    {"commands", scenario_commands},
    {"transcript", transcript},
    {"play", played},
    {"wording", wording},
    {"view", view},
    {"pending", pending},
    {"answer", answer_to},
    {"check", check},
    {"plan", plan},
    {"fixed", fixed},
    {"fields", fields},
    {"wanted", wanted},
});

}  // namespace

Value Page::answer(const Value& request, std::string_view payload) {
  if (request["op"].text() == "examine") return examine_input(shell_.environment(), request, payload);
  for (const auto& [name, operation] : operations) {
    if (name == request["op"].text()) return operation(shell_, request);
  }
  throw Error("there is no operation " + to_json(request["op"]));
}

}  // namespace berth::page
