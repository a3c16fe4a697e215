#include "advice/what_if/ways_out/mend.hpp"

#include "advice/fixes/commands.hpp"
#include "api/autoscaler.hpp"
#include "api/patching/patch.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth::forecast {
namespace {

Step step_for(const Object& object, std::string command, const std::function<void(Value&)>& change,
              const Trouble& trouble) {
  const auto take = [key = Key(object), change](Cluster& cluster) {
    Value json = cluster.api().get(key.kind, key.ns, key.name)->json;
    change(json);
    cluster.api().update(key.kind, std::move(json));
  };
  const bool is_the_actions_own =
      contains(trouble.run.targets, Key(object)) || !trouble.baseline.start.world().find(object);
  return {std::move(command), take, is_the_actions_own};
}

}  // namespace

Step Trouble::patch(const Object& object, const Value& changes) const {
  const std::string command = kubectl_command("patch", object, {"--type=merge", "-p", to_json(changes)});
  return step_for(object, command, [changes](Value& json) { json = merge_patch(json, changes); }, *this);
}

Step Trouble::edit(const Object& object, const std::function<void(Value&)>& change) const {
  Value changed = object.json;
  change(changed);
  return step_for(object, patch_command(object, changed), change, *this);
}

std::vector<ObjectPtr> Trouble::ailing_workloads() const {
  std::vector<ObjectPtr> workloads = map_to(outcome.shortfalls, &Shortfall::workload);
  for (const Hang& hang : outcome.hangs) {
    for (const ObjectPtr& object : hang.objects) {
      const auto is_it = [&](const ObjectPtr& known) { return Key(*known) == Key(*object); };
      if (is_workload(object->kind) && ranges::none_of(workloads, is_it)) workloads.push_back(object);
    }
  }
  return workloads;
}

void MendBuilder::add(const Object& object, Step step) {
  // No command can change what Berth has made up.
  if (object.is_inferred() || contains(titles_, object.title())) return;
  titles_.push_back(object.title());
  steps_.push_back(std::move(step));
}

void MendBuilder::append_to(Mends& mends) const {
  if (steps_.empty()) return;
  const std::string objects = join_some(titles_, 3);
  mends.push_back({format_translated(description_, fmt::make_format_args(objects)), steps_});
}

std::optional<Step> one_more_replica(const Object& workload, const Trouble& trouble) {
  if (!contains(
          std::array{Kind::Deployment, Kind::StatefulSet, Kind::ReplicaSet, Kind::ReplicationController},
          workload.kind) ||
      workload.owner)
    return std::nullopt;
  const std::int64_t more = replicas_of(workload) + 1;
  if (const auto autoscaler = autoscaler_of(workload, trouble.objects()))
    return trouble.patch(*autoscaler->object, {{"spec", autoscaler->bounds_from(more)}});
  Step step = trouble.patch(workload, {{"spec", {{"replicas", more}}}});
  step.command = kubectl_command("scale", workload, {"--replicas=" + std::to_string(more)});
  return step;
}

}  // namespace berth::forecast
