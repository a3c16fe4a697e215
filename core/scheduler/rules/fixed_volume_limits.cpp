#include "scheduler/rules/attachments.hpp"
#include "scheduler/rules/table.hpp"

namespace berth {
namespace {

/// The retired rules that gave every node the same limit for one cloud's disks.
class FixedVolumeLimit final : public Rule {
 public:
  FixedVolumeLimit(std::string_view source, std::int64_t limit) : source_(source), limit_(limit) {}

 private:
  std::unique_ptr<Filter> filter(const Cycle& cycle) const override {
    return attachment_filter(cycle, [this](const Node& /*node*/, const Attachment& volume) {
      return volume.disk_type && volume.disk_type->source == source_ ? std::optional(limit_) : std::nullopt;
    });
  }

  std::string_view source_;
  std::int64_t limit_;
};

}  // namespace

Ptr<Rule> ebs_limits(const Setting& /*args*/) {
  return std::make_shared<FixedVolumeLimit>("awsElasticBlockStore", 39);
}

Ptr<Rule> gce_pd_limits(const Setting& /*args*/) {
  return std::make_shared<FixedVolumeLimit>("gcePersistentDisk", 16);
}

Ptr<Rule> azure_disk_limits(const Setting& /*args*/) {
  return std::make_shared<FixedVolumeLimit>("azureDisk", 16);
}

}  // namespace berth
