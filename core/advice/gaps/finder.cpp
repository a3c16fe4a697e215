#include "advice/gaps/finder.hpp"

#include "base/lists.hpp"
#include "base/wording.hpp"

namespace berth::gaps {
namespace {

struct RuleAtTouch {
  Touch touch;
  Rule* rule;
};

constexpr auto rules = std::to_array<RuleAtTouch>({
    {Touch::Made, creation_fails},
    {Touch::Made, webhook_may_be_down},
    {Touch::Made, webhook_has_not_seen_it},
    {Touch::Made, pod_autoscaler_resizes},

    {Touch::Placed, cluster_calls_it_unschedulable},
    {Touch::Placed, extender_has_a_say},
    {Touch::Placed, holder_is_unknown},
    {Touch::Placed, selector_is_beyond_berth},
    {Touch::Placed, device_may_be_withheld},
    {Touch::Placed, admin_access_may_be_refused},
    {Touch::Placed, node_may_be_past_the_maximum},
    {Touch::Placed, platform_differs},
    {Touch::Placed, capacity_may_lack},
    {Touch::Placed, driver_is_absent},

    {Touch::TurnedDown, another_scheduler_decides},
    {Touch::TurnedDown, volume_is_missing},
    {Touch::TurnedDown, devices_are_missing},
    {Touch::TurnedDown, selector_is_beyond_berth},

    {Touch::Ready, attachment_fails},

    {Touch::LeftPending, gate_may_open},
    {Touch::LeftPending, node_autoscaler_may_help},
    {Touch::LeftUnready, gate_may_open},

    {Touch::Blocked, finalizer_may_go},
    {Touch::Blocked, operator_holds_budget},

    {Touch::Removed, controller_is_unknown},
    {Touch::Removed, cluster_calls_it_unschedulable},
    {Touch::Removed, webhook_guards_eviction},
    {Touch::Removed, job_policy_is_in_doubt},
    {Touch::Removed, owner_may_lack_scale},
    {Touch::Removed, volume_is_missing},
});

/// With these missing, Berth cannot even tell what an answer touches.
bool always_counts(const Gap& gap) {
  return gap.reason == Gap::Reason::UnreadInput || gap.reason == Gap::Reason::Version || gap.kind == "Pod" ||
         gap.kind == "Node";
}

}  // namespace

Finder::Finder(std::shared_ptr<Background> background, std::vector<Gap::Reason> accepted)
    : background_(std::move(background)), accepted_(std::move(accepted)) {
  for (const Gap& gap : background_->input_gaps) {
    if (always_counts(gap)) count(gap);
  }
}

void Finder::touch(Touch touch, const Pod& pod, const Store& store, const std::string& node) {
  const ObjectSet& objects = store.objects();
  const std::string subject = subject_of(pod, objects);
  const Scene scene{store, *background_, touch,
                    pod,   subject,      objects.find<Node>("", node.empty() ? pod.node_name : node)};
  if (touch == Touch::Placed && !scene.node) return;
  for (std::size_t at = 0; at < rules.size(); ++at) {
    if (rules[at].touch != touch || (!found_.empty() && found_.contains({subject, at}))) continue;
    std::optional<Gap> gap = rules[at].rule(scene);
    if (!gap) continue;
    found_.emplace(subject, at);
    gap->objects.insert(subject);
    count(std::move(*gap));
  }
  for (const Gap* gap : input_gaps_in(scene)) count_for(subject, *gap);
}

void Finder::change(const Object& object, const Store& store) {
  const std::string title = object.title();
  for (const Gap* gap : background_->gaps_on(title)) count_for(title, *gap);
  const ObjectSet& objects = store.objects();
  if (std::optional<Gap> gap = webhook_guards_change(object, objects)) count(std::move(*gap));
  if (!is_workload(object.kind)) return;

  for (const Gap& gap : background_->input_gaps) {
    if (gap.kind == info(object.kind).name || gap.kind == "HorizontalPodAutoscaler") count_for(title, gap);
  }
  if (!object.owner || object.owner->kind || object.is_inferred()) return;
  count({Gap::Reason::Operator,
         Gap::Could::Either,
         tr("{} belongs to {}, whose operator may undo the change.", title, object.owner_title()),
         tr("Make the change in the operator's own resource."),
         {title}});
}

void Finder::cover_all_workloads() {
  for (const Gap& gap : background_->input_gaps) {
    if (gap.reason == Gap::Reason::UnknownWorkload) count(gap);
  }
}

void Finder::count(Gap gap) { (contains(accepted_, gap.reason) ? waived_ : counted_).add(std::move(gap)); }

/// A gap of the input may bear on thousands of objects. The answer names those that it touched.
void Finder::count_for(const std::string& subject, const Gap& gap) {
  count({gap.reason, gap.could, gap.missing, gap.settle, {subject}, gap.kind});
}

Gaps Finder::uncounted() const {
  Gaps others = waived_;
  for (const Gap& gap : background_->input_gaps) {
    if (!counted_.has(gap)) others.add(gap);
  }
  return others;
}

bool Finder::could_harm() const { return ranges::any_of(counted_, &Gap::could_harm); }

bool Finder::could_help(const std::string& title) const {
  return ranges::any_of(counted_,
                        [&](const Gap& gap) { return gap.could_help() && gap.objects.contains(title); });
}

}  // namespace berth::gaps
