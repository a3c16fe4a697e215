#include "scheduler/filters.hpp"

#include <fmt/core.h>

#include <set>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace berth {

void Diagnosis::add(std::string_view reason, int nodes) {
  const auto known = ranges::find_if(counts_, [&](const auto& count) { return count.first == reason; });
  if (known != counts_.end()) {
    known->second += nodes;
  } else if (nodes > 0) {
    counts_.emplace_back(reason, nodes);
  }
}

void Diagnosis::add(const Status& status, const Node& node, int nodes) {
  for (auto each = status.causes.begin(); each != status.causes.end(); ++each) {
    const auto says_the_same = [&](const Cause& earlier) { return earlier.message == each->message; };
    if (std::none_of(status.causes.begin(), each, says_the_same)) add(each->message, nodes);
    const bool names_a_new_event = (each->retry_on & ~retry_on_) != 0;
    if (names_a_new_event) witnesses_.push_back(node.name);
    retry_on_ |= each->retry_on;
  }
}

void Diagnosis::add_retries_to(Decision& decision) const {
  const bool names_a_new_event = (retry_on_ & ~decision.retry_on) != 0;
  if (names_a_new_event) append(decision.witnesses, witnesses_);
  decision.retry_on |= retry_on_;
}

std::string Diagnosis::message(int nodes) const {
  auto parts =
      map_to(counts_, [](const auto& count) { return fmt::format("{} {}", count.second, count.first); });
  std::sort(parts.begin(), parts.end());  // As text, so "10 ..." comes before "2 ...".
  return fmt::format("0/{} nodes are available: {}.", nodes, join(parts, ", "));
}

Filters::Filters(const CycleState& cycle, const Profile& profile)
    : cycle_(cycle), candidates_(cycle.nodes.all()) {
  std::vector<Step> prepared;
  for (const Profile::Step& step : profile.pre_filters) {
    auto filter = step.plugin->filter(cycle);
    if (filter && filter->refusal) refusals_.emplace_back(*filter->refusal).plugin = step.name;
    if (filter && filter->keeps_out_of_queue) awaited_ = filter->refusal;
    if (filter && filter->candidates) {
      candidates_ &= *filter->candidates;
      not_a_candidate_ = fmt::format("node(s) didn't satisfy plugin(s) [{}]", step.name);
    }
    prepared.push_back({step.name, std::move(filter)});
  }
  for (const Profile::Step& step : profile.filters) {
    const auto ready = ranges::find_if(prepared, [&](const Step& each) { return each.name == step.name; });
    auto filter = ready == prepared.end() ? step.plugin->filter(cycle) : std::move(ready->filter);
    if (filter) steps_.push_back({step.name, std::move(filter)});
  }
}

NodeSet Filters::feasible_nodes() const {
  if (!refusals_.empty()) return {};
  NodeSet nodes = candidates_;
  for (const Step& step : steps_) step.filter->narrow(nodes);
  Status status;
  for (const auto& [node, waiting] : cycle_.cache.nominated_pods()) {
    if (nodes.has(node) && !passes(node, status)) nodes.remove(node);
  }
  return nodes;
}

NodeSet Filters::count_reasons(Diagnosis& diagnosis) const {
  NodeSet preemptible;
  Status status;
  const auto count = [&](NodeId node) {
    diagnosis.add(status, cycle_.nodes[node]);
    if (status.eviction_may_help()) preemptible.add(node);
    status.causes.clear();
  };
  NodeSet left = candidates_;
  for (const auto& [node, waiting] : cycle_.cache.nominated_pods()) left.remove(node);
  (cycle_.nodes.all() - left).for_each([&](NodeId node) {
    passes(node, status);
    count(node);
  });
  // Each of the others is shown only to the first filter that turns it away.
  for (const Step& step : steps_) {
    const NodeSet before = left;
    step.filter->narrow(left);
    NodeSet rejected = before - left;
    if (rejected.empty()) continue;
    for (const NodeSet& alike : step.filter->alike_among(rejected)) {
      if (alike.empty()) continue;
      step.passes(alike.front(), status);
      diagnosis.add(status, cycle_.nodes[alike.front()], alike.size());
      if (status.eviction_may_help()) preemptible |= alike;
      status.causes.clear();
      rejected -= alike;
    }
    rejected.for_each([&](NodeId node) {
      step.passes(node, status);
      count(node);
    });
  }
  return preemptible;
}

NodeSet Filters::passing_before(std::string_view plugin) const {
  NodeSet nodes = candidates_;
  for (auto step = steps_.begin(); step != steps_.end() && step->name != plugin; ++step)
    step->filter->narrow(nodes);
  return nodes;
}

/// A node has to pass both with its nominated pods and without: they may never come, so they can
/// take up room but cannot meet an affinity.
bool Filters::passes(NodeId node, Status& status) const {
  status.causes.clear();
  if (!candidates_.has(node)) status.causes.push_back({not_a_candidate_, Code::UnschedulableAndUnresolvable});
  if (status.is_success()) with_nominated_pods(node, [&] { passes_as_it_is(node, status); });
  return status.is_success() && passes_as_it_is(node, status);
}

bool Filters::rejects_whatever_leaves(NodeId node, Status& status) const {
  if (cycle_.cache.nominated_pods().contains(node)) return false;
  const auto first = ranges::find_if(steps_, [&](const Step& step) { return !step.passes(node, status); });
  return first != steps_.end() && first->filter->heeds_on(node) == Heeds::Nothing;
}

bool Filters::heed_only_requests_on(NodeId node) const {
  return ranges::none_of(steps_,
                         [&](const Step& step) { return step.filter->heeds_on(node) == Heeds::Pods; });
}

bool Filters::passes_as_it_is(NodeId node, Status& status) const {
  return ranges::all_of(steps_, [&](const Step& step) { return step.passes(node, status); });
}

bool Filters::Step::passes(NodeId node, Status& status) const {
  filter->check(node, status);
  if (status.causes.size() > 1 && !filter->reports_every_reason()) status.causes.resize(1);
  return status.is_success();
}

std::vector<Failure> Filters::failures(NodeId node) const {
  std::vector<Failure> failures;
  std::set<std::string> demands;
  const auto collect = [&] {
    for (const Step& step : steps_) {
      Status status(true);
      step.filter->check(node, status);
      for (std::size_t at = 0; at < status.causes.size(); ++at) {
        const Cause& cause = status.causes[at];
        Evidence& evidence = status.evidence[at];
        if (!demands.insert(evidence.wanted).second) continue;
        failures.push_back({step.name, std::string(cause.message), std::move(evidence), cause.propose_edits,
                            cause.retry_on});
      }
    }
  };
  with_nominated_pods(node, collect);
  collect();
  return failures;
}

std::optional<NodeFailure> Filters::last_rejection() const {
  if (!refusals_.empty()) return NodeFailure{nullptr, refusals_.front()};
  NodeSet left = candidates_;
  auto steps = map_to(steps_, [](const Step& step) { return &step; });
  // A taint on a node that the pod would not have anyway is no cause.
  sort_by(steps, [](const Step* step) { return step->name != "NodeAffinity"; });
  for (const Step* step : steps) {
    const NodeSet before = left;
    step->filter->narrow(left);
    if (left.empty() && !before.empty()) return nearest_miss(*step, before);
  }
  // Only nominated pods can be in the way now.
  for (const auto& [node, waiting] : cycle_.cache.nominated_pods()) {
    const auto found = left.has(node) ? failures(node) : std::vector<Failure>();
    if (!found.empty() && feasible_nodes().empty())
      return NodeFailure{cycle_.nodes.shared(node), found.front()};
  }
  return std::nullopt;
}

NodeFailure Filters::nearest_miss(const Step& step, const NodeSet& nodes) const {
  NodeFailure nearest;
  step.filter->nearest_among(nodes).for_each([&](NodeId node) {
    // Only a lack of room comes in degrees that are worth a look at every node.
    if (nearest.node && nearest.failure.evidence.resource.empty()) return;
    Status status(true);
    step.filter->check(node, status);
    if (status.is_success()) return;
    Evidence& evidence = status.evidence.front();
    if (nearest.node && evidence.distance >= nearest.failure.evidence.distance) return;
    nearest = {cycle_.nodes.shared(node),
               {step.name, std::string(status.causes.front().message), std::move(evidence)}};
  });
  return nearest;
}

void Filters::with_nominated_pods(NodeId node, const std::function<void()>& look) const {
  Cache& cache = cycle_.cache;
  const auto waiting = cache.nominated_pods().find(node);
  if (waiting == cache.nominated_pods().end()) return;
  std::vector<PodInfo> entitled = waiting->second;
  std::erase_if(entitled, [&](const PodInfo& nominated) {
    return nominated.pod->spec->priority < cycle_.spec.priority || nominated.pod->id() == cycle_.pod.id();
  });
  if (entitled.empty()) return;
  for (const PodInfo& nominated : entitled) cache.add_pod(nominated, node);
  look();
  for (const PodInfo& nominated : entitled) cache.remove_pod(*nominated.pod, node);
}

}  // namespace berth
