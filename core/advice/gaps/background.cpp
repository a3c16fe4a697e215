#include "advice/gaps/background.hpp"

#include "advice/find_pod.hpp"
#include "base/lists.hpp"
#include "cluster/node_groups/settings.hpp"

namespace berth::gaps {

std::string subject_of(const Pod& pod, const ObjectSet& objects) {
  if (const auto workload = workload_of(pod, objects)) return workload->title();
  return pod.owner && !pod.is_mirror() ? pod.owner_title() : pod.title();
}

Background::Background(const Cluster& cluster)
    : input(cluster.input()),
      dumped_templates(cluster.dumped_templates()),
      input_gaps(cluster.gaps()),
      options(cluster.options()),
      features(cluster.features()) {
  for (const Gap& gap : input_gaps) {
    for (const std::string& title : gap.objects) gaps_by_title_.emplace(title, &gap);
  }
}

const std::vector<Ptr<Pod>>& Background::siblings(const Pod& pod, const std::string& subject) {
  const auto [entry, is_new] = pods_.try_emplace(pod.ns);
  PodsByTitle& by_title = entry->second;
  if (is_new) {
    for (const auto& each : input.list<Pod>(pod.ns)) {
      if (each->active()) by_title[subject_of(*each, input)].push_back(each);
    }
  }
  // Where the input leaves a ReplicaSet out, it does not link that one's pods to their Deployment.
  const auto found = by_title.find(subject);
  if (found != by_title.end()) return found->second;
  return by_title[pod.owner ? pod.owner_title() : ""];
}

Ptr<Pod> Background::running_sibling(const Pod& pod, const std::string& subject) {
  const auto rank = [&](const Pod& each) {
    const bool shares_controller = each.owner && pod.owner && each.owner->name == pod.owner->name;
    return std::pair(shares_controller, each.created.value_or(Time()).time_since_epoch().count());
  };
  Ptr<Pod> best;
  for (const auto& each : siblings(pod, subject)) {
    if (!each->node_name.empty() && (!best || rank(*best) < rank(*each))) best = each;
  }
  return best;
}

const std::string& Background::node_for(const Pod& pending) {
  const auto [entry, is_new] = nodes_.try_emplace(pending.id());
  if (!is_new) return entry->second;
  if (!scheduler_) scheduler_.emplace(input, options.scheduler, features, options.seed);
  entry->second = scheduler_->decide(input, pending).node;
  return entry->second;
}

const std::string& Background::lack_for(const DeviceSelector& selector, const ObjectSet& objects) {
  const auto [entry, is_new] = lacks_.try_emplace(selector.source());
  if (!is_new) return entry->second;
  for (const auto& slice : objects.list<ResourceSlice>()) {
    for (const Device& device : slice->devices) {
      auto [outcome, detail] = selector.test(device);
      if (outcome == DeviceSelector::Result::Outcome::IsBeyondBerth) return entry->second = std::move(detail);
    }
  }
  return entry->second;
}

bool Background::shows_a_node_autoscaler() {
  if (!shows_a_node_autoscaler_) {
    const AutoscalerSettings settings(input);
    shows_a_node_autoscaler_ = settings.is_shown || settings.karpenter;
  }
  return *shows_a_node_autoscaler_;
}

bool Background::has_binding_conditions() {
  const auto has_some = [](const auto& slice) {
    return ranges::any_of(slice->devices, &Device::has_binding_conditions);
  };
  if (!has_binding_conditions_)
    has_binding_conditions_ = ranges::any_of(input.list<ResourceSlice>(), has_some);
  return *has_binding_conditions_;
}

std::vector<const Gap*> Background::gaps_on(const std::string& title) const {
  std::vector<const Gap*> found;
  for (auto [each, last] = gaps_by_title_.equal_range(title); each != last; ++each)
    found.push_back(each->second);
  return found;
}

}  // namespace berth::gaps
