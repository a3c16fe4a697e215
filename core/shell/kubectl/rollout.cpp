#include <map>

#include "api/patching/apply.hpp"
#include "base/lists.hpp"
#include "shell/describe/parts.hpp"
#include "shell/kubectl/resources.hpp"
#include "shell/verbs.hpp"

namespace berth::shell {
namespace {

constexpr std::string_view change_cause = "kubernetes.io/change-cause";

/// A workload's ReplicaSets or ControllerRevisions, by revision.
using History = std::map<std::int64_t, ObjectPtr>;

bool rolls_out(Kind kind) {
  return kind == Kind::Deployment || kind == Kind::DaemonSet || kind == Kind::StatefulSet;
}

void for_each_workload(Call& call, const std::function<void(const Object&)>& work) {
  if (call.args.words.empty() && !call.args.has("filename")) throw Error("required resource not specified");
  const std::vector<Route> routes = routes_for(call, call.args.words);
  const std::vector<ObjectPtr> objects = objects_at(call, routes);
  if (objects.empty() && call.status == 0) call.warn("{}", nothing_found(routes));
  for_each(call, objects, work);
}

Error complaint(const Object& object, std::string_view cause) {
  return Error(fmt::format("{} \"{}\" {}", info(object.kind).qualified_plural(), object.name, cause));
}

bool is_paused(const Object& object) { return object.json["spec"]["paused"].boolean(); }

History history_of(const Call& call, const Object& workload) {
  History history;
  for (const ObjectPtr& each : call.cluster().store().dependents(workload.uid)) {
    if (each->kind == Kind::ControllerRevision) history[each->json["revision"].integer()] = each;
    const auto revision = parse_integer(each->annotation("deployment.kubernetes.io/revision").text());
    if (each->kind == Kind::ReplicaSet && revision) history[*revision] = each;
  }
  return history;
}

Value template_of(const Object& revision) {
  Value pod = (revision.kind == Kind::ReplicaSet ? revision.json : revision.json["data"])["spec"]["template"];
  pod.erase("$patch");
  return pod;
}

std::string template_text(const Cluster& cluster, const Object& revision) {
  describing::Page page(cluster.objects(), cluster.now());
  Value pod = template_of(revision);
  if (const Value& cause = revision.annotation(change_cause);
      revision.kind == Kind::ReplicaSet && !cause.empty()) {
    pod.edit("metadata").edit("annotations").set(change_cause, cause);
  }
  describing::write_template(page, pod);
  return page.unaligned_text();
}

std::string history_table(const History& history) {
  if (history.empty()) return "No rollout history found.";
  std::vector<std::vector<std::string>> rows{{"REVISION", "CHANGE-CAUSE"}};
  for (const auto& [number, revision] : history) {
    const Value& cause = revision->annotation(change_cause);
    rows.push_back({std::to_string(number), cause.empty() ? "<none>" : cause.text()});
  }
  return align_columns(rows, 2);
}

History::value_type revision_to_restore(const History& history, std::int64_t asked) {
  if (asked != 0 && !history.contains(asked))
    throw Error(fmt::format("unable to find specified revision {} in history", asked));
  if (asked == 0 && history.size() < 2) throw Error("no last revision to roll back to");
  return asked == 0 ? *std::next(history.rbegin()) : *history.find(asked);
}

/// A Deployment takes back the annotations of that revision, but for those that count revisions.
Value restored_annotations(const Object& deployment, const Object& replica_set) {
  const auto is_bookkeeping = [](const std::string& key) {
    return key.starts_with("deployment.kubernetes.io/") || key == last_applied_annotation;
  };
  Value annotations = Value::map();
  for (const Object* source : {&deployment, &replica_set}) {
    for (const Member& each : source->json["metadata"]["annotations"].members()) {
      if (is_bookkeeping(each.key) == (source == &deployment)) annotations.set(each.key, each.value);
    }
  }
  return annotations;
}

void roll_back(Call& call, Client& client, const Object& workload) {
  if (!rolls_out(workload.kind))
    throw Error(fmt::format("no rollbacker has been implemented for \"{}\"", info(workload.kind).name));
  const History history = history_of(call, workload);
  const std::int64_t asked = call.args.integer("to-revision").value_or(0);
  if (workload.kind == Kind::Deployment && asked == 0 && history.size() < 2) {
    throw Error(fmt::format("no rollout history found for deployment \"{}\"", workload.name));
  }
  const auto [number, revision] = revision_to_restore(history, asked);
  if (is_paused(workload)) {
    throw Error(
        "you cannot rollback a paused deployment; resume it first with 'kubectl rollout resume' and try "
        "again");
  }
  Value json = workload.json;
  Value& pod = json.edit("spec").edit("template");
  pod = template_of(*revision);
  pod.edit("metadata").edit("labels").erase("pod-template-hash");
  if (json == workload.json) {
    return client.report(
        json, fmt::format("skipped rollback (current template already matches revision {})", number));
  }
  if (workload.kind == Kind::Deployment)
    json.edit("metadata").set("annotations", restored_annotations(workload, *revision));
  client.report(accepted(client.replace(workload, json)), "rolled back");
}

void set_paused(Call& call, bool paused) {
  Client client(call);
  for_each_workload(call, [&](const Object& object) {
    if (object.kind != Kind::Deployment)
      throw complaint(object, paused ? "pausing is not supported" : "resuming is not supported");
    if (is_paused(object) == paused) throw complaint(object, paused ? "is already paused" : "is not paused");
    client.report(accepted(client.patch(object, {{"spec", {{"paused", paused}}}})),
                  paused ? "paused" : "resumed");
  });
}

}  // namespace

void verbs::rollout_history(Call& call) {
  const std::int64_t asked = call.args.integer("revision").value_or(0);
  for_each_workload(call, [&](const Object& object) {
    if (!rolls_out(object.kind))
      throw Error(fmt::format("no history viewer has been implemented for \"{}\"", info(object.kind).name));
    const History history = history_of(call, object);
    if (asked == 0) return call.say("{} \n{}", full_name(object.json), history_table(history));
    if (!history.contains(asked)) throw Error("unable to find the specified revision");
    call.say("{} with revision #{}\n{}", full_name(object.json), asked,
             template_text(call.cluster(), *history.at(asked)));
  });
}

void verbs::rollout_undo(Call& call) {
  Client client(call);
  for_each_workload(call, [&](const Object& object) { roll_back(call, client, object); });
}

void verbs::rollout_restart(Call& call) {
  Client client(call);
  const Value stamp{{"kubectl.kubernetes.io/restartedAt", format_time(call.cluster().now())}};
  const Value patch{{"spec", {{"template", {{"metadata", {{"annotations", stamp}}}}}}}};
  for_each_workload(call, [&](const Object& object) {
    if (!rolls_out(object.kind)) throw complaint(object, "restarting is not supported");
    if (is_paused(object))
      throw complaint(object, "can't restart paused deployment (run rollout resume first)");
    client.report(accepted(client.patch(object, patch)), "restarted");
  });
}

void verbs::rollout_pause(Call& call) { set_paused(call, true); }
void verbs::rollout_resume(Call& call) { set_paused(call, false); }

}  // namespace berth::shell
