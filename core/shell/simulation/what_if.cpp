#include "advice/what_if/what_if.hpp"

#include "advice/node_groups/autoscale.hpp"
#include "advice/node_groups/plan.hpp"
#include "base/json.hpp"
#include "base/wording.hpp"
#include "shell/verbs.hpp"

namespace berth::shell {
namespace {

void print_answer(Call& call, const std::function<Answer()>& ask) {
  const std::string format = call.args.text("output", "text");
  if (format != "text" && format != "json") throw call.misuse("-o takes text or json");
  const Speaking speaking(format == "json" ? Value() : call.wording);
  const Answer answer = ask();
  call.out += format == "json" ? to_json(answer.json, 2) + "\n" : answer.text;
  call.status = static_cast<int>(answer.status);
  if (answer.status == Answer::Status::Unknown) call.gaps = answer.json["gaps"];
}

/// The cluster, as if it had been dumped and read again.
Loaded files_of(const Cluster& cluster, bool is_at_peak) {
  std::string dump;
  for (const ObjectPtr& object : cluster.objects().all()) {
    if (object->kind != Kind::Event) dump += to_json(object->json) + "\n";
  }
  Loader loader({.features = cluster.features(), .is_at_peak = is_at_peak}, {cluster.features().version()});
  loader.add("the cluster", dump);
  Loaded files = std::move(loader).finish();
  files.gaps.add(cluster.gaps());
  return files;
}

}  // namespace

void verbs::what_if(Call& call) {
  const std::string& context = call.environment.ns;
  const WhatIf question{
      .words = call.args.words,
      .selector = call.args.text("selector"),
      .replicas = call.args.text("replicas"),
      .nodes = call.args.text("nodes"),
      .upgrade = {call.args.text("preset"), call.args.text("surge"), call.args.text("max-unavailable")},
      .drain_timeout = call.args.text("drain-timeout"),
      .ns = call.args.text("namespace", context == "default" ? "" : context),
      .is_at_peak = call.args.on("at-max"),
      .accepted = gap_reasons_named(call.args.all("accept")),
      .read = [&](const std::string& path) {
        return path == "-" ? std::vector<TextFile>{{"STDIN", call.read(path)}} : call.environment.read(path);
      }};
  print_answer(call, [&] { return berth::what_if([&] { return call.cluster(); }, question); });
}

void verbs::autoscale_nodes(Call& call) {
  if (!call.args.words.empty())
    throw call.misuse("it takes only flags. For pods, there is kubectl autoscale");
  print_answer(call,
               [&] { return berth::autoscale(call.cluster(), gap_reasons_named(call.args.all("accept"))); });
}

void verbs::plan(Call& call) {
  if (!call.args.words.empty()) throw call.misuse("it takes only flags");
  const PlanQuestion question{survival_named(call.args.text("survive")),
                              gap_reasons_named(call.args.all("accept"))};
  const Loaded files = files_of(call.cluster(), call.args.on("at-max"));
  print_answer(call, [&] { return berth::plan(files, call.cluster().options(), question); });
}

}  // namespace berth::shell
