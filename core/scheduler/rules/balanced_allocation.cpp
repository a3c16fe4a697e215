#include <cmath>

#include "api/lists.hpp"
#include "scheduler/rules/resource_scoring.hpp"
#include "scheduler/rules/table.hpp"

namespace berth {
namespace {

double fraction_used(const ScoredResource& resource, std::size_t node) {
  const Ledger::Column& column = resource.column;
  return std::min((column.requested[node] + resource.wanted) / std::max(column.allocatable[node], 1.0), 1.0);
}

double standard_deviation(const std::vector<double>& fractions) {
  if (fractions.size() < 2) return 0;
  if (fractions.size() == 2) return std::abs((fractions[0] - fractions[1]) / 2);
  const auto count = static_cast<double>(fractions.size());
  double total = 0;
  for (const double fraction : fractions) total += fraction;
  double squares = 0;
  for (const double fraction : fractions) squares += (fraction - total / count) * (fraction - total / count);
  return std::sqrt(squares / count);
}

int score_for(double deviation) { return static_cast<int>((1 - deviation) * top_score); }

/// Favours the node whose resources would be used most evenly.
class BalancedAllocation final : public Rule {
 public:
  explicit BalancedAllocation(std::vector<WeightedResource> resources) : resources_(std::move(resources)) {}

 private:
  bool score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int> scores) const override {
    const auto resources = scored_resources(cycle, resources_, cycle.spec.requests);
    // A pod that requests nothing changes no balance, and such pods would all pile on one node.
    if (ranges::all_of(resources, [](const ScoredResource& each) { return each.wanted == 0; })) return false;

    if (resources.size() == 2) {
      score_in_bulk(nodes, scores, [first = resources[0], second = resources[1]](std::size_t node) {
        const double has_both =
            std::min(first.column.allocatable[node] * second.column.allocatable[node], 1.0);
        return score_for(has_both * std::abs((fraction_used(first, node) - fraction_used(second, node)) / 2));
      });
      return true;
    }
    std::vector<double> fractions;
    for (std::size_t at = 0; at < nodes.size(); ++at) {
      fractions.clear();
      for (const ScoredResource& resource : resources) {
        if (resource.column.allocatable[nodes[at]] > 0)
          fractions.push_back(fraction_used(resource, nodes[at]));
      }
      scores[at] = score_for(standard_deviation(fractions));
    }
    return true;
  }

  std::vector<WeightedResource> resources_;
};

}  // namespace

Ptr<Rule> balanced_allocation(const Setting& args) {
  return std::make_shared<BalancedAllocation>(read_resources(args.only({"resources"})["resources"]));
}

}  // namespace berth
