#include <cmath>
#include <limits>

#include "api/lists.hpp"
#include "scheduler/rules/spread.hpp"

namespace berth {
namespace {

int domains_among(const Topology& topology, std::span<const NodeId> nodes) {
  std::vector<std::uint8_t> seen(topology.domains());
  const int* domain_of = topology.domain_of.data();
  std::uint8_t* marks = seen.data();
  for (const NodeId node : nodes) marks[domain_of[node]] = 1;
  return static_cast<int>(std::count(seen.begin(), seen.end(), 1));
}

/// Adds what one constraint holds against each node: the peers in its domain, which weigh more the
/// more domains there are to choose from. A larger `maxSkew` waters the differences down.
void add_crowding(const Cycle& cycle, const SpreadConstraint& constraint, const NodeSet& counted,
                  std::span<const NodeId> nodes, std::span<double> crowding) {
  const bool by_host = constraint.topology_key == hostname_label;
  const NodeSet scope = by_host ? counted : nodes_in_scope(cycle, constraint, counted);
  const DomainCounts peers = count_peers(cycle, constraint, scope);
  const Topology& topology = peers.topology;
  const double weight =
      std::log((by_host ? static_cast<int>(nodes.size()) : domains_among(topology, nodes)) + 2);
  const double base = constraint.max_skew - 1;
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    const int domain = topology.domain_of[nodes[at]];
    if (domain != Topology::unlabelled) crowding[at] += peers.totals[domain] * weight + base;
  }
}

/// The least crowded node scores 100.
void score_among(const Cycle& cycle, std::span<const SpreadConstraint> constraints, const NodeSet& counted,
                 std::span<const NodeId> nodes, std::span<int> scores) {
  std::vector<double> crowding(nodes.size());
  for (const SpreadConstraint& constraint : constraints)
    add_crowding(cycle, constraint, counted, nodes, crowding);

  constexpr double most = std::numeric_limits<int>::max() - 1;
  int lowest = std::numeric_limits<int>::max();
  int highest = 0;
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative, and this vectorises.
    scores[at] = static_cast<int>(std::min(crowding[at], most) + 0.5);
    lowest = std::min(lowest, scores[at]);
    highest = std::max(highest, scores[at]);
  }
  const double range = std::max(highest, 1);
  for (int& score : scores) score = static_cast<int>(top_score * (range + lowest - score) / range);
}

}  // namespace

void score_spread(const Cycle& cycle, std::span<const SpreadConstraint> constraints, bool needs_every_key,
                  std::span<const NodeId> nodes, std::span<int> scores) {
  const NodeSet counted = needs_every_key ? nodes_with_keys(cycle, constraints) : cycle.nodes.all();
  if ((cycle.nodes.all() - counted).empty()) return score_among(cycle, constraints, counted, nodes, scores);

  std::vector<NodeId> labelled(nodes.begin(), nodes.end());
  std::erase_if(labelled, [&](NodeId node) { return !counted.has(node); });
  std::vector<int> their_scores(labelled.size());
  score_among(cycle, constraints, counted, labelled, their_scores);
  auto next = their_scores.begin();
  for (std::size_t at = 0; at < nodes.size(); ++at) scores[at] = counted.has(nodes[at]) ? *next++ : 0;
}

}  // namespace berth
