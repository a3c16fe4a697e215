#include "api/webhooks.hpp"

#include "advice/find_pod.hpp"
#include "advice/gaps/rules.hpp"
#include "api/intake/editing.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"

namespace berth::gaps {
namespace {

/// A pod template, less what changes from one release of an application to the next.
Value without_routine_changes(Value pod_template) {
  Value annotations = Value::map();
  for (const auto& [key, value] : pod_template["metadata"]["annotations"].members()) {
    if (!key.ends_with("/restartedAt") && !key.starts_with("checksum/")) annotations.set(key, value);
  }
  Labels labels = pod_template["metadata"]["labels"];
  for (const std::string_view key : {"app.kubernetes.io/version", "helm.sh/chart", "version"})
    labels.erase(key);
  pod_template.set("metadata", {{"annotations", annotations}, {"labels", labels}});
  for_each_container(pod_template.edit("spec"), [](Value& container) {
    const std::string image = container["image"].text();
    container.set("image", image.substr(0, image.find_first_of(":@", image.rfind('/') + 1)));
    for (const std::string_view key : {"args", "command", "env", "envFrom", "imagePullPolicy", "resources"})
      container.erase(key);
  });
  return pod_template;
}

/// Whether admission has let a pod like this one through.
bool has_passed_before(const Scene& scene) {
  if (!scene.sibling()) return false;
  const auto workload = workload_of(scene.pod, scene.objects());
  const auto given = workload
                         ? scene.background.input.find<Workload>(workload->kind, workload->ns, workload->name)
                         : nullptr;
  if (!given) return true;
  const auto dumped = scene.background.dumped_templates.find(*given);
  const Value& admitted =
      dumped == scene.background.dumped_templates.end() ? given->pod_template() : dumped->second;
  return without_routine_changes(admitted) == without_routine_changes(workload->pod_template());
}

}  // namespace

std::optional<Gap> webhook_has_not_seen_it(const Scene& scene) {
  const std::vector<Webhook> hooks = webhooks_on(scene.pod, "", scene.objects());
  if (hooks.empty() || has_passed_before(scene)) return {};
  return Gap{Gap::Reason::Webhook, Gap::Could::Harm,
             tr("Berth does not run {}, which may change or refuse a new pod, and no pod like it is running.",
                hooks.front().title),
             tr("Send such a pod to the cluster with `kubectl create --dry-run=server -o yaml`, and use the "
                "spec that "
                "comes back.")};
}

/// Admission itself refuses a pod for a webhook that is down, unless that turns on an expression.
std::optional<Gap> webhook_may_be_down(const Scene& scene) {
  for (const Webhook& hook : webhooks_on(scene.pod, "", scene.objects())) {
    const bool is_down = !hook.failure(scene.objects()).empty();
    if (!is_down && hook.may_lack_its_service(scene.objects())) {
      return Gap{Gap::Reason::Webhook, Gap::Could::Harm,
                 tr("The input has Services in that namespace, but not the one that {} calls.", hook.title),
                 tr("Add `kubectl get services -A -o json` to the input.")};
    }
    if (!hook.is_conditional() || !is_down) continue;
    return Gap{
        Gap::Reason::Webhook, Gap::Could::Harm,
        tr("No pod serves {} at that moment, and Berth does not evaluate its matchConditions.", hook.title),
        tr("Run it on more than one node, or have its namespaceSelector leave its own namespace out.")};
  }
  return {};
}

std::optional<Gap> webhook_guards_change(const Object& object, const ObjectSet& objects) {
  // The rules on new pods speak for a pod.
  if (object.kind == Kind::Pod) return {};
  std::vector<Webhook> hooks = webhooks_on(object, "", objects);
  append(hooks, webhooks_on(object, "scale", objects));
  if (hooks.empty()) return {};
  const bool is_down = !hooks.front().failure(objects).empty();
  return Gap{Gap::Reason::Webhook,
             Gap::Could::Harm,
             tr("Berth does not run {}, which may refuse the change.{}", hooks.front().title,
                is_down ? tr(" It does while no pod serves it, and none does now.") : ""),
             tr("Ask the cluster, with `--dry-run=server`."),
             {object.title()}};
}

std::optional<Gap> webhook_guards_eviction(const Scene& scene) {
  const std::vector<Webhook> hooks =
      scene.is_evicted() ? webhooks_on(scene.pod, "eviction", scene.objects()) : std::vector<Webhook>();
  if (hooks.empty()) return {};
  return Gap{Gap::Reason::Webhook, Gap::Could::Harm,
             tr("Berth does not run {}, which may refuse an eviction.", hooks.front().title),
             tr("Ask the cluster with `kubectl drain --dry-run=server`.")};
}

}  // namespace berth::gaps
