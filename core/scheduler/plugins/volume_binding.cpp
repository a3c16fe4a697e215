#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/wording.hpp"
#include "scheduler/plugins/claims.hpp"
#include "scheduler/plugins/node_selection.hpp"
#include "scheduler/plugins/registry.hpp"
#include "scheduler/plugins/storage_score.hpp"
#include "scheduler/plugins/waiting_claims.hpp"

namespace berth {
namespace {

std::string say_unbound(const Claim& claim, const ObjectSet& objects) {
  if (!claim.volume_name.empty()) {
    return volume_of(claim, objects)
               ? tr("it is not bound, and the volume {} that it names is taken or does not suit it",
                    claim.volume_name)
               : tr("it is not bound, and the volume {} that it names does not exist", claim.volume_name);
  }
  if (claim.storage_class.empty())
    return tr("it is not bound: no free volume suits it, and it has no storage class");
  if (class_of(claim, objects))
    return tr("it is not bound: no free volume suits it, and its class {} has made none",
              claim.storage_class);
  return tr("it is not bound: no free volume suits it, and its class {} does not exist", claim.storage_class);
}

std::optional<Failure> unusable_claim(const CycleState& cycle) {
  const Pod& pod = cycle.pod;
  if (auto missing = missing_claim(cycle)) return missing;
  for (const Pod::ClaimUse& use : pod.claims) {
    const auto refuse = [&](const std::string& reason, const std::string& found) {
      return claim_failure(pod, use.name, reason, found);
    };
    const std::string named = fmt::format("persistentvolumeclaim \"{}\"", use.name);
    const auto claim = cycle.objects.find<Claim>(pod.ns, use.name);
    if (!claim)
      return refuse("waiting for ephemeral volume controller to create the " + named,
                    tr("it has not been made yet"));
    if (claim->is_lost()) {
      return refuse(
          fmt::format("{} bound to non-existent persistentvolume \"{}\"", named, claim->volume_name),
          tr("its volume is lost"));
    }
    if (claim->deleted) return refuse(named + " is being deleted", tr("it is being deleted"));
    if (use.ephemeral && (!claim->owner || claim->owner->name != pod.name || claim->owner->uid != pod.uid)) {
      return refuse(
          fmt::format("PVC {} was not created for pod {} (pod is not owner)", claim->id(), pod.id()),
          tr("a claim of that name exists, and is not this pod's"));
    }
  }
  for (const auto& claim : claims_of(pod, cycle.objects)) {
    if (claim->bound || waits_for_pod(*claim, cycle.objects)) continue;
    return claim_failure(pod, claim->name, "pod has unbound immediate PersistentVolumeClaims",
                         say_unbound(*claim, cycle.objects));
  }
  return std::nullopt;
}

constexpr Cause volume_is_gone{
    .message = "node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)",
    .code = Code::UnschedulableAndUnresolvable,
    .retry_on = cluster_event::storage_changed};
constexpr Cause volume_is_out_of_reach{.message = "node(s) didn't match PersistentVolume's node affinity",
                                       .code = Code::UnschedulableAndUnresolvable,
                                       .retry_on = cluster_event::storage_changed};
constexpr Cause volume_affinity_conflicts{.message = "node(s) had volume node affinity conflict",
                                          .code = Code::UnschedulableAndUnresolvable,
                                          .retry_on = cluster_event::storage_changed};
constexpr Cause no_volume_to_bind{.message = "node(s) didn't find available persistent volumes to bind",
                                  .code = Code::UnschedulableAndUnresolvable,
                                  .retry_on = cluster_event::storage_changed};

constexpr Cause no_room_for_a_volume{.message = "node(s) did not have enough free storage",
                                     .code = Code::UnschedulableAndUnresolvable,
                                     .retry_on = cluster_event::storage_changed};

class BindingFilter final : public Filter {
 public:
  explicit BindingFilter(const CycleState& cycle) : Filter(cycle), waiting_(cycle.pod, cycle.objects) {
    for (const auto& claim : claims_of(cycle.pod, cycle.objects)) {
      if (claim->bound) bound_.push_back({claim, volume_of(*claim, cycle.objects)});
    }
  }

  void check(NodeId id, Status& status) const override {
    const Node& node = cycle_.nodes[id];
    for (const ClaimPlan& binding : bound_) {
      if (!binding.volume) {
        status.add(volume_is_gone, [&] {
          return describe(*binding.claim, tr("its volume {} does not exist", binding.claim->volume_name));
        });
      } else if (!binding.volume->reaches(node.labels)) {
        const bool is_plain = cycle_.features.has(Feature::PlainerVolumeAffinityMessage);
        status.add(is_plain ? volume_is_out_of_reach : volume_affinity_conflicts,
                   [&] { return describe_far(binding, node); });
      }
    }
    for (const ClaimPlan& plan : waiting_.plan_for(node.labels)) {
      if (plan.volume) continue;
      const std::string obstacle = obstacle_to_provisioning(*plan.claim, node);
      if (!obstacle.empty()) {
        status.add(no_volume_to_bind, [&] { return describe(*plan.claim, obstacle); });
      } else if (waiting_.reports_capacity_for(*plan.claim) &&
                 !waiting_.capacity_for(*plan.claim, node.labels)) {
        status.add(no_room_for_a_volume, [&] {
          return describe(*plan.claim, tr("class {} reports no room for {} here", plan.claim->storage_class,
                                          plan.claim->size.text()));
        });
      }
    }
  }

  void narrow(NodeSet& nodes) const override {
    for (const ClaimPlan& binding : bound_) nodes &= binding.volume ? reach_of(*binding.volume) : NodeSet();
    if (!waiting_.empty()) narrow_among(nodes, nodes);
  }

  bool reports_every_reason() const override { return true; }
  Heeds heeds_on(NodeId /*node*/) const override { return Heeds::Nothing; }

 private:
  /// The nodes for which `Volume::reaches` holds.
  NodeSet reach_of(const Volume& volume) const {
    if (!volume.node_affinity) return cycle_.nodes.all();
    NodeSet reached;
    for (const NodeTerm& term : volume.node_affinity->terms) {
      if (!term.empty()) reached |= cycle_.nodes.matching(Selector(term.labels));
    }
    return reached;
  }

  /// Empty if there is none.
  std::string obstacle_to_provisioning(const Claim& claim, const Node& node) const {
    if (!claim.selected_node.empty() && claim.selected_node != node.name) {
      return tr("its volume is being made for {}", claim.selected_node);
    }
    const auto storage_class = class_of(claim, cycle_.objects);
    const auto& allowed = storage_class->allowed_topologies;
    if (storage_class->can_provision() && (!allowed || allowed->matches(node.name, node.labels))) return "";
    if (!storage_class->can_provision()) {
      return tr("no free volume of {} or more is in reach, and class {} makes none", claim.size.text(),
                claim.storage_class);
    }
    return tr("no free volume of {} or more is in reach, and class {} makes them only for {}",
              claim.size.text(), claim.storage_class, allowed->text());
  }

  Evidence describe(const Claim& claim, std::string found) const {
    return claim_failure(cycle_.pod, claim.name, "", std::move(found)).evidence;
  }

  static Evidence describe_far(const ClaimPlan& binding, const Node& node) {
    const NodeSelector affinity = binding.volume->node_affinity.value_or(NodeSelector());
    return {tr("volume {} of claim {} needs {}", binding.volume->name, binding.claim->name, affinity.text()),
            say_mismatch(affinity, node),
            {binding.volume->title()},
            "spec.volumes"};
  }

  std::vector<ClaimPlan> bound_;
  WaitingClaims waiting_;
};

/// Keeps a pod within reach of the volumes that it has, or could get.
class VolumeBinding final : public Plugin {
 public:
  explicit VolumeBinding(const Setting& args)
      : curve_(storage_curve(args.only({"bindTimeoutSeconds", "shape"})["shape"])) {}

 private:
  std::unique_ptr<Filter> filter(const CycleState& cycle) const override {
    if (cycle.pod.claims.empty()) return nullptr;
    auto filter = std::make_unique<BindingFilter>(cycle);
    filter->refusal = unusable_claim(cycle);
    return filter;
  }

  void score(const CycleState& cycle, Scoreboard& board) const override {
    if (cycle.pod.claims.empty() || !cycle.features.has(Feature::StorageCapacityScoring)) return;
    const WaitingClaims waiting(cycle.pod, cycle.objects);
    if (waiting.empty()) return;
    Scores scores = board.blank();
    scores.nodes().for_each(
        [&](NodeId node) { scores[node] = storage_score(waiting, cycle.nodes[node].labels, curve_); });
    board.give(scores);
  }

  /// A claim that waited for this pod takes a volume that is there, or tells its provisioner the node.
  std::vector<Reservation> reserve(const CycleState& cycle, const Node& node) const override {
    if (cycle.pod.claims.empty()) return {};
    return map_to(WaitingClaims(cycle.pod, cycle.objects).plan_for(node.labels), [&](const ClaimPlan& plan) {
      if (plan.volume) return Reservation{plan.volume, bound_to(*plan.volume, *plan.claim)};
      Value json = plan.claim->json;
      json.edit("metadata").edit("annotations").set(selected_node_annotation, node.name);
      return Reservation{plan.claim, std::move(json)};
    });
  }

  ScoreCurve curve_;
};

}  // namespace

PluginInfo volume_binding() {
  return {.name = "VolumeBinding",
          .points = point::filters | point::scores | point::reserve,
          .make = make_from_args<VolumeBinding>};
}

}  // namespace berth
