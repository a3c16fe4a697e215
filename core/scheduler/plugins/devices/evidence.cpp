#include "scheduler/plugins/devices/evidence.hpp"

#include <fmt/core.h>

#include <set>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth {
namespace {

using Names = std::vector<std::string>;

constexpr std::size_t most_findings = 8;

std::string say_claim(const ResourceClaim& claim) {
  return claim.annotations.has(extended_claim_annotation) ? tr("its extended resource")
                                                          : tr("claim {}", claim.name);
}

/// "2 devices of class gpu where `model == "large"`".
std::string say_wish(const DeviceWish& wish) {
  Names conditions = map_to(
      wish.selectors, [](const DeviceSelector& selector) { return fmt::format("`{}`", selector.text()); });
  for (const auto& [name, amount] : wish.capacity)
    conditions.push_back(tr("{1} of {0} is free", name, amount.text()));
  const std::string devices =
      tr("{} of class {}", wish.count ? count_of(*wish.count, "device") : tr("all devices"), wish.class_name);
  return conditions.empty() ? devices : tr("{} where {}", devices, join(conditions, tr(" and ")));
}

/// Devices of which the same is said go together: "gpu-0, gpu-1: free".
class DeviceFindings {
 public:
  void add(const std::string& device, const std::string& finding) {
    auto known = ranges::find_if(groups_, [&](const auto& group) { return group.first == finding; });
    if (known == groups_.end()) known = groups_.insert(known, {finding, {}});
    known->second.push_back(device);
  }

  bool empty() const { return groups_.empty(); }
  std::size_t size() const { return groups_.size(); }

  std::string text() const {
    Names parts = map_to(
        groups_, [](const auto& group) { return tr("{}: {}", join_some(group.second, 4), group.first); });
    if (parts.size() <= most_findings) return join(parts, tr("; "));
    return tr("{}; and so on", join(std::span(parts).first(most_findings), tr("; ")));
  }

 private:
  std::vector<std::pair<std::string, Names>> groups_;
};

/// What one node has to say to one wish, if the pod wished for nothing else.
class WishSurvey {
 public:
  WishSurvey(const CycleState& cycle, const DeviceWish& wish, const DeviceStock& stock)
      : cycle_(cycle), wish_(wish), stock_(stock) {
    for (const DeviceIndex::Offer& offer : stock.offers) look_at(offer);
  }

  bool is_met() const { return !free.empty() && std::ssize(free) >= wish_.count.value_or(matching_); }

  std::string text() const {
    if (!is_met() && !free.empty() && std::ssize(free) == matching_ && findings_.size() == 1)
      return tr("the node has only {}", matching_);
    if (!findings_.empty()) return findings_.text();
    if (!stock_.incomplete_pool.empty())
      return tr("the pool {} lacks some of its slices", stock_.incomplete_pool);
    return stock_.offers.empty() ? tr("the node has no devices") : tr("the node has none of that class");
  }

  std::vector<const Device*> free;
  /// The pods, or the claims that no pod uses.
  std::set<std::string> holders;

 private:
  void look_at(const DeviceIndex::Offer& offer) {
    const Device& device = *offer.device;
    DeviceObstacle obstacle = stock_.mismatch(wish_, device);
    if (obstacle.type == DeviceObstacle::Type::OtherClass && obstacle.detail.empty()) return;
    if (!obstacle) {
      ++matching_;
      obstacle = stock_.shortage(wish_, offer, {});
    }
    if (!obstacle) free.push_back(&device);
    findings_.add(device.name, say(obstacle, device));
  }

  std::string say(const DeviceObstacle& obstacle, const Device& device) {
    using enum DeviceObstacle::Type;
    switch (obstacle.type) {
      case None: return tr("free");
      case OtherClass:
      case Selector:
        return obstacle.detail.empty() ? obstacle.selector->say_failure(device)
                                       : tr("Berth cannot work out {}", obstacle.detail);
      case SelectorError: return tr("`{}` fails with \"{}\"", obstacle.selector->text(), obstacle.detail);
      case TooSmall:
        return tr("it cannot give {} of {}", wish_.capacity[obstacle.detail].text(), obstacle.detail);
      case Held: return tr("held by {}", say_holders(device));
      case Taint: return tr("{} is not tolerated", obstacle.detail);
      case Used: return tr("too little {} is left by {}", obstacle.detail, say_holders(device));
      case Counter: break;
    }
    return tr("other partitions leave too little of {}", obstacle.detail);
  }

  std::string say_holders(const Device& device) {
    Names names;
    for (const DeviceIndex::Holding& holding : cycle_.cache.devices.holdings_of(device)) {
      const ResourceClaim& claim = *holding.claim;
      for (const std::string& user : claim.users)
        holders.insert("Pod " + names.emplace_back(claim.ns + "/" + user));
      if (!claim.users.empty()) continue;
      names.push_back(tr("the claim {}", claim.id()));
      holders.insert(claim.title());
    }
    return join_some(names, 3);
  }

  const CycleState& cycle_;
  const DeviceWish& wish_;
  const DeviceStock& stock_;
  DeviceFindings findings_;
  std::int64_t matching_ = 0;
};

/// Absent if the node could meet this request alone.
std::optional<Evidence> why_not_met(const CycleState& cycle, const ResourceClaim& claim,
                                    const DeviceRequest& request, const DeviceStock& stock) {
  Names found;
  std::set<std::string> holders;
  double distance = 1;
  for (const DeviceWish& wish : request.alternatives) {
    WishSurvey survey(cycle, wish, stock);
    if (survey.is_met()) return std::nullopt;
    found.push_back(request.is_first_available ? fmt::format("[{}] {}", wish.name, survey.text())
                                               : survey.text());
    const std::size_t in_reach = survey.free.size() + survey.holders.size();
    if (in_reach > 0) distance = std::min(distance, survey.free.empty() ? 0.9 : 0.5);
    holders.merge(survey.holders);
  }
  return Evidence{.wanted = tr("{} needs {}", say_claim(claim),
                               join(map_to(request.alternatives, say_wish), tr(", or else "))),
                  .found = join(found, " "),
                  .blame = {holders.begin(), holders.end()},
                  .field = "spec.resourceClaims",
                  .distance = distance,
                  .resource = tr("devices of class {}", request.alternatives.front().class_name)};
}

/// The free devices that the claim's wishes match, each with what `describe` says of it.
std::string say_free_devices(const CycleState& cycle, const ResourceClaims& claims, const DeviceStock& stock,
                             const std::function<std::string(const Device&)>& describe) {
  DeviceFindings findings;
  std::set<const Device*> seen;
  for (const auto& claim : claims) {
    for (const DeviceRequest& request : claim->wanted->requests) {
      for (const DeviceWish& wish : request.alternatives) {
        const WishSurvey survey(cycle, wish, stock);
        for (const Device* device : survey.free) {
          if (seen.insert(device).second) findings.add(device->name, describe(*device));
        }
      }
    }
  }
  return findings.text();
}

Evidence why_not_kept(const CycleState& cycle, const Ptr<ResourceClaim>& claim,
                      const DeviceConstraint& constraint, const DeviceStock& stock) {
  const auto value_of = [&](const Device& device) {
    const cel::Datum* value = device.attribute(constraint.attribute);
    return value ? tr("has {}", value->text()) : tr("has none");
  };
  return {.wanted = constraint.wants_distinct
                        ? tr("{} needs devices that differ in {}", say_claim(*claim), constraint.attribute)
                        : tr("{} needs devices with the same {}", say_claim(*claim), constraint.attribute),
          .found = tr("of the free ones, {}", say_free_devices(cycle, {claim}, stock, value_of)),
          .blame = {claim->title()},
          .field = "spec.resourceClaims",
          .distance = 0.5};
}

}  // namespace

Evidence why_not_allocated(const CycleState& cycle, const ResourceClaims& claims, const DeviceStock& stock) {
  for (const auto& claim : claims) {
    for (const DeviceRequest& request : claim->wanted->requests) {
      if (auto evidence = why_not_met(cycle, *claim, request, stock)) return std::move(*evidence);
    }
  }
  DeviceStock mended = stock;
  mended.mixes_up_alternatives = false;
  if (allocate(claims, mended).outcome == Allocation::Outcome::Found) {
    return {.wanted = tr("an alternative after the first asks for all devices"),
            .found = tr("they are there, but Kubernetes {} mixes it up with the one before",
                        cycle.features.version().text()),
            .field = "spec.resourceClaims",
            .distance = 0.1};
  }
  bool has_constraints = false;
  for (const auto& claim : claims) {
    for (const DeviceConstraint& constraint : claim->wanted->constraints) {
      has_constraints = true;
      if (allocate(claims, stock, &constraint).outcome == Allocation::Outcome::Found)
        return why_not_kept(cycle, claim, constraint, stock);
    }
  }
  return {.wanted = has_constraints ? tr("its requests need devices of their own, within their constraints")
                                    : tr("its requests need devices of their own"),
          .found = tr("there are enough for each, but not for all: {}",
                      say_free_devices(cycle, claims, stock, [](const Device&) { return tr("free"); })),
          .blame = map_to(claims, &ResourceClaim::title),
          .field = "spec.resourceClaims",
          .distance = 0.5,
          .resource = tr("devices")};
}

Evidence why_out_of_reach(const ResourceClaim& claim) {
  const Names users = map_to(claim.users, [&](const std::string& user) { return claim.ns + "/" + user; });
  return {.wanted = tr("claim {} already holds {}, which needs {}", claim.name,
                       join_some(map_to(claim.devices, &AllocatedDevice::id), 3),
                       claim.nodes.value_or(NodeSelector()).text()),
          .found = users.empty() ? "" : tr("it keeps that while it is used by {}", join_some(users, 3)),
          .blame = {claim.title()},
          .field = "spec.resourceClaims"};
}

}  // namespace berth
