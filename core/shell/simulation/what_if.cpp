#include "advice/what_if/what_if.hpp"

#include "advice/check/check.hpp"
#include "advice/lint/lint.hpp"
#include "advice/node_groups/autoscale.hpp"
#include "advice/node_groups/plan.hpp"
#include "base/json.hpp"
#include "shell/simulation/answers.hpp"
#include "shell/verbs.hpp"

namespace berth::shell {
namespace {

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

Workers workers_of(const Call& call) {
  return {.progress = [&](std::size_t done, std::size_t total) {
    call.environment.on_progress(static_cast<double>(done) / static_cast<double>(total));
  }};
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
      .read =
          [&](const std::string& path) {
            return path == "-" ? std::vector<TextFile>{{"STDIN", call.read(path)}}
                               : call.environment.read(path);
          },
      .review = {policy_of(call)},
      .workers = workers_of(call)};
  print_answer(call, [&] { return berth::what_if([&] { return call.cluster(); }, question); });
}

void verbs::check(Call& call) {
  if (!call.args.words.empty()) throw call.misuse("it takes only flags");
  const CheckQuestion question{
      gap_reasons_named(call.args.all("accept")), {policy_of(call), scope_of(call)}, workers_of(call)};
  print_answer(
      call, [&] { return berth::check(call.cluster(), lint_objects(call.cluster().objects()), question); });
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
