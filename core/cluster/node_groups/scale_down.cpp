#include "cluster/node_groups/scale_down.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/node_groups/karpenter.hpp"
#include "controllers/eviction.hpp"

namespace berth {
namespace {

using Blockers = std::vector<Blocker>;
using Reason = Blocker::Reason;

constexpr Duration system_pod_patience = 1h;
constexpr std::string_view gpu = "nvidia.com/gpu";

bool has_plain_controller(const Pod& pod) {
  const auto plain = {Kind::ReplicationController, Kind::ReplicaSet, Kind::StatefulSet, Kind::Job};
  return pod.owner->kind && contains(plain, *pod.owner->kind);
}

/// The name of a volume whose data would be lost, or "".
std::string local_volume_of(const Pod& pod) {
  const auto waived =
      split(pod.annotation(std::string(safe_to_evict_annotation) + "-local-volumes").text(), ",");
  for (const Value& volume : pod.volumes()) {
    const bool is_on_disk = volume.has("emptyDir") && volume["emptyDir"]["medium"].text() != "Memory";
    if ((is_on_disk || volume.has("hostPath")) && !contains(waived, volume["name"].text()))
      return volume["name"].text();
  }
  return "";
}

void check_budgets(const ScaleDownCandidate::CoveredPod& covered, Blockers& blockers) {
  for (const auto& budget : covered.budgets) {
    const auto is_about_it = [&](const Blocker& each) { return each.culprit == budget; };
    if (budget->disruptions_allowed > 0 || ranges::any_of(blockers, is_about_it)) continue;
    blockers.push_back({Reason::NotEnoughPdb, budget,
                        tr("the budget {} allows no eviction of {}", budget->id(), covered.pod->name)});
  }
}

void check_for_autoscaler(const ScaleDownCandidate& candidate, const ScaleDownCandidate::CoveredPod& covered,
                          Blockers& blockers) {
  const Ptr<Pod>& pod = covered.pod;
  const AutoscalerSettings& settings = candidate.settings;
  const auto block = [&](Reason reason, std::string_view words) {
    blockers.push_back({reason, pod, fmt::format("{} {}", pod->id(), words)});
  };
  const std::string& consent = pod->annotation(safe_to_evict_annotation).text();
  if (consent == "true") return;
  if (!pod->owner) {
    block(Reason::NotReplicated, tr("has no controller"));
  } else if (settings.spares_custom_controllers && !has_plain_controller(*pod)) {
    block(Reason::NotReplicated,
          tr("belongs to a {}, which the autoscaler does not know", pod->owner->kind_name));
  }
  const bool is_young = !pod->created || candidate.now - *pod->created <= system_pod_patience;
  if (settings.spares_system_pods && pod->ns == "kube-system" && covered.budgets.empty() && is_young)
    block(Reason::UnmovableKubeSystemPod, tr("is in kube-system, has no budget, and is not an hour old"));
  if (consent == "false") block(Reason::NotSafeToEvictAnnotation, tr("is annotated safe-to-evict=false"));
  if (const std::string volume = local_volume_of(*pod); settings.spares_local_storage && !volume.empty())
    block(Reason::LocalStorageRequested, tr("keeps its volume {} on the node", volume));
  check_budgets(covered, blockers);
}

Blockers blockers_for_autoscaler(const ScaleDownCandidate& candidate) {
  Blockers blockers;
  const AutoscalerSettings& settings = candidate.settings;
  if (!settings.scales_down)
    blockers.push_back(
        {Reason::ScaleDownDisabled, nullptr, tr("the autoscaler has --scale-down-enabled=false")});
  if (candidate.node->annotation(scale_down_disabled_annotation).text() == "true")
    blockers.push_back(
        {Reason::ScaleDownDisabledAnnotation, candidate.node, tr("it is annotated scale-down-disabled")});
  if (candidate.group_size <= candidate.min_size) {
    blockers.push_back({Reason::NodeGroupMinSizeReached, candidate.group_source,
                        tr("its group is at its minimum of {}", count_of(candidate.min_size, "node"))});
  }
  if (const double used = candidate.utilization(); used >= settings.utilization_threshold) {
    blockers.push_back({Reason::NotUnderutilized, nullptr,
                        tr("{:.0f}% of it is requested, which is not below {:.0f}%", 100 * used,
                           100 * settings.utilization_threshold)});
  }
  for (const ScaleDownCandidate::CoveredPod& covered : candidate.pods) {
    if (!belongs_to_its_node(*covered.pod)) check_for_autoscaler(candidate, covered, blockers);
  }
  return blockers;
}

Blockers blockers_for_karpenter(const ScaleDownCandidate& candidate) {
  Blockers blockers;
  const auto check_consent = [&](const ObjectPtr& object) {
    if (object->annotation(do_not_disrupt_annotation).text() == "true")
      blockers.push_back({Reason::DoNotDisrupt, object, tr("{} is annotated do-not-disrupt", object->id())});
  };
  check_consent(candidate.node);
  bool is_empty = true;
  for (const ScaleDownCandidate::CoveredPod& covered : candidate.pods) {
    check_consent(covered.pod);
    if (belongs_to_its_node(*covered.pod)) continue;
    is_empty = false;
    check_budgets(covered, blockers);
  }
  const ObjectPtr& pool = candidate.group_source;
  const Value& policy = pool->json["spec"]["disruption"];
  std::vector<std::string> bars;
  if (policy["consolidateAfter"].text() == "Never") bars.emplace_back(tr("never consolidates"));
  if (policy["consolidationPolicy"].text() == "WhenEmpty" && !is_empty)
    bars.emplace_back(tr("removes only empty nodes"));
  if (is_pool_frozen(*pool, candidate.group_size, is_empty ? "Empty" : "Underutilized"))
    bars.emplace_back(tr("has a budget of 0 nodes"));
  if (!bars.empty())
    blockers.push_back({Reason::NodePoolDisruption, pool, tr("its NodePool {}", join(bars, tr(", and ")))});
  return blockers;
}

}  // namespace

std::string_view name_of(Blocker::Reason reason) {
  constexpr auto names = std::to_array<std::string_view>(
      {"NotAutoscaled", "ScaleDownDisabledAnnotation", "NodeGroupMinSizeReached", "NotUnderutilized",
       "NotReplicated", "UnmovableKubeSystemPod", "NotSafeToEvictAnnotation", "LocalStorageRequested",
       "NotEnoughPdb", "NoPlaceToMovePods", "ScaleDownDisabled", "DoNotDisrupt", "NodePoolDisruption"});
  return names[static_cast<std::size_t>(reason)];
}

ScaleDownCandidate::ScaleDownCandidate(Ptr<Node> its_node, const NodeGroup* group,
                                       const AutoscalerSettings& its_settings, const Store& store, Time at)
    : node(std::move(its_node)), settings(its_settings), now(at) {
  if (group) {
    scaler = group->scaler;
    group_source = group->source;
    group_size = group->size();
    min_size = group->min_size;
    if (const auto bounds = group->zones.find(zone_of(*node)); bounds != group->zones.end()) {
      group_size = bounds->second.size;
      min_size = bounds->second.min_size;
    }
  }
  for (const auto& pod : store.pods_on(node->name)) {
    if (pod->active() && pod->spec->priority >= settings.expendable_below)
      pods.push_back({pod, budgets_of(*pod, store.objects())});
  }
}

double ScaleDownCandidate::utilization() const {
  const auto share_of = [&](std::string_view resource) {
    std::int64_t requested = 0;
    std::int64_t offered = node->allocatable[resource].millis();
    for (const CoveredPod& covered : pods) {
      const std::int64_t amount = covered.pod->spec->requests[resource].millis();
      const bool is_daemon = belongs_to_its_node(*covered.pod) && !covered.pod->is_mirror();
      if (is_daemon && settings.ignores_daemon_utilization) {
        offered -= amount;
      } else {
        requested += amount;
      }
    }
    return offered > 0 ? static_cast<double>(requested) / static_cast<double>(offered) : 0;
  };
  return node->allocatable[gpu].is_zero() ? std::max(share_of("cpu"), share_of("memory")) : share_of(gpu);
}

std::vector<Blocker> ScaleDownCandidate::blockers() const {
  if (scaler == NodeGroup::Scaler::None)
    return {{Reason::NotAutoscaled, nullptr, tr("no autoscaler has it in a group")}};
  return scaler == NodeGroup::Scaler::Karpenter ? blockers_for_karpenter(*this)
                                                : blockers_for_autoscaler(*this);
}

std::vector<Ptr<Pod>> move_pods_off(Sketch& sketch, const Node& node) {
  std::vector<Ptr<Pod>> pods = sketch.remove(node);
  std::erase_if(pods, [&](const Ptr<Pod>& pod) { return sketch.place(*pod); });
  return pods;
}

}  // namespace berth
