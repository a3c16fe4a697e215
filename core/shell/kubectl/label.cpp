#include "api/validation/names.hpp"
#include "base/lists.hpp"
#include "shell/kubectl/resources.hpp"
#include "shell/verbs.hpp"

namespace berth::shell {
namespace {

/// A merge patch for labels or annotations, in which null removes a key.
Value read_changes(const std::vector<std::string>& words, std::string_view noun) {
  Value changes = Value::map();
  for (const std::string& word : words) {
    const std::size_t sign = word.find('=');
    const bool removes = sign == std::string::npos;
    const std::string key = word.substr(0, removes ? word.size() - 1 : sign);
    const Value value = removes ? Value() : Value(word.substr(sign + 1));
    if (const Value* earlier = changes.find(key); earlier != nullptr && earlier->is_null() != removes) {
      throw Error(fmt::format("can not both modify and remove {} in the same command", noun));
    }
    changes.set(key, value);
  }
  return changes;
}

std::vector<std::string> overwritten(const Call& call, const Value& current, const Value& changes) {
  std::vector<std::string> clashes;
  for (const auto& [key, value] : changes.members()) {
    if (call.args.on("overwrite") || value.is_null() || !current.has(key) || current[key] == value) continue;
    clashes.push_back(fmt::format("'{}' already has a value ({})", key, current[key].text()));
  }
  return clashes;
}

void list_pairs(Call& call, const Value& map) {
  for (const Member& each : map.members()) call.say("{}={}", each.key, each.value.text());
}

void check_label_values(const Value& changes) {
  for (const Member& each : changes.members()) {
    const auto faults = validation::label_value_faults(each.value.text());
    if (faults.empty()) continue;
    throw Error(
        fmt::format("invalid label value: \"{}={}\": {}", each.key, each.value.text(), join(faults, ";")));
  }
}

std::string_view label_outcome(const Labels& before, const Labels& after) {
  if (format_labels(before) == format_labels(after)) return "not labeled";
  return after.members().size() < before.members().size() ? "unlabeled" : "labeled";
}

}  // namespace

void verbs::label(Call& call) {
  Client client(call);
  const Edits edits = split_edits(call, "label");
  const Value changes = read_changes(edits.changes, "a label");
  check_label_values(changes);
  for_each(call, chosen_objects(call, edits.resources), [&](const Object& object) {
    if (call.args.on("list")) return list_pairs(call, object.labels);
    if (const auto clashes = overwritten(call, object.labels, changes); !clashes.empty()) {
      throw Error(clashes[0] + ", and --overwrite is false");
    }
    for (const Member& each : changes.members()) {
      if (each.value.is_null() && !object.labels.has(each.key)) call.say("label \"{}\" not found.", each.key);
    }
    const Value after =
        accepted(client.patch(object, {{"metadata", {{"labels", changes}}}}, Client::Patch::Merge));
    client.report(after, label_outcome(object.labels, after["metadata"]["labels"]));
  });
}

void verbs::annotate(Call& call) {
  Client client(call);
  const Edits edits = split_edits(call, "annotation");
  const Value changes = read_changes(edits.changes, "an annotation");
  // Deliberately, as in kubectl: this one key needs no --overwrite.
  Value protected_changes = changes;
  protected_changes.erase("kubernetes.io/change-cause");
  for_each(call, chosen_objects(call, edits.resources), [&](const Object& object) {
    const Value& current = object.json["metadata"]["annotations"];
    if (call.args.on("list")) return list_pairs(call, current);
    if (const auto clashes = overwritten(call, current, protected_changes); !clashes.empty()) {
      throw Error("--overwrite is false but found the following declared annotation(s): " +
                  join(clashes, "; "));
    }
    client.report(
        accepted(client.patch(object, {{"metadata", {{"annotations", changes}}}}, Client::Patch::Merge)),
        "annotated");
  });
}

}  // namespace berth::shell
