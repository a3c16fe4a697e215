#include "advice/node_groups/plan_search.hpp"

#include <numeric>
#include <tuple>

#include "base/lists.hpp"
#include "cluster/node_groups/karpenter.hpp"

namespace berth::planning {
namespace {

/// Every cheaper plan is tried if that comes to no more than placing so many pods.
constexpr std::int64_t most_placements = 150'000;
constexpr std::int64_t most_plans_listed = 200'000;
/// Prices are sums of decimals.
constexpr double rounding = 1e-9;

/// What is amiss at some sizes. The less of each the better, and they count in this order.
struct Shortage {
  bool operator<(const Shortage& other) const {
    return std::tie(minus_pods, stranded_as_it_is, stranded_by_a_loss) <
           std::tie(other.minus_pods, other.stranded_as_it_is, other.stranded_by_a_loss);
  }
  bool strands_none() const { return stranded_as_it_is == 0 && stranded_by_a_loss == 0; }

  /// The pods that have been made, negated. A StatefulSet makes its next only once the last has a node.
  std::int64_t minus_pods = 0;
  std::int64_t stranded_as_it_is = 0;
  std::int64_t stranded_by_a_loss = 0;
};

std::int64_t most_nodes_in(const NodeGroup& group) {
  if (group.blueprints.empty()) return 0;
  if (group.scaler != NodeGroup::Scaler::Karpenter) return group.max_size;
  const std::int64_t within_limits =
      room_within_limits(*group.source, {}, capacity_of(*group.blueprints.front().node));
  return std::max(within_limits, group.size());
}

}  // namespace

Search::Search(Trials& trials)
    : sizes(trials.present_sizes()),
      has_prices(ranges::all_of(trials.groups.all,
                                [](const NodeGroup& group) { return group.hourly_price.has_value(); })),
      trials_(trials),
      most_(map_to(trials.groups.all, most_nodes_in)) {
  for (std::size_t at = 0; at < sizes.size(); ++at) {
    const NodeGroup& group = trials.groups.all[at];
    prices.push_back(has_prices ? group.hourly_price.value_or(1) : 1);
    least_.push_back(std::min(group.min_size, most_[at]));
    sizes[at] = std::clamp(sizes[at], least_[at], most_[at]);
  }
  const Sizes as_today = sizes;
  Sizes found = sizes;
  Sizes ample = sizes;
  for (const Family& family : trials.families) {
    // The other families have no say, and at their present sizes cost the least to try.
    sizes = as_today;
    const Cluster roomy = make_ample(family);
    for (const std::size_t at : family) ample[at] = sizes[at];
    std::set<std::string> excused_subjects;
    for (const auto& [key, count] : excused_) excused_subjects.insert(key.second);
    const LowerBound bound(trials, family, roomy, excused_subjects, prices);
    shrink(family, bound);
    try_all_cheaper(family, bound);
    fewest_nodes += bound.nodes;
    for (const std::size_t at : family) found[at] = sizes[at];
  }
  sizes = found;
  grow_until_all_hold(ample);
}

void Search::grow_until_all_hold(const Sizes& ample) {
  for (bool has_grown = trials_.families.size() > 1; has_grown;) {
    has_grown = false;
    for (const Family& family : trials_.families) {
      const auto can_grow = [&](std::size_t at) { return sizes[at] < ample[at]; };
      if (ranges::none_of(family, can_grow) || holds(sizes, family)) continue;
      for (const std::size_t at : family) sizes[at] = std::min(sizes[at] + 1, std::max(sizes[at], ample[at]));
      has_grown = true;
      is_complete = false;
    }
  }
}

double Search::cost_of(const Sizes& candidate, const Family& family) const {
  double cost = 0;
  for (const std::size_t at : family) cost += prices[at] * static_cast<double>(candidate[at]);
  return cost;
}

bool Search::holds(const Sizes& candidate, const Family& family, const Trials::Witness& witness) {
  auto excuses = excused_;
  bool is_sound = true;
  Cluster cluster = trials_.resized(candidate);
  trials_.prove(cluster, family, [&](const Stranded& stranded, Sketch& sketch) {
    std::int64_t& excuses_left = excuses[{stranded.loss, stranded.subject}];
    --excuses_left;
    is_sound = excuses_left >= 0;
    if (!is_sound && witness) witness(stranded, sketch);
    return is_sound;
  });
  return is_sound;
}

Cluster Search::make_ample(const Family& family) {
  for (const std::size_t at : family) {
    const std::int64_t zones = std::ssize(trials_.groups.all[at].blueprints);
    sizes[at] = std::min(std::max(sizes[at], zones), most_[at]);
  }
  // Worse than any that a trial gives.
  Shortage last{.minus_pods = 1};
  while (true) {
    Cluster cluster = trials_.resized(sizes);
    auto excuses = excused_;
    Shortage shortage;
    bool is_node_wanted = false;
    trials_.prove(cluster, family, [&](const Stranded& stranded, Sketch& sketch) {
      const bool is_first_of_subject = ++excuses[{stranded.loss, stranded.subject}] == 1;
      if (is_first_of_subject && !is_node_wanted) is_node_wanted = fits_a_new_node(stranded, sketch, family);
      if (stranded.loss.empty()) {
        ++shortage.stranded_as_it_is;
      } else {
        ++shortage.stranded_by_a_loss;
      }
      return true;
    });
    shortage.minus_pods = -ranges::count_if(cluster.objects().list<Pod>(),
                                            [&](const Ptr<Pod>& pod) { return trials_.counts(*pod); });
    Sizes doubled = sizes;
    for (const std::size_t at : family) doubled[at] = std::min(2 * sizes[at], most_[at]);
    const bool can_double =
        doubled != sizes && std::accumulate(doubled.begin(), doubled.end(), std::int64_t{0}) <= limits::nodes;
    // Small pods spread over the new nodes, so a large one may need several doublings before it gains.
    const bool may_gain = shortage < last || is_node_wanted;
    if (shortage.strands_none() || !may_gain || !can_double) {
      // How many pods of a lopsided spread come back is chance, and no reason for a node.
      for (auto& [key, count] : excuses) {
        const std::string& loss = key.first;
        if (can_double && !loss.empty()) count = limits::pods;
      }
      excused_ = std::move(excuses);
      return cluster;
    }
    last = shortage;
    sizes = std::move(doubled);
  }
}

bool Search::fits_a_new_node(const Stranded& stranded, Sketch& sketch, const Family& family) const {
  bool fits = false;
  for (const std::size_t at : family) {
    const NodeGroup& group = trials_.groups.all[at];
    for (const Blueprint& blueprint : group.blueprints) {
      if (fits || sizes[at] == most_[at] || stranded.lost_zone == blueprint.zone()) continue;
      sketch.for_a_moment(
          [&] { fits = sketch.failures_on(*stranded.pod, sketch.add(blueprint, group.name)).empty(); });
    }
  }
  return fits;
}

/// First all groups in step, which keeps zonal ones even, and then each alone, the dearest cpu first.
void Search::shrink(const Family& family, const LowerBound& bound) {
  std::int64_t largest = 1;
  for (const std::size_t at : family) largest = std::max(largest, sizes[at]);
  const auto in_step = [&, ample = sizes](std::int64_t step) {
    Sizes scaled = ample;
    for (const std::size_t at : family)
      scaled[at] = std::max(least_[at], (ample[at] * step + largest - 1) / largest);
    return scaled;
  };
  bisect(largest, in_step, family, bound);
  if (family.size() == 1) return;

  Family order = family;
  sort_by(order, [&](std::size_t at) {
    const auto& blueprints = trials_.groups.all[at].blueprints;
    const std::int64_t cpu = blueprints.empty() ? 0 : blueprints.front().node->allocatable["cpu"].millis();
    return -prices[at] / static_cast<double>(cpu + 1);
  });
  for (const std::size_t at : order) {
    const auto alone = [&, others = sizes](std::int64_t step) {
      Sizes smaller = others;
      smaller[at] = least_[at] + step;
      return smaller;
    };
    bisect(sizes[at] - least_[at], alone, family, bound);
  }
}

void Search::bisect(std::int64_t last, const std::function<Sizes(std::int64_t)>& sizes_at,
                    const Family& family, const LowerBound& bound) {
  std::int64_t first = 0;
  while (first < last) {
    const std::int64_t middle = first + (last - first) / 2;
    const Sizes candidate = sizes_at(middle);
    const bool is_possible =
        cost_of(candidate, family) + rounding >= bound.cost && bound.has_room_in(candidate);
    if (is_possible && holds(candidate, family)) {
      last = middle;
    } else {
      first = middle + 1;
    }
  }
  sizes = sizes_at(last);
}

/// More nodes can strand more pods, and one group can stand in for another, so halving may miss the best.
void Search::try_all_cheaper(const Family& family, const LowerBound& bound) {
  const double best = cost_of(sizes, family) - rounding;
  if (best <= bound.cost) return;
  std::vector<Sizes> cheaper;
  Sizes candidate = sizes;
  for (const std::size_t at : family) candidate[at] = least_[at];
  // It counts like an odometer, each wheel as far as the cost allows.
  for (std::int64_t listed = 0;; ++listed) {
    if (listed == most_plans_listed) {
      is_complete = false;
      return;
    }
    if (cost_of(candidate, family) + rounding >= bound.cost && bound.has_room_in(candidate))
      cheaper.push_back(candidate);
    const auto turns = [&](std::size_t at) {
      ++candidate[at];
      if (candidate[at] <= most_[at] && cost_of(candidate, family) < best) return true;
      candidate[at] = least_[at];
      return false;
    };
    if (ranges::none_of(family, turns)) break;
  }
  const std::int64_t pods =
      trials_.start().objects().count(Kind::Pod) + trials_.start().objects().count(Kind::Node);
  if (std::ssize(cheaper) * (pods + 20) > most_placements) {
    is_complete = false;
    return;
  }
  sort_by(cheaper, [&](const Sizes& each) { return cost_of(each, family); });
  const auto found = ranges::find_if(cheaper, [&](const Sizes& each) { return holds(each, family); });
  if (found != cheaper.end()) sizes = *found;
  // A size is tried with one choice of zones, or of machine types.
  const auto has_choices = [&](std::size_t at) { return trials_.groups.all[at].blueprints.size() > 1; };
  if (found != cheaper.begin() && ranges::any_of(family, has_choices)) is_complete = false;
}

}  // namespace berth::planning
