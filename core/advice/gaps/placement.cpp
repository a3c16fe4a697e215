#include "advice/gaps/rules.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"
#include "node/admission.hpp"

namespace berth::gaps {
namespace {

bool is_called_unschedulable(const Pod& pod) {
  return !pod.uid.empty() && pod.awaits_node() && pod.nominated_node.empty() &&
         pod.condition("PodScheduled").reason() == "Unschedulable";
}

bool selects_by(const PodSpec& spec, std::string_view label) {
  const auto is_on_it = [&](const Requirement& requirement) { return requirement.key == label; };
  const auto has_it = [&](const NodeTerm& term) { return ranges::any_of(term.labels, is_on_it); };
  return ranges::any_of(spec.node_selector.requirements(), is_on_it) ||
         (spec.node_affinity.required && ranges::any_of(spec.node_affinity.required->terms, has_it));
}

/// The value of a label on the nodes where the pod's siblings run, if none has that of the pod's new node.
std::string other_platform(const Scene& scene, std::string_view label) {
  const std::string& here = scene.node->labels[label].text();
  if (here.empty() || selects_by(*scene.pod.spec, label)) return "";
  std::string other;
  for (const auto& sibling : scene.background.siblings(scene.pod, scene.subject)) {
    const auto node = scene.background.input.find<Node>("", sibling->node_name);
    if (!node || !node->labels.has(label)) continue;
    other = node->labels[label].text();
    if (other == here) return "";
  }
  return other;
}

}  // namespace

bool overfills(const Node& node, const Store& store, const ResourceList& more) {
  ResourceList asked = more;
  for (const auto& pod : store.pods_on(node.name)) {
    if (pod->active()) asked += pod->spec->requests;
  }
  return ranges::any_of(
      more, [&](const ResourceList::Entry& each) { return asked[each.name] > node.allocatable[each.name]; });
}

std::optional<Gap> cluster_calls_it_unschedulable(const Scene& scene) {
  const auto& siblings = scene.background.siblings(scene.pod, scene.subject);
  const auto stuck =
      ranges::find_if(siblings, [](const Ptr<Pod>& pod) { return is_called_unschedulable(*pod); });
  if (stuck == siblings.end()) return {};
  const auto node = scene.background.input.find<Node>("", scene.background.node_for(**stuck));
  // The cluster's scheduler has not seen a node that was written by hand.
  if (!node || node->uid.empty()) return {};
  const std::string& message = (*stuck)->condition("PodScheduled").message();
  return Gap{Gap::Reason::Unschedulable, Gap::Could::Harm,
             tr("Berth finds {} a node, {}, but the cluster's scheduler calls it unschedulable{}",
                (*stuck)->id(), node->name, message.empty() ? tr(".") : tr(": {}", message)),
             tr("Dump the whole cluster again, and give its scheduler's configuration with --config.")};
}

std::optional<Gap> another_scheduler_decides(const Scene& scene) {
  const std::string& name = scene.pod.spec->scheduler_name;
  if (scene.background.options.scheduler->profile(name)) return {};
  return Gap{Gap::Reason::Scheduler, Gap::Could::Either,
             tr("Berth does not model the scheduler {}, and leaves its pods Pending.", name),
             tr("If it is a profile of kube-scheduler, give its configuration with --config.")};
}

std::optional<Gap> extender_has_a_say(const Scene& scene) {
  if (!scene.background.options.scheduler->has_extenders) return {};
  return Gap{Gap::Reason::Scheduler, Gap::Could::Harm,
             tr("Berth does not call the scheduler's extenders, which may rule a node out."),
             tr("Take the extenders out of the configuration if they have no say in these pods.")};
}

std::optional<Gap> platform_differs(const Scene& scene) {
  constexpr std::string_view os_label = "kubernetes.io/os";
  const auto gap = [](std::string missing, std::string_view label) {
    return Gap{Gap::Reason::Platform, Gap::Could::Harm, std::move(missing),
               tr("Give the pod a nodeSelector or a node affinity for {}.", label)};
  };
  // While the clock is stopped, no kubelet says so itself.
  if (scene.background.options.is_clock_stopped && is_for_another_os(scene.pod, *scene.node)) {
    return gap(tr("A pod for {} goes to a {} node, whose kubelet will reject it as PodOSNotSupported.",
                  scene.pod.json["spec"]["os"]["name"].text(), scene.node->labels[os_label].text()),
               os_label);
  }
  if (is_for_another_os(scene.pod, *scene.node)) return {};
  for (const std::string_view label : {os_label, std::string_view("kubernetes.io/arch")}) {
    const std::string other = other_platform(scene, label);
    if (other.empty()) continue;
    return gap(tr("A pod that has run only on {} goes to {}, and its images may not run there.", other,
                  scene.node->labels[label].text()),
               label);
  }
  return {};
}

}  // namespace berth::gaps
