#pragma once

#include "advice/node_groups/plan_bound.hpp"

namespace berth::planning {

/// Finds the cheapest sizes at which no more pods are stranded than with nodes to spare.
class Search {
 public:
  explicit Search(Trials& trials);

  /// Tries the sizes, and shows `witness` the first pod that more nodes would have helped. Returns whether
  /// there is none.
  bool holds(const Sizes& candidate, const Family& family, const Trials::Witness& witness = {});
  double cost_of(const Sizes& candidate, const Family& family) const;

  Sizes sizes;
  bool has_prices;
  /// By group: its hourly price, or 1 unless every group has one.
  std::vector<double> prices;
  /// The sum of the families' lower bounds.
  std::int64_t fewest_nodes = 0;
  /// Whether every cheaper plan has been ruled out.
  bool is_complete = true;

 private:
  /// Doubles the family until that helps no more, and excuses the pods that are then stranded.
  Cluster make_ample(const Family& family);
  bool fits_a_new_node(const Stranded& stranded, Sketch& sketch, const Family& family) const;
  void shrink(const Family& family, const LowerBound& bound);
  /// The least step from 0 to `last` at whose sizes the plan holds, as it does at `last`.
  void bisect(std::int64_t last, const std::function<Sizes(std::int64_t step)>& sizes_at,
              const Family& family, const LowerBound& bound);
  void try_all_cheaper(const Family& family, const LowerBound& bound);
  /// Each family was sized alone, but a spread or an affinity may tie them together after all. No group grows
  /// past `ample`.
  void grow_until_all_hold(const Sizes& ample);

  Trials& trials_;
  /// By group: the bounds within which `sizes` stays.
  Sizes least_;
  Sizes most_;
  /// How many pods may be stranded, by the `loss` and the `subject` of a Stranded.
  std::map<std::pair<std::string, std::string>, std::int64_t> excused_;
};

}  // namespace berth::planning
