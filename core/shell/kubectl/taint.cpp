#include "api/taint_syntax.hpp"
#include "base/lists.hpp"
#include "shell/kubectl/resources.hpp"
#include "shell/verbs.hpp"

namespace berth::shell {
namespace {

TaintChanges read_changes(const Call& call, const std::vector<std::string>& words) {
  try {
    return parse_taint_changes(words);
  } catch (const Error& error) {
    throw call.misuse(error.what());
  }
}

void change_taints(Call& call, Client& client, const Node& node, const TaintChanges& changes) {
  const std::vector<Taint> taints = changes.applied_to(node, call.args.on("overwrite"));
  const bool mixed = call.args.on("overwrite") || (!changes.added.empty() && !changes.removed.empty());
  const Value patch{{"spec", {{"taints", Value::array(map_to(taints, &Taint::json))}}}};
  const char* one_way = changes.added.empty() ? "untainted" : "tainted";
  client.report(accepted(client.patch(node, patch)), mixed ? "modified" : one_way);
}

}  // namespace

void verbs::taint(Call& call) {
  Client client(call);
  const Edits edits = split_edits(call, "taint", "=:");
  const TaintChanges changes = read_changes(call, edits.changes);
  const std::vector<Route> routes = routes_for(call, edits.resources);
  if (ranges::any_of(routes, [](const Route& route) { return route.kind != Kind::Node; })) {
    throw Error(fmt::format("invalid resource type {}, only node types are supported", edits.resources[0]));
  }
  if (routes[0].name.empty() && !call.args.on("all") && !call.args.has("selector")) {
    throw Error("at least one resource name must be specified since 'all' parameter is not set");
  }
  for_each(call, objects_at(call, routes),
           [&](const Object& node) { change_taints(call, client, static_cast<const Node&>(node), changes); });
}

}  // namespace berth::shell
