#include "scheduler/plugins/devices/allocator.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/wording.hpp"

namespace berth {
namespace {

/// Kubernetes gives up after 10 s. Berth counts its steps, so that every machine gives the same answer.
constexpr int most_search_steps = 200'000;
/// The most that `firstAvailable` may list.
constexpr int top_rank = 8;

/// Ends a search at once.
struct GivenUp {
  Allocation allocation;
};

bool have_one_value(const cel::Datum& one, const cel::Datum& other) {
  return one.has_type_of(other) && one.text() == other.text();
}

/// Without its request's, for an alternative.
std::string own_name(const DeviceWish& wish) { return wish.name.substr(wish.name.find('/') + 1); }

/// The sum over the alternatives that have been picked for.
int rank_of(const ResourceClaims& claims, const std::vector<DevicePick>& picks) {
  int rank = 0;
  for (const auto& claim : claims) {
    for (const DeviceRequest& request : claim->wanted->requests) {
      int next = top_rank;
      for (const DeviceWish& wish : request.alternatives) {
        const auto is_for_it = [&](const DevicePick& pick) {
          return pick.claim == claim.get() && pick.wish == &wish;
        };
        if (request.is_first_available && ranges::any_of(picks, is_for_it)) rank += next;
        --next;
      }
    }
  }
  return rank;
}

/// A depth-first search over the requests, their alternatives and the devices.
class DeviceSearch {
 public:
  DeviceSearch(const ResourceClaims& claims, const DeviceStock& stock, const DeviceConstraint* waived)
      : stock_(stock), waived_(waived) {
    for (const auto& claim : claims) {
      std::int64_t least = 0;
      for (const DeviceRequest& request : claim->wanted->requests) {
        Goal& goal = goals_.emplace_back();
        for (const DeviceWish& wish : request.alternatives) add_option(goal, *claim, wish);
        const auto counts = map_to(goal, &Option::count);
        least += std::min<std::int64_t>(*std::min_element(counts.begin(), counts.end()), INT32_MAX);
      }
      if (least > ResourceClaim::most_devices) refuse_size(*claim, least);
    }
  }

  /// Absent if there is no way.
  std::optional<std::vector<DevicePick>> run() && {
    return meet_from(0) ? std::optional(std::move(picks_)) : std::nullopt;
  }

 private:
  /// For each of the stock's offers. A selector runs only when Kubernetes would run it, since it may fail.
  using Matches = std::vector<std::optional<bool>>;

  /// One way to meet a request.
  struct Option {
    std::int64_t count() const { return wish->count.value_or(std::ssize(all)); }

    const ResourceClaim* claim;
    const DeviceWish* wish;
    Matches matches;
    /// For `All`, the offers that it has to get.
    std::vector<std::size_t> all = {};
  };
  using Goal = std::vector<Option>;

  void add_option(Goal& goal, const ResourceClaim& claim, const DeviceWish& wish) const {
    Option& option = goal.emplace_back(Option{&claim, &wish, Matches(stock_.offers.size())});
    if (wish.count) return;
    if (!stock_.incomplete_pool.empty()) refuse_incomplete_pool(claim, wish);
    for (std::size_t at = 0; at < stock_.offers.size(); ++at) {
      if (matches(option, at)) option.all.push_back(at);
    }
  }

  bool matches(Option& option, std::size_t at) const {
    if (const auto earlier = option.matches[at]) return *earlier;
    const Device& device = *stock_.offers[at].device;
    const DeviceObstacle obstacle = stock_.mismatch(*option.wish, device);
    if (obstacle.type == DeviceObstacle::Type::SelectorError) refuse_selector(option, device, obstacle);
    option.matches[at] = !obstacle;
    return !obstacle;
  }

  bool meet_from(std::size_t goal) {
    return goal == goals_.size() ||
           ranges::any_of(goals_[goal], [&](Option& option) { return go_on(goal, option, 0, 0); });
  }

  /// Picks the rest of an option's devices, among the offers from `first` on, and then meets the later goals.
  bool go_on(std::size_t goal, Option& option, std::int64_t picked, std::size_t first) {
    const std::int64_t left = option.count() - picked;
    if (option.count() < 1) return false;
    if (left <= 0) return meet_from(goal + 1);
    const std::int64_t taken =
        ranges::count_if(picks_, [&](const DevicePick& pick) { return pick.claim == option.claim; });
    if (left > ResourceClaim::most_devices - taken) return false;
    if (!option.wish->count) return pick_next_of_all(goal, option, picked);

    for (std::size_t at = first; at < stock_.offers.size() && may_find(left, option, at); ++at) {
      const DeviceIndex::Offer& offer = stock_.offers[at];
      if (stock_.is_held(*option.wish, *offer.device) || !matches(option, at) || !is_open(option, offer))
        continue;
      if (with_pick(option, offer, [&] { return go_on(goal, option, picked + 1, at + 1); })) return true;
    }
    return false;
  }

  bool pick_next_of_all(std::size_t goal, Option& option, std::int64_t picked) {
    const DeviceIndex::Offer& offer = stock_.offers[option.all[picked]];
    if (stock_.shortage(*option.wish, offer, picks_)) return false;
    if (!is_open(option, offer)) refuse_constraint(option, *offer.device);
    // Deliberate: after one device, that Kubernetes goes on with the first alternative.
    Option& next = stock_.mixes_up_alternatives ? goals_[goal].front() : option;
    return with_pick(option, offer, [&] { return go_on(goal, next, picked + 1, 0); });
  }

  /// The pick stays if `rest` succeeds.
  bool with_pick(const Option& option, const DeviceIndex::Offer& offer, const std::function<bool()>& rest) {
    if (++steps_ > most_search_steps) throw GivenUp{{Allocation::Outcome::TimedOut}};
    picks_.push_back({option.claim, option.wish, offer, share_of(*option.wish, *offer.device)});
    if (rest()) return true;
    picks_.pop_back();
    return false;
  }

  /// False once it is certain that the offers from `first` on are too few. More picks only close more.
  bool may_find(std::int64_t wanted, const Option& option, std::size_t first) const {
    for (std::size_t at = first; at < stock_.offers.size(); ++at) {
      const std::optional<bool>& known = option.matches[at];
      if (!known && !stock_.is_held(*option.wish, *stock_.offers[at].device)) return true;
      if (known.value_or(false) && is_open(option, stock_.offers[at]) && --wanted == 0) return true;
    }
    return false;
  }

  bool is_open(const Option& option, const DeviceIndex::Offer& offer) const {
    const auto is_kept = [&](const DeviceConstraint& constraint) {
      return keeps(constraint, option, *offer.device);
    };
    return !stock_.shortage(*option.wish, offer, picks_) &&
           ranges::all_of(option.claim->wanted->constraints, is_kept);
  }

  bool keeps(const DeviceConstraint& constraint, const Option& option, const Device& device) const {
    if (&constraint == waived_ || !constraint.covers(*option.wish)) return true;
    const cel::Datum* value = device.attribute(constraint.attribute);
    return value != nullptr && ranges::all_of(picks_, [&](const DevicePick& pick) {
             if (pick.claim != option.claim || !constraint.covers(*pick.wish)) return true;
             return have_one_value(*value, *pick.offer.device->attribute(constraint.attribute)) !=
                    constraint.wants_distinct;
           });
  }

  [[noreturn]] static void fail(std::string error, const ResourceClaim& claim, std::string wanted,
                                std::string found) {
    throw GivenUp{
        {.outcome = Allocation::Outcome::Error,
         .error = std::move(error),
         .evidence = {std::move(wanted), std::move(found), {claim.title()}, "spec.resourceClaims"}}};
  }

  [[noreturn]] static void refuse_size(const ResourceClaim& claim, std::int64_t count) {
    fail(fmt::format("claim {}: number of requested devices {} exceeds the claim limit of {}", claim.id(),
                     count, ResourceClaim::most_devices),
         claim, tr("claim {} needs {} devices", claim.name, count),
         tr("one claim may hold {}", ResourceClaim::most_devices));
  }

  [[noreturn]] void refuse_incomplete_pool(const ResourceClaim& claim, const DeviceWish& wish) const {
    fail(fmt::format(
             "claim {}, request {}: asks for all devices, but resource pool {} is currently being updated",
             claim.id(), own_name(wish), stock_.incomplete_pool),
         claim, tr("claim {} needs all of a node's devices", claim.name),
         tr("the pool {} lacks some of its slices", stock_.incomplete_pool));
  }

  [[noreturn]] static void refuse_constraint(const Option& option, const Device& device) {
    const ResourceClaim& claim = *option.claim;
    fail(fmt::format(
             "claim {}, request {}: cannot add device {} because a claim constraint would not be satisfied",
             claim.id(), own_name(*option.wish), device.id),
         claim, tr("claim {} needs all of a node's devices, within its constraints", claim.name),
         tr("{} breaks one, and that error ends the search on every node", device.id));
  }

  [[noreturn]] static void refuse_selector(const Option& option, const Device& device,
                                           const DeviceObstacle& obstacle) {
    const std::string owner =
        obstacle.is_the_classes ? "class " + option.wish->class_name : "claim " + option.claim->id();
    fail(fmt::format("{}: selector #{}: CEL runtime error: {}", owner, obstacle.selector_number,
                     obstacle.detail),
         *option.claim,
         obstacle.is_the_classes
             ? tr("class {} has the selector `{}`", option.wish->class_name, obstacle.selector->text())
             : tr("claim {} has the selector `{}`", option.claim->id(), obstacle.selector->text()),
         tr("it fails on {} with \"{}\", and one error ends the search on every node", device.id,
            obstacle.detail));
  }

  const DeviceStock& stock_;
  const DeviceConstraint* waived_;
  std::vector<Goal> goals_;
  std::vector<DevicePick> picks_;
  int steps_ = 0;
};

}  // namespace

Allocation allocate(const ResourceClaims& claims, const DeviceStock& stock, const DeviceConstraint* waived) {
  try {
    auto picks = DeviceSearch(claims, stock, waived).run();
    if (!picks) return {Allocation::Outcome::Impossible};
    const int rank = rank_of(claims, *picks);
    return {Allocation::Outcome::Found, std::move(*picks), rank};
  } catch (GivenUp& end) {
    return std::move(end.allocation);
  }
}

}  // namespace berth
