#include "scheduler/plugins/attachments.hpp"

#include "base/wording.hpp"
#include "scheduler/plugins/claims.hpp"

namespace berth {
namespace {

std::optional<Attachment> attachment_for(const std::optional<Disk>& disk) {
  if (!disk || disk->type->csi_driver.empty()) return std::nullopt;
  return Attachment{std::string(disk->type->csi_driver), disk->id, disk->type};
}

/// A claim with no volume yet counts as the one that its class will make.
std::optional<Attachment> attachment_for(const Claim& claim, const ObjectSet& objects) {
  if (const auto volume = volume_of(claim, objects)) {
    if (volume->csi_driver.empty()) return attachment_for(volume->disk());
    return Attachment{volume->csi_driver, volume->csi_handle, nullptr};
  }
  const auto storage_class = class_of(claim, objects);
  if (!storage_class) return std::nullopt;
  for (const DiskType& type : disk_types) {
    if (type.plugin == storage_class->provisioner)
      return Attachment{std::string(type.csi_driver), claim.title(), &type};
  }
  return Attachment{storage_class->provisioner, claim.title(), nullptr};
}

void add_attachments(const Pod& pod, const ObjectSet& objects, std::vector<Attachment>& attachments) {
  const auto add = [&](std::optional<Attachment> attachment) {
    if (attachment && !contains(attachments, *attachment)) attachments.push_back(std::move(*attachment));
  };
  for (const Disk& disk : pod.disks()) add(attachment_for(disk));
  for (const auto& claim : claims_of(pod, objects)) add(attachment_for(*claim, objects));
}

constexpr Cause too_many_volumes{.message = "node(s) exceed max volume count",
                                 .code = Code::Unschedulable,
                                 .retry_on = cluster_event::storage_changed};

class AttachmentFilter final : public Filter {
 public:
  AttachmentFilter(const CycleState& cycle, std::int64_t lowest_limit, AttachLimit limit,
                   std::vector<Attachment> wanted)
      : Filter(cycle),
        lowest_limit_(lowest_limit),
        limit_(std::move(limit)),
        wanted_(std::move(wanted)),
        volumes_(cycle.cache.pod_index.holding_volumes()) {}

  void check(NodeId id, Status& status) const override {
    if (!may_reach_a_limit(volumes_.on(id))) return;
    const Node& node = cycle_.nodes[id];
    std::vector<std::string_view> checked;
    for (const Attachment& attachment : wanted_) {
      const auto limit = limit_(node, attachment);
      if (!limit || contains(checked, attachment.driver)) continue;
      checked.emplace_back(attachment.driver);
      if (volumes_.on(id) + std::ssize(wanted_) > *limit) check_driver(id, attachment.driver, *limit, status);
    }
  }

  void narrow(NodeSet& nodes) const override {
    if (may_reach_a_limit(0)) return narrow_among(nodes, nodes);
    NodeSet crowded;
    for (const NodeCounts::Entry& entry : volumes_) {
      if (may_reach_a_limit(entry.pods)) crowded.add(entry.node);
    }
    narrow_among(nodes, crowded);
  }

 private:
  bool may_reach_a_limit(int attached) const { return attached + std::ssize(wanted_) > lowest_limit_; }

  void check_driver(NodeId id, const std::string& driver, std::int64_t limit, Status& status) const {
    const Node& node = cycle_.nodes[id];
    std::vector<Attachment> attached;
    for (const PodInfo& info : cycle_.cache.pods_on(id)) add_attachments(*info.pod, cycle_.objects, attached);
    const auto counts = [&](const Attachment& each) { return each.driver == driver && limit_(node, each); };
    const auto used = ranges::count_if(attached, counts);
    const auto added = ranges::count_if(
        wanted_, [&](const Attachment& each) { return counts(each) && !contains(attached, each); });
    if (added == 0 || used + added <= limit) return;
    status.add(too_many_volumes, [&] {
      return Evidence{tr("must attach a volume of {}", driver),
                      tr("{} of {} are attached, and the pod adds {}", used, limit, added),
                      {node.title()},
                      "spec.volumes"};
    });
  }

  std::int64_t lowest_limit_;
  AttachLimit limit_;
  std::vector<Attachment> wanted_;
  /// An upper bound on what is attached, which spares most nodes the exact count.
  const NodeCounts& volumes_;
};

}  // namespace

std::unique_ptr<Filter> attachment_filter(const CycleState& cycle, std::int64_t lowest_limit,
                                          AttachLimit limit) {
  std::vector<Attachment> wanted;
  add_attachments(cycle.pod, cycle.objects, wanted);
  return wanted.empty()
             ? nullptr
             : std::make_unique<AttachmentFilter>(cycle, lowest_limit, std::move(limit), std::move(wanted));
}

}  // namespace berth
