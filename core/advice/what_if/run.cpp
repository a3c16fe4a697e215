#include "advice/what_if/run.hpp"

#include "advice/find_pod.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/machines/kubelets.hpp"

namespace berth::forecast {
namespace {

constexpr Duration longest_preparation = 1h;
constexpr Duration horizon = 24h;

bool rests_until(const Cluster& cluster, Time time) {
  return cluster.next_timer().value_or(Time::max()) > time;
}

/// Each driver of local disks has a key of its own for the node, such as `topology.topolvm.io/node`. A zone
/// or a pool is no machine, even where it has only one.
bool is_about_a_machine(const Requirement& requirement) {
  constexpr std::array of_several{"zone", "region", "pool", "group", "instance-type", "node-role", "class"};
  const std::string key = lower_case(requirement.key);
  const auto mentions = [&](std::string_view word) { return key.find(word) != std::string::npos; };
  return ranges::none_of(of_several, mentions) && (key.ends_with("hostname") || mentions("node"));
}

/// The one node that can mount the volume, if a label of that node alone says so.
Ptr<Node> only_node_for(const Volume& volume, const std::vector<Ptr<Node>>& nodes) {
  const auto pins = [&](const NodeTerm& term) { return ranges::any_of(term.labels, is_about_a_machine); };
  if (!volume.node_affinity || !(volume.is_on_a_host() || ranges::all_of(volume.node_affinity->terms, pins)))
    return nullptr;
  Ptr<Node> only;
  for (const auto& node : nodes) {
    if (!volume.reaches(node->labels)) continue;
    if (std::exchange(only, node)) return nullptr;
  }
  return only;
}

}  // namespace

Gap unfinished_gap() {
  return {Gap::Reason::Unfinished, Gap::Could::Either,
          tr("The cluster was still busy when the run had done all the work that it may."),
          tr("Look at the end of the timeline for what keeps happening, and leave that out of the files.")};
}

Run::Run(const Cluster& start, std::optional<gaps::Finder> finder, std::int64_t most_moments)
    : cluster(start), began(start.now()), log(most_moments), availability(start) {
  if (finder) touches.emplace(std::move(*finder), cluster);
  cluster.witness = [this](const Change& change) {
    log.observe(change, cluster);
    availability.observe(change, cluster);
    if (touches) touches->observe(change);
    if (rest_) rest_->observe(change, cluster);
  };
}

void Run::aim_at(const Object& target) {
  targets.emplace_back(target);
  if (touches) touches->finder.change(target, cluster.store());
}

void Run::lose_machine(const std::string& node) {
  availability.lose_machine(node, cluster);
  cluster.kubelets().stop(cluster.world(), node);
}

void Run::within_allowance(const std::function<void()>& work) {
  try {
    if (!is_unfinished) work();
  } catch (const WorkLimitError&) {
    is_unfinished = true;
  }
}

void Run::come_to_rest() {
  rest_.emplace(cluster.now() + horizon);
  within_allowance([&] { cluster.run_until([&] { return rest_->is_at_rest(cluster); }); });
}

Baseline::Baseline(Cluster cluster, std::vector<Gap::Reason> accepted)
    : start(std::move(cluster)),
      background_(std::make_shared<gaps::Background>(start)),
      accepted_(std::move(accepted)) {
  start.stop_the_calendar();
  start.world().is_forecast = true;
  start.world().narrowest_tie.reset();
  start.witness = [this](const Change& change) { preparation.observe(change, start); };
  const Time limit = start.now() + longest_preparation;
  try {
    start.react();
    if (has_pods_starting())
      start.run_until([&] { return !has_pods_starting() || rests_until(start, limit); });
  } catch (const WorkLimitError&) {
    is_unfinished_ = true;
  }
  start.witness = nullptr;
  if (start.next_timer() && !is_unfinished_)
    control_.emplace(start, std::nullopt, RunLog::every_moment).come_to_rest();
}

gaps::Finder Baseline::new_finder() const {
  gaps::Finder finder(background_, accepted_);
  finder.cover_all_workloads();
  if (is_unfinished_) finder.count(unfinished_gap());
  return finder;
}

std::vector<Ptr<Volume>> Baseline::local_volumes_on(const std::string& node) const {
  if (!local_volumes_) {
    local_volumes_.emplace();
    const ObjectSet& objects = left_alone().objects();
    const auto nodes = objects.list<Node>();
    for (const auto& claim : objects.list<Claim>()) {
      // An ephemeral volume goes with its pod in any case.
      const bool is_ephemeral = claim->owner && claim->owner->kind == Kind::Pod;
      const auto volume = is_ephemeral ? nullptr : objects.find<Volume>("", claim->volume_name);
      if (const auto only = volume ? only_node_for(*volume, nodes) : nullptr)
        local_volumes_->emplace(only->name, volume);
    }
  }
  std::vector<Ptr<Volume>> volumes;
  for (auto [each, last] = local_volumes_->equal_range(node); each != last; ++each)
    volumes.push_back(each->second);
  return volumes;
}

bool Baseline::has_pods_starting() const {
  const auto is_starting = [&](const Ptr<Pod>& placed) {
    const auto pod = start.world().find<Pod>(*placed);
    if (!pod || !pod->active()) return false;
    // A StatefulSet makes its pods one after another, and may pause between them.
    const auto set = workload_of(*pod, start.objects());
    // A Job has pods starting for as long as it has work.
    if (set && set->kind == Kind::Job && set->json["status"]["succeeded"].integer() > 0) return false;
    return !pod->ready || (set && set->kind == Kind::StatefulSet &&
                           set->json["status"]["availableReplicas"].integer() <
                               set->json["status"]["readyReplicas"].integer());
  };
  // The pod that preempted it starts once it has gone.
  const auto is_making_room = [&](const Ptr<Pod>& departed) {
    const auto pod = start.world().find<Pod>(*departed);
    return pod && pod->condition("DisruptionTarget").reason() == "PreemptionByScheduler";
  };
  return ranges::any_of(preparation.placed, is_starting) ||
         ranges::any_of(preparation.departed, is_making_room);
}

bool Baseline::falls_as_low(const ReadyCount& ready_count) const {
  if (!control_) return false;
  const auto& ready_counts = control_->availability.ready_counts;
  const auto own = ready_counts.find(*ready_count.subject);
  return own != ready_counts.end() && own->second.lowest <= ready_count.lowest &&
         own->second.now <= ready_count.now && own->second.time_below >= ready_count.time_below;
}

std::span<const Moment> Baseline::under_way() const {
  return control_ ? std::span(control_->log.moments) : std::span<const Moment>();
}

}  // namespace berth::forecast
