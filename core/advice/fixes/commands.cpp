#include "advice/fixes/commands.hpp"

#include <fmt/core.h>

#include "advice/find_pod.hpp"
#include "api/intake/pod_admission.hpp"
#include "api/workload.hpp"
#include "base/command_text.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "cluster/dumps/stand_ins.hpp"

namespace berth {
namespace {

/// Adds the operations of a JSON patch that turn `before` into `after`.
void add_differences(const Value& before, const Value& after, const std::string& path, Value& patch) {
  if (before == after) return;
  const auto below = [&](const std::string& key) {
    return path + "/" + join(split(join(split(key, "~"), "~0"), "/"), "~1");
  };
  const std::size_t kept = before.items().size();
  if (before.is_map() && after.is_map()) {
    for (const auto& [key, value] : before.members()) add_differences(value, after[key], below(key), patch);
    for (const auto& [key, value] : after.members()) {
      if (!before.find(key)) add_differences({}, value, below(key), patch);
    }
  } else if (kept > 0 && after.items().size() >= kept) {
    for (std::size_t at = 0; at < kept; ++at)
      add_differences(before.items()[at], after.items()[at], below(std::to_string(at)), patch);
    for (const Value& item : after.items().subspan(kept)) add_differences({}, item, below("-"), patch);
  } else {
    std::string_view operation = after.is_null() ? "remove" : "replace";
    if (before.is_null()) operation = "add";
    patch.push({{"op", operation}, {"path", path}, {"value", after}});
  }
}

/// A pod may gain tolerations and lose gates where it stands.
bool changes_in_place(Value before, Value after) {
  for (const std::string_view field : {"tolerations", "schedulingGates"}) {
    before.erase(field);
    after.erase(field);
  }
  return before == after;
}

std::string command_for_pod(const Pod& pod, const SpecChange& change) {
  Value changed = pod.json;
  change(changed.edit("spec"));
  if (changes_in_place(pod.json["spec"], changed["spec"])) return patch_command(pod, changed);
  changed.set("spec", made_anew(pod, change)["spec"]);
  return replace_command(pod, changed);
}

/// A Job's selector holds its uid, so a new Job needs a new one.
Value without_identity(Value job) {
  if (job["spec"]["manualSelector"].boolean()) return job;
  job.edit("spec").erase("selector");
  for (const std::string_view label : {"controller-uid", "batch.kubernetes.io/controller-uid"})
    job.edit("spec").edit("template").edit("metadata").edit("labels").erase(label);
  return job;
}

}  // namespace

std::string kubectl_command(std::string verb, const Object& object, const std::vector<std::string>& more) {
  std::vector<std::string> words{"kubectl", std::move(verb), lower_case(info(object.kind).name), object.name};
  // Even "default" is named, since the reader's context may have another namespace.
  if (!object.ns.empty()) append(words, std::array<std::string, 2>{"-n", object.ns});
  append(words, more);
  return command_text(words);
}

std::string patch_command(const Object& object, const Value& changed) {
  Value operations = Value::array();
  add_differences(object.json, changed, "", operations);
  return kubectl_command("patch", object, {"--type=json", "-p", to_json(operations)});
}

std::string replace_command(const Object& object, const Value& changed) {
  return patch_command(object, changed) + " --dry-run=client -o yaml | kubectl replace --force -f -";
}

ObjectPtr template_of_claim(const Pod& pod, const std::string& claim, const ObjectSet& objects) {
  for (const Pod::DeviceUse& use : pod.device_uses()) {
    if (use.claim_name == claim) return objects.find(Kind::ResourceClaimTemplate, pod.ns, use.template_name);
  }
  return nullptr;
}

std::string command_to_change_claim(const Pod& pod, const Object& claim, const SpecChange& change,
                                    const ObjectSet& objects) {
  const ObjectPtr pattern = template_of_claim(pod, claim.name, objects);
  Value changed = pattern ? pattern->json : claim.json;
  change(pattern ? changed.edit("spec").edit("spec") : changed.edit("spec"));
  if (!pattern) return replace_command(claim, changed);
  // The pod then gets a new claim from the new template.
  return replace_command(*pattern, changed) + "\n" + kubectl_command("delete", claim);
}

Value made_anew(const Pod& pod, const SpecChange& change) {
  Value json = pod.json;
  json.erase("status");
  Value& spec = json.edit("spec");
  change(spec);
  forget_label_keys(spec);
  return json;
}

std::string command_to_change(const Pod& pod, const SpecChange& change, const ObjectSet& objects) {
  const ObjectPtr workload = workload_of(pod, objects);
  if (!workload || workload->is_inferred()) return command_for_pod(pod, change);
  Value changed = workload->json;
  change(changed.edit("spec").edit("template").edit("spec"));
  if (changed == workload->json) return command_for_pod(pod, change);
  if (workload->kind == Kind::Job) return replace_command(*workload, without_identity(std::move(changed)));
  // Only a Deployment is sure to replace a pod that never started.
  return patch_command(*workload, changed) +
         (workload->kind == Kind::Deployment ? ""
                                             : "\n" + kubectl_command("delete", pod, {"--ignore-not-found"}));
}

}  // namespace berth
