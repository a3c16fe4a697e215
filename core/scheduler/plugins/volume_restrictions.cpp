#include "base/wording.hpp"
#include "scheduler/plugins/claims.hpp"
#include "scheduler/plugins/registry.hpp"

namespace berth {
namespace {

/// Whether one node cannot mount both, because they are one disk and one of them writes.
bool collide(const Disk& disk, const Disk& held) {
  constexpr std::array<std::string_view, 4> exclusive{"awsElasticBlockStore", "gcePersistentDisk", "iscsi",
                                                      "rbd"};
  const std::string_view source = disk.type->source;
  if (!contains(exclusive, source) || disk.type != held.type || disk.id != held.id) return false;
  if (source == "rbd") {
    const auto is_shared = [&](const std::string& monitor) { return contains(held.monitors, monitor); };
    if (disk.pool != held.pool || ranges::none_of(disk.monitors, is_shared)) return false;
  }
  return source == "awsElasticBlockStore" || !disk.read_only || !held.read_only;
}

constexpr Cause disk_is_taken{.message = "node(s) had no available disk", .code = Code::Unschedulable};
constexpr Cause claim_has_a_pod{
    .message = "node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod access mode",
    .code = Code::Unschedulable,
    .retry_on = cluster_event::storage_changed};
constexpr Cause claim_is_taken{
    .message =
        "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use "
        "by another pod",
    .code = Code::Unschedulable,
    .retry_on = cluster_event::storage_changed};

class RestrictionFilter final : public Filter {
 public:
  explicit RestrictionFilter(const CycleState& cycle) : Filter(cycle), disks_(cycle.pod.disks()) {
    for (const auto& claim : claims_of(cycle.pod, cycle.objects)) {
      if (!contains(claim->access_modes, "ReadWriteOncePod")) continue;
      const NodeCounts& users = cycle.cache.pod_index.holding_claim(claim->id());
      if (!users.empty()) taken_.push_back({claim, users});
    }
  }

  bool is_idle() const { return taken_.empty() && disks_.empty(); }

  void check(NodeId node, Status& status) const override {
    for (const Disk& disk : disks_) {
      const auto holders = pods_to_blame({&node, 1}, [&](const Pod& other) {
        return ranges::any_of(other.disks(), [&](const Disk& held) { return collide(disk, held); });
      });
      if (holders.empty()) continue;
      status.add(disk_is_taken, [&] {
        return Evidence{tr("cannot share the disk of volume {}", disk.volume_name),
                        say_where(holders, tr("using it here")), titles(holders), "spec.volumes"};
      });
    }
    for (const Taken& taken : taken_) {
      if (taken.users.empty()) continue;
      status.add(cycle_.features.has(Feature::PlainerOncePodMessage) ? claim_is_taken : claim_has_a_pod,
                 [&] { return describe(taken); });
    }
  }

  void narrow(NodeSet& nodes) const override {
    if (!taken_.empty()) nodes = {};
    narrow_among(nodes, cycle_.cache.pod_index.holding_volumes());
  }

 private:
  struct Taken {
    Ptr<Claim> claim;
    const NodeCounts& users;
  };

  Evidence describe(const Taken& taken) const {
    const NodeId node = taken.users.begin()->node;
    const auto users = pods_to_blame({&node, 1}, [&](const Pod& other) {
      const auto is_it = [&](const Pod::ClaimUse& use) { return use.name == taken.claim->name; };
      return other.ns == taken.claim->ns && ranges::any_of(other.claims, is_it);
    });
    return {tr("claim {} is ReadWriteOncePod", taken.claim->name), say_where(users, tr("using it")),
            titles(users), "spec.volumes"};
  }

  std::vector<Disk> disks_;
  std::vector<Taken> taken_;
};

/// Keeps a pod from a disk or a claim that cannot be shared.
class VolumeRestrictions final : public Plugin {
  std::unique_ptr<Filter> filter(const CycleState& cycle) const override {
    if (cycle.pod.volumes().empty()) return nullptr;
    if (auto refusal = missing_claim(cycle)) return refusing(cycle, std::move(*refusal));
    auto filter = std::make_unique<RestrictionFilter>(cycle);
    return filter->is_idle() ? nullptr : std::move(filter);
  }
};

}  // namespace

PluginInfo volume_restrictions() {
  return {
      .name = "VolumeRestrictions", .points = point::filters, .make = make_without_args<VolumeRestrictions>};
}

}  // namespace berth
