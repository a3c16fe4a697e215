#include <fmt/core.h>

#include "controllers/eviction.hpp"
#include "rest/call.hpp"
#include "rest/status.hpp"

namespace berth::rest {
namespace {

Response serve_status(Call& call) {
  if (call.request.method == "GET") return get(call);
  const Kind kind = call.route.kind;
  const Value json = call.decoded(call.revised());
  return {200, call.world.api.update_status(kind, json, call.dry_run())->json};
}

Value scale_of(const ObjectPtr& object) {
  const auto workload = as<Workload>(object);
  Value metadata;
  for (const std::string_view key : {"name", "namespace", "uid", "resourceVersion", "creationTimestamp"}) {
    if (object->json["metadata"].has(key)) metadata.set(key, object->json["metadata"][key]);
  }
  return {{"apiVersion", "autoscaling/v1"},
          {"kind", "Scale"},
          {"metadata", metadata},
          {"spec", workload->replicas == 0 ? Value::map() : Value{{"replicas", workload->replicas}}},
          {"status", Value{{"replicas", object->json["status"]["replicas"].integer()},
                           {"selector", unless_empty(workload->selector.text())}}}};
}

/// The object, on condition that it is still the version that `body` was made from.
Value as_seen_by(const Object& object, const Value& body) {
  Value json = object.json;
  for (const std::string_view key : {"uid", "resourceVersion"}) {
    if (!body["metadata"][key].empty()) json.edit("metadata").set(key, body["metadata"][key]);
  }
  return json;
}

Response serve_scale(Call& call) {
  const ObjectPtr current = call.current();
  if (call.request.method == "GET") return {200, scale_of(current)};
  const Value scale =
      call.decoded_as("Scale", call.revised(schema::struct_named("Scale"), scale_of(current)));
  Value json = as_seen_by(*current, scale);
  json.edit("spec").set("replicas", scale["spec"]["replicas"].integer());
  return {200, scale_of(call.world.api.update(current->kind, std::move(json), call.dry_run()))};
}

Response serve_binding(Call& call) {
  const Value binding = call.decoded_as("Binding", call.request.body);
  const std::string& node_name = binding["target"]["name"].text();
  if (node_name.empty()) throw Error(Problem{"target.name", "Required value"}, Error::Reason::Invalid);
  const auto pod = as<Pod>(call.current());
  if (const std::string& uid = binding["metadata"]["uid"].text(); !uid.empty() && uid != pod->uid) {
    throw Error(fmt::format("Operation cannot be fulfilled on pods/binding \"{}\": Precondition failed: UID "
                            "in precondition: {}, UID in object meta: {}",
                            pod->name, uid, pod->uid),
                Error::Reason::Conflict);
  }
  if (call.dry_run() == DryRun::Yes) {
    Registry(call.world.api).bind(*pod, node_name);
  } else {
    call.world.api.bind(*pod, node_name);
  }
  return success(201);
}

Response serve_eviction(Call& call) {
  const Value eviction = call.decoded_as("Eviction", call.request.body);
  const auto pod = as<Pod>(call.current());
  evict(call.world.api, *pod, call.delete_options(eviction["deleteOptions"], *pod));
  return success(201);
}

Response serve_finalize(Call& call) {
  const Value given = call.decoded(call.request.body);
  const ObjectPtr current = call.current();
  Registry& api = call.world.api;
  // An update leaves `spec.finalizers` alone, so this one serves only to detect a conflict.
  api.update(Kind::Namespace, as_seen_by(*current, given), DryRun::Yes);
  Value json = current->json;
  json.set("spec", given.has("spec") ? given["spec"] : Value::map());
  return {200, call.dry_run() == DryRun::Yes ? json : api.write(*current, std::move(json))->json};
}

}  // namespace

std::span<const Subresource> subresources() {
  static const std::vector<Subresource> all{
      {"binding", {"create"}, serve_binding, "Binding"},
      {"eviction", {"create"}, serve_eviction, "Eviction", "policy"},
      {"finalize", {"update"}, serve_finalize},
      {"scale", {"get", "patch", "update"}, serve_scale, "Scale", "autoscaling"},
      {"status", {"get", "patch", "update"}, serve_status},
  };
  return all;
}

}  // namespace berth::rest
