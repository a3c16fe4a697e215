// Expectations about what objects say.

#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"
#include "shell/challenge/expect.hpp"
#include "shell/kubectl/jsonpath.hpp"
#include "shell/verbs.hpp"

namespace berth::shell {
namespace {

std::string value_in_words(const Value& value) {
  if (value.is_null()) return tr("nothing");
  return value.is_text() && value.empty() ? "\"\"" : plain_text(value);
}

/// "spec.replicas went from 3 to 0", for the first field in which two unequal values differ.
std::string first_difference(const std::string& path, const Value& before, const Value& after) {
  const auto is_map_or_absent = [](const Value& value) { return value.is_map() || value.is_null(); };
  if (is_map_or_absent(before) && is_map_or_absent(after)) {
    for (const Value* side : {&before, &after}) {
      for (const Member& member : side->members()) {
        if (before[member.key] == after[member.key]) continue;
        return first_difference(path + "." + member.key, before[member.key], after[member.key]);
      }
    }
  }
  if (before.items().size() == after.items().size()) {
    for (std::size_t at = 0; at < before.items().size(); ++at) {
      if (before.items()[at] == after.items()[at]) continue;
      return first_difference(fmt::format("{}[{}]", path, at), before.items()[at], after.items()[at]);
    }
  }
  return tr("{} went from {} to {}", path, value_in_words(before), value_in_words(after));
}

/// What `path` finds, as one value. An empty list or map counts as absent, since removing a node's last
/// taint may leave either.
Value found_at(const JsonPath& path, const Object& object) {
  std::vector<Value> found = path.find(object.json);
  if (found.size() != 1) return unless_empty(Value::array(std::move(found)));
  return found[0].is_map() || found[0].is_array() ? unless_empty(found[0]) : found[0];
}

std::string without_first_dot(const std::string& path) { return path.substr(path.starts_with('.') ? 1 : 0); }

}  // namespace

void verbs::expect_unchanged(Call& call) {
  if (call.args.words.empty()) throw call.misuse("give a type, such as nodes or deployment/web");
  if (!call.environment.challenge)
    throw Error("no challenge is under way, so there is no start to compare with");
  const ObjectSet& start = call.environment.challenge->start->objects;
  const ObjectSet& now = call.cluster().objects();
  const Target target(call, call.args.words[0]);
  if (!target.name.empty() && !target.find(start))
    throw Error(fmt::format("there was no {} at the start", target.title()));
  const auto fields = std::span(call.args.words).subspan(1);
  const std::vector<JsonPath> paths = map_to(fields, JsonPath::relaxed);
  const std::vector<std::string> excepted = call.args.list("except");

  const Speaking speaking(call.wording);
  auto objects = start.list(target.kind, target.ns);
  if (!call.args.on("allow-new")) append(objects, now.list(target.kind, target.ns));
  for (const ObjectPtr& object : objects) {
    if (!target.name.empty() && object->name != target.name) continue;
    Target each = target;
    each.name = object->name;
    const ObjectPtr before = each.find(start);
    const ObjectPtr after = each.find(now);
    if (after && contains(excepted, each.name)) continue;
    if (!before) return report_unmet(call, tr("{} was added.", each.title()));
    if (!after) return report_unmet(call, tr("{} was deleted.", each.title()));
    for (std::size_t at = 0; at < paths.size(); ++at) {
      const Value old_value = found_at(paths[at], *before);
      const Value new_value = found_at(paths[at], *after);
      if (old_value == new_value) continue;
      const std::string change = first_difference(without_first_dot(fields[at]), old_value, new_value);
      return report_unmet(call, tr("{} was changed: {}.", each.title(), change));
    }
  }
}

void verbs::expect_nodes(Call& call) {
  const Bounds bounds(call.args);
  if (!bounds.is_given()) throw call.misuse("give --at-least, --at-most or --exactly");
  const Speaking speaking(call.wording);
  const std::vector<std::string>& wanted = call.args.words;
  std::vector<std::string> names;
  for (const Ptr<Node>& node : call.cluster().objects().list<Node>()) {
    if (!wanted.empty() && !contains(wanted, node->name)) continue;
    if (!call.args.on("ready") || node->ready()) names.push_back(node->name);
  }
  const std::string bound = bounds.missed_by(std::ssize(names));
  if (bound.empty()) return;
  std::string found =
      call.args.on("ready") ? count_of(std::ssize(names), "ready node") : count_of(std::ssize(names), "node");
  if (!wanted.empty()) found = tr("{} called {}", found, join(wanted, tr(" or ")));
  report_unmet(call, tr("Found {}, but there must be {}.", found, bound));
}

void verbs::expect_cordoned(Call& call) {
  if (call.args.words.empty()) throw call.misuse("a node's name is missing");
  const Speaking speaking(call.wording);
  for (const std::string& name : call.args.words) {
    const auto node = call.cluster().objects().find<Node>("", name);
    if (!node) return report_unmet(call, tr("Found no {}.", "node/" + name));
    if (!node->unschedulable) return report_unmet(call, tr("Found no cordon on {}.", name));
  }
}

void verbs::expect_field(Call& call) {
  const Bounds bounds(call.args);
  if (call.args.words.size() != 2 || bounds.is_given() == call.args.has("is"))
    throw call.misuse("give TYPE/NAME, a path, and either --is or a bound such as --at-least");
  const Target target(call, call.args.words[0]);
  if (target.name.empty()) throw call.misuse("give one object, such as deployment/web");
  const JsonPath path = JsonPath::relaxed(call.args.words[1]);
  const Speaking speaking(call.wording);
  const ObjectPtr object = target.find(call.cluster().objects());
  if (!object) return report_unmet(call, tr("Found no {}.", target.title()));
  const std::string field = split(call.args.words[1], ".").back();
  const std::vector<Value> values = path.find(object->json);
  if (values.empty()) return report_unmet(call, tr("Found no {} in {}.", field, target.title()));
  for (const Value& value : values) {
    std::string missed;
    if (bounds.is_given()) {
      missed = value.is_integer() ? bounds.missed_by(value.integer()) : tr("a whole number");
    } else if (plain_text(value) != call.args.text("is")) {
      missed = value_in_words(call.args.text("is"));
    }
    if (missed.empty()) continue;
    return report_unmet(call, tr("Found {} for {} in {}, but it must be {}.", value_in_words(value), field,
                                 target.title(), missed));
  }
}

}  // namespace berth::shell
