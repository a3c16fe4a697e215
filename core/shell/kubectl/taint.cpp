#include "api/lists.hpp"
#include "api/node.hpp"
#include "api/validation/names.hpp"
#include "shell/kubectl/resources.hpp"
#include "shell/verbs.hpp"

namespace berth::shell {
namespace {

struct TaintChanges {
  std::vector<Taint> added;
  /// With no effect, every taint of the key goes.
  std::vector<Taint> removed;
};

void check_part(const Call& call, std::string_view text, const validation::Faults& faults) {
  if (!faults.empty()) throw call.misuse(fmt::format("invalid taint spec: {}, {}", text, join(faults, "; ")));
}

Taint parse_taint(const Call& call, std::string_view text) {
  const auto halves = split(text, ":");
  const auto pair = halves.size() == 1 ? halves : split(halves[0], "=");
  if (halves.size() > 2 || pair.size() > 2) throw call.misuse(fmt::format("invalid taint spec: {}", text));
  const Taint taint{pair[0], pair.size() > 1 ? pair[1] : "",
                    effect_named(halves.size() > 1 ? halves[1] : "")};
  if (halves.size() > 1 && taint.effect == Effect::Any) {
    throw call.misuse(fmt::format("invalid taint effect: {}, unsupported taint effect", halves[1]));
  }
  check_part(call, text, validation::label_value_faults(taint.value));
  check_part(call, text, validation::qualified_name_faults(taint.key));
  return taint;
}

/// A taint's value plays no part in which one is meant.
auto is_like(const Taint& wanted) {
  return [&](const Taint& taint) {
    return taint.key == wanted.key && (wanted.effect == Effect::Any || taint.effect == wanted.effect);
  };
}

TaintChanges read_changes(const Call& call, const std::vector<std::string>& words) {
  TaintChanges changes;
  for (const std::string& word : words) {
    const bool removes = word.ends_with('-');
    Taint taint = parse_taint(call, std::string_view(word).substr(0, word.size() - (removes ? 1 : 0)));
    if (!removes && taint.effect == Effect::Any) throw call.misuse("invalid taint spec: " + word);
    if (removes) taint.value.clear();
    (removes ? changes.removed : changes.added).push_back(std::move(taint));
  }
  return changes;
}

void change_taints(Call& call, Client& client, const Node& node, const TaintChanges& changes) {
  std::vector<Taint> kept = node.taints;
  for (const Taint& taint : changes.removed) {
    if (std::erase_if(kept, is_like(taint)) > 0) continue;
    throw Error(fmt::format("taint \"{}{}{}\" not found", taint.key, taint.effect == Effect::Any ? "" : ":",
                            name_of(taint.effect)));
  }
  for (const Taint& taint : changes.added) {
    if (std::erase_if(kept, is_like(taint)) == 0 || call.args.on("overwrite")) continue;
    throw Error(fmt::format("node {} already has {} taint(s) with same effect(s) and --overwrite is false",
                            node.name, taint.key));
  }
  std::vector<Taint> taints = changes.added;
  append(taints, kept);
  const bool mixed = call.args.on("overwrite") || (!changes.added.empty() && !changes.removed.empty());
  const Value patch{{"spec", {{"taints", Value::array(map_to(taints, &Taint::json))}}}};
  client.report(accepted(client.patch(node, patch)), mixed                   ? "modified"
                                                     : changes.added.empty() ? "untainted"
                                                                             : "tainted");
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
