#include "advice/check/difference.hpp"

#include <fmt/core.h>

#include <limits>

#include "api/autoscaler.hpp"
#include "api/custom_resources.hpp"
#include "base/lists.hpp"
#include "cluster/dumps/trim.hpp"

namespace berth::forecast {
namespace {

/// The fields that decide on how many nodes and zones an object's pods are.
std::vector<FieldOf> spreading_fields(const Object& object) {
  std::vector<FieldOf> fields;
  if (object.json["spec"].has("replicas")) fields.push_back({object.title(), "spec.replicas"});
  for (const std::string_view name :
       {"affinity", "topologySpreadConstraints", "nodeSelector", "nodeName", "tolerations"})
    fields.push_back({object.title(), fmt::format("{}spec.{}", template_prefix(object.kind), name)});
  return fields;
}

/// Those, and the fields that decide how much room they take.
std::vector<FieldOf> placement_fields(const Object& object) {
  std::vector<FieldOf> fields = spreading_fields(object);
  for (const std::string_view list : {"containers", "initContainers"}) {
    const std::string path = fmt::format("{}spec.{}", template_prefix(object.kind), list);
    for (std::size_t at = 0; at < value_at(object.json, path).items().size(); ++at)
      fields.push_back({object.title(), fmt::format("{}[{}].resources", path, at)});
  }
  return fields;
}

/// A workload's spec, without what only matters inside a container.
Value outward_spec(const Object& object) {
  Value spec = object.json["spec"];
  if (!is_workload(object.kind)) return spec;
  Value& pod = spec.edit("template");
  pod.edit("metadata").erase("annotations");
  for (const std::string_view list : {"containers", "initContainers"}) {
    for (Value& container : pod.edit("spec").edit(list).edit_items()) {
      container = {{"ports", container["ports"]},
                   {"resources", container["resources"]},
                   {"restartPolicy", container["restartPolicy"]}};
    }
  }
  return spec;
}

Value template_in_a_snapshot(const Object& workload) {
  return Trimmer().trim({workload.kind, workload.json, ""})["spec"]["template"];
}

bool says_what_it_runs(const Value& container) {
  constexpr std::array keys{"args", "command", "env", "envFrom", "volumeMounts"};
  return ranges::any_of(keys, [&](const char* key) { return container.has(key); });
}

/// What has to be added to a path to reach the first difference between two values. A key with a dot in it
/// cannot be part of a path.
std::string way_to_difference(const Value& before, const Value& after) {
  for (const auto& [key, value] : after.members()) {
    if (value != before[key])
      return key.find('.') == std::string::npos ? "." + key + way_to_difference(before[key], value) : "";
  }
  const auto earlier = before.items();
  for (std::size_t at = 0; at < after.items().size(); ++at) {
    const Value was = at < earlier.size() ? earlier[at] : Value();
    if (after.items()[at] != was) return fmt::format("[{}]{}", at, way_to_difference(was, after.items()[at]));
  }
  return "";
}

}  // namespace

Difference::Difference(const Manifests& manifests, const ObjectSet& before, const ObjectSet& after)
    : manifests_(manifests), before_(before), after_(after) {
  for (const Document& document : manifests.documents) documents_[title_of(document)] = &document;
}

bool Difference::bears_on_placement() const {
  return !manifests_.dropped.empty() || ranges::any_of(documents_, [&](const auto& entry) {
    const ObjectPtr was = object_titled(entry.first, before_);
    const ObjectPtr is = object_titled(entry.first, after_);
    if (!was || !is) return was != is;
    // A node's labels, or a namespace's, are rules. A workload's are not.
    return outward_spec(*was) != outward_spec(*is) || (was->ns.empty() && was->json != is->json);
  });
}

std::optional<FieldOf> Difference::changed_within(const FieldOf& field) const {
  const ObjectPtr was = object_titled(field.object, before_);
  const ObjectPtr is = object_titled(field.object, after_);
  if (!was || !is || !documents_.contains(field.object)) return std::nullopt;
  const Value& before = value_at(was->json, field.path);
  const Value& after = value_at(is->json, field.path);
  if (before == after) return std::nullopt;
  return FieldOf{field.object, field.path + way_to_difference(before, after)};
}

bool Difference::touches(const Finding& finding) const {
  std::vector<FieldOf> fields = finding.suspects;
  if (const ObjectPtr object = object_titled(finding.object, after_))
    append(fields, spreading_fields(*object));
  return ranges::any_of(fields, [&](const FieldOf& field) { return changed_within(field).has_value(); });
}

bool Difference::may_leave_alone(const std::string& workload) const {
  const ObjectPtr was = object_titled(workload, before_);
  const ObjectPtr is = object_titled(workload, after_);
  if (!was || !is || !is_workload(was->kind) || replicas_of(*was) != replicas_of(*is)) return false;
  const Value& last = was->json["spec"]["template"];
  return last != is->json["spec"]["template"] &&
         ranges::none_of(last["spec"]["containers"].items(), says_what_it_runs) &&
         template_in_a_snapshot(*was) == template_in_a_snapshot(*is);
}

/// An outage comes from how many pods there are, where they go and how they are replaced, whatever their
/// size.
FieldOf Difference::culprit_of_outage(const Finding& finding, const Object& workload) const {
  std::vector<FieldOf> fields = spreading_fields(workload);
  const std::optional<Autoscaler> autoscaler = autoscaler_of(workload, after_);
  if (autoscaler && names(autoscaler->object->title())) {
    const bool is_keda = autoscaler->object->kind == Kind::ScaledObject;
    fields.front() = {autoscaler->object->title(), is_keda ? "spec.minReplicaCount" : "spec.minReplicas"};
  }
  if (finding.area == Finding::Area::Rollout && workload.kind == Kind::Deployment)
    fields.insert(fields.begin(), {workload.title(), "spec.strategy"});
  for (const FieldOf& field : fields) {
    if (const auto changed = changed_within(field)) return *changed;
  }
  return fields.front();
}

FieldOf Difference::culprit_of(const Finding& finding) const {
  std::vector<FieldOf> own = finding.suspects;
  const ObjectPtr object = object_titled(finding.object, after_);
  if (finding.harm == Finding::Harm::None && finding.area == Finding::Area::Rollout) return own.front();
  if (object && finding.harm == Finding::Harm::Outage && names(finding.object))
    return culprit_of_outage(finding, *object);
  if (object) append(own, placement_fields(*object));
  // Best is a field of its own that has changed, and next one that a new object states.
  for (const FieldOf& field : own) {
    if (const auto changed = changed_within(field)) return *changed;
  }
  for (const FieldOf& field : own) {
    const auto written = documents_.find(field.object);
    const bool is_written =
        written != documents_.end() && !value_at(written->second->json, field.path).is_null();
    if (is_written && is_new(field.object)) return field;
  }
  // The finding is about a bystander, or about a field that the change leaves as it was.
  for (const auto& [title, document] : documents_) {
    const ObjectPtr changed = object_titled(title, after_);
    for (const FieldOf& field : changed ? placement_fields(*changed) : std::vector<FieldOf>()) {
      if (const auto within = changed_within(field)) return *within;
    }
  }
  // Nothing that moves pods has changed, so any line of the change that it bears on will do.
  for (const FieldOf& field : own) {
    if (documents_.contains(field.object)) return field;
  }
  const auto is_new_workload = [&](const auto& entry) {
    return is_new(entry.first) && !pod_templates_in(entry.second->json).empty();
  };
  const auto newcomer = ranges::find_if(documents_, is_new_workload);
  if (documents_.contains(finding.object) || documents_.empty()) return {finding.object};
  return {newcomer == documents_.end() ? documents_.begin()->first : newcomer->first};
}

void Difference::blame(Finding& finding) const {
  const FieldOf culprit = culprit_of(finding);
  std::vector<FieldOf> suspects{culprit};
  for (const FieldOf& each : finding.suspects) {
    if (!contains(suspects, each)) suspects.push_back(each);
  }
  finding.suspects = std::move(suspects);
  finding.path = culprit.path;
  const auto written = documents_.find(culprit.object);
  if (written == documents_.end()) return;
  const Document& document = *written->second;
  finding.source = {document.file, line_of(document.json, culprit.path, document.json.line(),
                                           std::numeric_limits<int>::max())};
}

}  // namespace berth::forecast
