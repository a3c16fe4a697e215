// `kubectl edit` takes two commands, so that what was saved is in the history: one asks for the editor,
// and one takes the new text on standard input.

#include "api/patching/apply.hpp"
#include "base/parsing/reader.hpp"
#include "base/yaml.hpp"
#include "shell/kubectl/client.hpp"
#include "shell/kubectl/resources.hpp"
#include "shell/verbs.hpp"

namespace berth::shell {
namespace {

ObjectPtr object_to_edit(Call& call) {
  const std::vector<ObjectPtr> objects = chosen_objects(call, call.args.words);
  if (call.status != 0) return nullptr;
  if (objects.size() != 1) throw Error("Berth edits one object at a time");
  return objects.front();
}

Value without_managed_fields(Value json) {
  json.edit("metadata").erase("managedFields");
  return json;
}

void open_object(Call& call, const Object& object) {
  const std::string name = full_name(object.json);
  // The context's namespace may change while the editor is open.
  const std::string place = object.ns.empty() ? "" : " -n " + object.ns;
  const std::string save = "kubectl edit " + name + place;
  const Value shown = without_managed_fields(object.json);
  call.environment.opened_objects[object.uid] = shown;
  if (!call.environment.has_editor) {
    throw Error(
        fmt::format("there is no editor here, so give the changed object on standard input:\n"
                    "  kubectl get {}{} -o yaml | sed 's/OLD/NEW/' | {}",
                    name, place, save));
  }
  call.edit = EditRequest{name, to_yaml(shown), save};
}

/// As kubectl does, it leaves the refused text in a file.
void offer_replacement(Call& call, const Object& pod, Value edited) {
  // The scheduler chose this node, and should choose again for the changed pod.
  if (edited["spec"]["nodeName"] == pod.json["spec"]["nodeName"]) edited.edit("spec").erase("nodeName");
  edited.erase("status");
  const std::string file = fmt::format("/tmp/kubectl-edit-{}.yaml", pod.name);
  call.environment.write(file, to_yaml(edited), false);
  call.warn("A copy of your changes has been stored to \"{}\"", file);
  call.replacement = PodReplacement{{pod.name}, "kubectl replace --force -f " + file};
}

void save_object(Call& call, const Object& object) {
  Client client(call);
  const Value edited = parse_yaml(call.input);
  if (edited.is_null()) return call.warn("Edit cancelled, saved file was empty.");
  // Only what the reader changed is sent, so whatever the cluster did in the meantime stays.
  auto& opened = call.environment.opened_objects;
  const Value original =
      opened.contains(object.uid) ? opened[object.uid] : without_managed_fields(object.json);
  if (edited["apiVersion"] != original["apiVersion"] || edited["kind"] != original["kind"] ||
      edited["metadata"]["name"] != original["metadata"]["name"]) {
    throw Error("At least one of apiVersion, kind and name was changed");
  }
  Value changes = apply_patch(object.kind, original, edited, original);
  if (changes.empty()) return call.warn("Edit cancelled, no changes made.");
  if (changes.has("metadata")) changes.edit("metadata").erase("resourceVersion");
  const Response response = client.patch(object, changes, patch_type_for(object.kind));
  if (!response.ok()) {
    call.fail(refusal(response.body));
    if (needs_new_pod(object, response)) offer_replacement(call, object, edited);
    return;
  }
  // The editor may stay open, and be saved again.
  if (opened.contains(object.uid) && !client.is_dry_run()) opened[object.uid] = edited;
  client.report(response.body, "edited");
}

}  // namespace

void verbs::edit(Call& call) {
  const ObjectPtr object = object_to_edit(call);
  if (!object) return;
  if (call.input.empty()) return open_object(call, *object);
  save_object(call, *object);
}

}  // namespace berth::shell
