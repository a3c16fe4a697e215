#include <fmt/core.h>

#include "scheduler/rules/claims.hpp"
#include "scheduler/rules/table.hpp"
#include "scheduler/state/disks.hpp"

namespace berth {
namespace {

/// Whether one node cannot mount both volumes, because they are one disk and one of them writes.
bool collide(const Value& volume, const Value& other) {
  constexpr std::array<std::string_view, 4> exclusive{"awsElasticBlockStore", "gcePersistentDisk", "iscsi",
                                                      "rbd"};
  const DiskType* type = disk_type_of(volume);
  if (!type || !contains(exclusive, type->source) || !other.has(type->source)) return false;
  const Value& disk = volume[type->source];
  const Value& held = other[type->source];
  if (disk[type->identity] != held[type->identity]) return false;
  if (type->source == "rbd") {
    const auto is_shared = [&](const Value& monitor) { return contains(held["monitors"].items(), monitor); };
    if (disk["pool"] != held["pool"] || ranges::none_of(disk["monitors"].items(), is_shared)) return false;
  }
  return type->source == "awsElasticBlockStore" || !disk["readOnly"].boolean() || !held["readOnly"].boolean();
}

class RestrictionFilter final : public Filter {
 public:
  explicit RestrictionFilter(const Cycle& cycle) : Filter(cycle) {
    for (const auto& claim : claims_of(cycle.pod, cycle.objects)) {
      if (!contains(claim->access_modes, "ReadWriteOncePod")) continue;
      const NodeCounts& users = cycle.placement.census.holding_claim(claim->id());
      if (!users.empty()) taken_.push_back({claim, users});
    }
  }

  bool is_idle() const { return taken_.empty() && ranges::none_of(cycle_.pod.volumes(), names_a_disk); }

  void check(NodeId node, Objections& objections) const override {
    for (const Value& volume : cycle_.pod.volumes()) {
      if (!names_a_disk(volume)) continue;
      const auto holders = culprits({&node, 1}, [&](const Pod& other) {
        return ranges::any_of(other.volumes(), [&](const Value& held) { return collide(volume, held); });
      });
      if (holders.empty()) continue;
      objections.add("node(s) had no available disk", Remedy::Eviction, [&] {
        return Evidence{fmt::format("cannot share the disk of volume {}", volume["name"].text()),
                        say_where(holders, "using it here"), titles(holders), "spec.volumes"};
      });
    }
    for (const Taken& taken : taken_) {
      if (taken.users.empty()) continue;
      objections.add(
          "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use "
          "by another pod",
          Remedy::Eviction, [&] { return describe(taken); });
    }
  }

  void narrow(NodeSet& nodes) const override {
    if (!taken_.empty()) nodes = {};
    narrow_among(nodes, cycle_.placement.census.holding_volumes());
  }

 private:
  struct Taken {
    Ptr<Claim> claim;
    const NodeCounts& users;
  };

  Evidence describe(const Taken& taken) const {
    const NodeId node = taken.users.begin()->node;
    const auto users = culprits({&node, 1}, [&](const Pod& other) {
      const auto is_it = [&](const Pod::ClaimUse& use) { return use.name == taken.claim->name; };
      return other.ns == taken.claim->ns && ranges::any_of(other.claims, is_it);
    });
    return {fmt::format("claim {} is ReadWriteOncePod", taken.claim->name), say_where(users, "using it"),
            titles(users), "spec.volumes"};
  }

  std::vector<Taken> taken_;
};

/// Keeps a pod from a disk or a claim that cannot be shared.
class VolumeRestrictions final : public Rule {
  std::unique_ptr<Filter> filter(const Cycle& cycle) const override {
    if (cycle.pod.volumes().empty()) return nullptr;
    if (auto refusal = missing_claim(cycle)) return refusing(cycle, std::move(*refusal));
    auto filter = std::make_unique<RestrictionFilter>(cycle);
    return filter->is_idle() ? nullptr : std::move(filter);
  }
};

}  // namespace

Ptr<Rule> volume_restrictions(const Setting& /*args*/) { return std::make_shared<VolumeRestrictions>(); }

}  // namespace berth
