#include "scheduler/filtering.hpp"

#include <fmt/core.h>

#include "api/lists.hpp"
#include "api/text.hpp"

namespace berth {

void Tally::add(std::string_view reason, int nodes) {
  const auto known = ranges::find_if(counts_, [&](const auto& count) { return count.first == reason; });
  if (known != counts_.end()) {
    known->second += nodes;
  } else if (nodes > 0) {
    counts_.emplace_back(reason, nodes);
  }
}

void Tally::add(const Objections& objections) {
  for (auto each = objections.list.begin(); each != objections.list.end(); ++each) {
    const auto repeats = [&](const Objections::Objection& earlier) { return earlier.reason == each->reason; };
    if (std::none_of(objections.list.begin(), each, repeats)) add(each->reason);
  }
}

std::string Tally::message(int nodes) const {
  auto parts =
      map_to(counts_, [](const auto& count) { return fmt::format("{} {}", count.second, count.first); });
  std::sort(parts.begin(), parts.end());  // As text, so "10 ..." comes before "2 ...".
  return fmt::format("0/{} nodes are available: {}.", nodes, join(parts, ", "));
}

Filtering::Filtering(const Cycle& cycle, const Profile& profile)
    : cycle_(cycle), candidates_(cycle.nodes.all()) {
  std::vector<Step> prepared;
  for (const Profile::Step& step : profile.pre_filters) {
    auto filter = step.rule->filter(cycle);
    if (filter && filter->refusal) refusals_.emplace_back(*filter->refusal).rule = step.name;
    if (filter && filter->candidates) {
      candidates_ &= *filter->candidates;
      not_a_candidate_ = fmt::format("node(s) didn't satisfy plugin(s) [{}]", step.name);
    }
    prepared.push_back({step.name, std::move(filter)});
  }
  for (const Profile::Step& step : profile.filters) {
    const auto ready = ranges::find_if(prepared, [&](const Step& each) { return each.name == step.name; });
    auto filter = ready == prepared.end() ? step.rule->filter(cycle) : std::move(ready->filter);
    if (filter) steps_.push_back({step.name, std::move(filter)});
  }
}

NodeSet Filtering::feasible_nodes() const {
  if (!refusals_.empty()) return {};
  NodeSet nodes = candidates_;
  for (const Step& step : steps_) step.filter->narrow(nodes);
  Objections objections;
  for (const auto& [node, waiting] : cycle_.placement.nominees()) {
    if (nodes.has(node) && !passes(node, objections)) nodes.remove(node);
  }
  return nodes;
}

NodeSet Filtering::count_reasons(Tally& tally) const {
  NodeSet preemptible;
  Objections objections;
  const auto count = [&](NodeId node) {
    tally.add(objections);
    if (objections.eviction_may_help()) preemptible.add(node);
    objections.list.clear();
  };
  NodeSet left = candidates_;
  for (const auto& [node, waiting] : cycle_.placement.nominees()) left.remove(node);
  (cycle_.nodes.all() - left).for_each([&](NodeId node) {
    passes(node, objections);
    count(node);
  });
  // Each of the others is shown only to the first filter that turns it away.
  for (const Step& step : steps_) {
    const NodeSet before = left;
    step.filter->narrow(left);
    (before - left).for_each([&](NodeId node) {
      step.passes(node, objections);
      count(node);
    });
  }
  return preemptible;
}

/// A node has to pass both with its nominated pods and without: they may never come, so they can
/// take up room but cannot meet an affinity.
bool Filtering::passes(NodeId node, Objections& objections) const {
  objections.list.clear();
  if (!candidates_.has(node)) objections.list.push_back({not_a_candidate_, Remedy::None});
  if (objections.list.empty()) with_nominees(node, [&] { passes_as_it_is(node, objections); });
  return objections.list.empty() && passes_as_it_is(node, objections);
}

bool Filtering::passes_as_it_is(NodeId node, Objections& objections) const {
  return ranges::all_of(steps_, [&](const Step& step) { return step.passes(node, objections); });
}

bool Filtering::Step::passes(NodeId node, Objections& objections) const {
  filter->check(node, objections);
  if (objections.list.size() > 1 && !filter->reports_every_reason()) objections.list.resize(1);
  return objections.list.empty();
}

std::vector<Failure> Filtering::failures(NodeId node) const {
  std::vector<Failure> failures;
  const auto collect = [&] {
    for (const Step& step : steps_) {
      Objections objections(true);
      step.filter->check(node, objections);
      for (std::size_t at = 0; at < objections.list.size(); ++at) {
        Evidence& evidence = objections.evidence[at];
        if (ranges::any_of(failures,
                           [&](const Failure& known) { return known.evidence.wanted == evidence.wanted; }))
          continue;
        failures.push_back({step.name, std::string(objections.list[at].reason), std::move(evidence)});
      }
    }
  };
  with_nominees(node, collect);
  collect();
  return failures;
}

void Filtering::with_nominees(NodeId node, const std::function<void()>& look) const {
  Placement& placement = cycle_.placement;
  const auto waiting = placement.nominees().find(node);
  if (waiting == placement.nominees().end()) return;
  std::vector<Resident> entitled = waiting->second;
  std::erase_if(entitled, [&](const Resident& nominee) {
    return nominee.pod->spec->priority < cycle_.spec.priority || nominee.pod->id() == cycle_.pod.id();
  });
  if (entitled.empty()) return;
  for (const Resident& nominee : entitled) placement.seat(nominee, node);
  look();
  for (const Resident& nominee : entitled) placement.unseat(*nominee.pod, node);
}

}  // namespace berth
