#include "advice/node_groups/node_review.hpp"

#include <fmt/core.h>

#include <cmath>

#include "advice/fixes/commands.hpp"
#include "advice/stories.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/node_groups/karpenter.hpp"
#include "controllers/plans/budget_status.hpp"

namespace berth {
namespace {

using Reason = Blocker::Reason;

/// Changes a copy of a candidate so that one blocker may go. Each mend returns what a person has to do.
class Mender {
 public:
  Mender(ScaleDownCandidate candidate, const Blocker& blocker, const Sketch& sketch)
      : candidate_(std::move(candidate)), blocker_(blocker), sketch_(sketch) {}

  /// "" unless the blocker has gone.
  std::string proven_mend() && {
    std::string mend = make_mend();
    const auto is_the_same = [&](const Blocker& each) {
      const bool has_its_culprit =
          !each.culprit || !blocker_.culprit || Key(*each.culprit) == Key(*blocker_.culprit);
      return each.reason == blocker_.reason && has_its_culprit;
    };
    if (ranges::any_of(candidate_.blockers(), is_the_same)) mend.clear();
    return mend;
  }

 private:
  std::string make_mend() {
    switch (blocker_.reason) {
      case Reason::ScaleDownDisabled:
        candidate_.settings.scales_down = true;
        return tr("give the autoscaler --scale-down-enabled=true");
      case Reason::NotUnderutilized: return raise_threshold();
      case Reason::NodeGroupMinSizeReached:
        candidate_.min_size = candidate_.group_size - 1;
        return tr("lower the group's minimum to {}", candidate_.min_size);
      case Reason::ScaleDownDisabledAnnotation: return annotate(scale_down_disabled_annotation, "false");
      case Reason::DoNotDisrupt: return annotate(do_not_disrupt_annotation, "false");
      case Reason::NotEnoughPdb: return loosen_budget();
      case Reason::NodePoolDisruption: return let_pool_consolidate();
      case Reason::NotAutoscaled:
      case Reason::NoPlaceToMovePods: return "";
      default: return annotate(safe_to_evict_annotation, "true");
    }
  }

  std::string raise_threshold() {
    candidate_.settings.utilization_threshold =
        std::min(1.0, (std::floor(candidate_.utilization() * 100) + 1) / 100);
    return tr("give the autoscaler --scale-down-utilization-threshold={:.2f}",
              candidate_.settings.utilization_threshold);
  }

  std::string annotate(std::string_view key, std::string_view value) {
    const Object& culprit = *blocker_.culprit;
    Value json = culprit.json;
    json.edit("metadata").edit("annotations").set(key, value);
    const ObjectPtr annotated = make_object(culprit.kind, std::move(json), &culprit);
    if (culprit.kind == Kind::Node) candidate_.node = as<Node>(annotated);
    for (ScaleDownCandidate::CoveredPod& covered : candidate_.pods) {
      if (covered.pod == blocker_.culprit) covered.pod = as<Pod>(annotated);
    }
    return kubectl_command("annotate", culprit, {fmt::format("{}={}", key, value), "--overwrite"});
  }

  std::string loosen_budget() {
    const Budget& budget = *as<Budget>(blocker_.culprit);
    auto pods = sketch_.objects().list<Pod>(budget.ns);
    std::erase_if(pods, [&](const Ptr<Pod>& pod) { return !budget.selector.matches(pod->labels); });
    Value json = budget.json;
    json.edit("spec").erase("maxUnavailable");
    json.edit("spec").set("minAvailable", std::max<std::int64_t>(budget.current_healthy - 1, 0));
    std::string command = patch_command(budget, json);
    json.set("status", budget_status(Budget(json), pods, sketch_.objects(), sketch_.now()));
    const auto loosened = std::make_shared<const Budget>(std::move(json));
    for (ScaleDownCandidate::CoveredPod& covered : candidate_.pods)
      std::replace(covered.budgets.begin(), covered.budgets.end(), as<Budget>(blocker_.culprit), loosened);
    return command;
  }

  std::string let_pool_consolidate() {
    const Object& pool = *blocker_.culprit;
    Value json = pool.json;
    Value& policy = json.edit("spec").edit("disruption");
    if (policy["consolidateAfter"].text() == "Never") policy.set("consolidateAfter", "1m");
    if (policy.has("consolidationPolicy")) policy.set("consolidationPolicy", "WhenEmptyOrUnderutilized");
    if (is_pool_frozen(pool, candidate_.group_size, "Empty") ||
        is_pool_frozen(pool, candidate_.group_size, "Underutilized"))
      policy.set("budgets", Value::array({Value{{"nodes", "1"}}}));
    candidate_.group_source = make_object(pool.kind, json);
    return patch_command(pool, json);
  }

  ScaleDownCandidate candidate_;
  const Blocker& blocker_;
  const Sketch& sketch_;
};

std::string say_nearest_miss(const Assessment& assessment) {
  const std::optional<NodeFailure> miss = nearest_miss(assessment);
  if (!miss) return assessment.decision.message;
  const std::string why = say(miss->failure.evidence);
  return miss->node ? tr("on {}, {}", miss->node->name, why) : why;
}

/// The node is out of the sketch, and `stuck` have found no other.
std::string room_for(Sketch& sketch, const NodeGroups& groups, const NodeGroup* own,
                     const std::vector<Ptr<Pod>>& stuck) {
  for (const NodeGroup& group : groups.all) {
    if (&group == own || group.blueprints.empty() || group.size() >= group.max_size) continue;
    const Blueprint& blueprint = *group.by_need().front();
    if (!admits(*blueprint.node, *stuck.front())) continue;
    bool helps = false;
    sketch.for_a_moment([&] {
      sketch.add(blueprint, group.name);
      helps = ranges::all_of(stuck, [&](const Ptr<Pod>& pod) { return sketch.place(*pod); });
    });
    if (helps) return tr("add a node to {} in its place", group.name);
  }
  // The others have just been placed without these.
  return tr("do without {}", join_some(map_to(stuck, &Pod::id), 3));
}

}  // namespace

NodeReview review_node(Sketch& sketch, const NodeGroups& groups, const Ptr<Node>& node) {
  const NodeGroup* group = groups.group_of(node->name);
  const ScaleDownCandidate candidate(node, group, groups.settings, sketch.store(), sketch.now());
  NodeReview review{node, group, candidate.utilization()};
  for (const Blocker& blocker : candidate.blockers())
    review.obstacles.push_back({blocker, Mender(candidate, blocker, sketch).proven_mend()});
  if (candidate.scaler == NodeGroup::Scaler::None) return review;
  // An assessment looks at every node, so only a node that would otherwise go gets one.
  const bool gets_detail = review.is_removable() || sketch.objects().count(Kind::Node) <= 100;
  sketch.for_a_moment([&] {
    const auto stuck = move_pods_off(sketch, *node);
    if (stuck.empty()) return;
    std::string text = tr("{} would fit on no other node", join_some(map_to(stuck, &Pod::id), 2));
    if (gets_detail) text += tr(": {}", say_nearest_miss(sketch.assess(*stuck.front())));
    review.obstacles.push_back(
        {{Reason::NoPlaceToMovePods, stuck.front(), text}, room_for(sketch, groups, group, stuck)});
  });
  return review;
}

}  // namespace berth
