#include "advice/find_pod.hpp"
#include "advice/gaps/rules.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/node_groups/karpenter.hpp"
#include "cluster/node_groups/node_autoscaler.hpp"

namespace berth::gaps {
namespace {

bool refers_to(const Value& reference, const Workload& workload) {
  const std::string& kind = reference["kind"].text();
  return reference["name"].text() == workload.name &&
         (kind.empty() ? "Deployment" : kind) == info(workload.kind).name;
}

/// Says what could add a node for the pod that Berth has not, or "".
std::string unseen_growth_for(const Scene& scene) {
  const NodeGroups groups(scene.store, {});
  for (const NodeGroup& group : groups.all) {
    if (group.scaler != NodeGroup::Scaler::Karpenter || !pool_may_take(*group.source, scene.pod)) continue;
    if (groups.settings.is_karpenter_down()) break;
    ResourceList in_use;
    for (const auto& node : group.nodes) in_use += capacity_of(*node);
    if (room_within_limits(*group.source, in_use, scene.pod.spec->requests) > 0)
      return tr("{} may start a machine type that the input does not show.", group.source->title());
  }
  if (!groups.unseen.empty())
    return tr("The autoscaler may grow {}, whose machines the input does not show.",
              join_some(groups.unseen, 3));
  const ObjectSet& input = scene.background.input;
  if (groups.settings.is_shown && !groups.settings.cloud_groups && input.count(Kind::NodeGroup) == 0)
    return tr("The input has cluster-autoscaler, but not its groups.");
  if (input.count(Kind::NodePool) == 0 && !groups.settings.is_shown &&
      scene.background.shows_a_node_autoscaler())
    return tr("The input has Karpenter, but not its NodePools.");
  return "";
}

}  // namespace

std::optional<Gap> pod_autoscaler_resizes(const Scene& scene) {
  const auto workload = workload_of(scene.pod, scene.objects());
  if (!workload) return {};
  for (const ObjectPtr& scaler : scene.objects().list(Kind::VerticalPodAutoscaler, workload->ns)) {
    const Value& spec = scaler->json["spec"];
    if (!refers_to(spec["targetRef"], *workload) || spec["updatePolicy"]["updateMode"].text() == "Off")
      continue;
    return Gap{Gap::Reason::PodAutoscaler, Gap::Could::Either,
               tr("Berth does not run {}, which sets the requests of each new pod.", scaler->title()),
               tr("Write its recommendation into the template, and leave the autoscaler out.")};
  }
  return {};
}

std::optional<Gap> node_autoscaler_may_help(const Scene& scene) {
  if (belongs_to_its_node(scene.pod)) return {};
  for (const Gap& gap : scene.background.input_gaps) {
    const bool is_about_it = gap.reason == Gap::Reason::NodeAutoscaler || gap.kind == "NodePool";
    if (is_about_it) return Gap{gap.reason, Gap::Could::Help, gap.missing, gap.settle};
  }
  const bool has_groups = scene.objects().count(Kind::NodeGroup) + scene.objects().count(Kind::NodePool) > 0;
  if (!has_groups && !scene.background.shows_a_node_autoscaler()) return {};
  std::string growth = unseen_growth_for(scene);
  if (growth.empty()) return {};
  return Gap{Gap::Reason::NodeAutoscaler, Gap::Could::Help, std::move(growth),
             tr("Give each group or machine type a NodeGroup, with a template or a selector that matches its "
                "nodes.")};
}

Gap unknown_maximum_of(const std::string& group) {
  return {Gap::Reason::NodeAutoscaler, Gap::Could::Harm,
          tr("The answer needs {} to grow, and the input does not show its maximum.", group),
          tr("Add the ConfigMap kube-system/{}, or a NodeGroup.", autoscaler_status_name)};
}

std::optional<Gap> node_may_be_past_the_maximum(const Scene& scene) {
  if (!scene.node->annotations.has(unbounded_annotation)) return {};
  return unknown_maximum_of(scene.node->annotation(started_by_annotation).text());
}

}  // namespace berth::gaps
