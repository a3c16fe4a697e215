#include "scheduler/plugins/attachments.hpp"
#include "scheduler/plugins/registry.hpp"

namespace berth {
namespace {

/// The retired plugins that gave every node the same limit for one cloud's disks.
class FixedVolumeLimit final : public Plugin {
 public:
  FixedVolumeLimit(std::string_view source, std::int64_t limit) : source_(source), limit_(limit) {}

 private:
  std::unique_ptr<Filter> filter(const CycleState& cycle) const override {
    return attachment_filter(cycle, 0, [this](const Node& /*node*/, const Attachment& volume) {
      return volume.disk_type && volume.disk_type->source == source_ ? std::optional(limit_) : std::nullopt;
    });
  }

  std::string_view source_;
  std::int64_t limit_;
};

}  // namespace

PluginInfo ebs_limits() {
  const auto make = [](const Setting& /*args*/) -> Ptr<Plugin> {
    return std::make_shared<FixedVolumeLimit>("awsElasticBlockStore", 39);
  };
  return {.name = "EBSLimits", .points = point::filters, .make = make, .is_default = false};
}

PluginInfo gce_pd_limits() {
  const auto make = [](const Setting& /*args*/) -> Ptr<Plugin> {
    return std::make_shared<FixedVolumeLimit>("gcePersistentDisk", 16);
  };
  return {.name = "GCEPDLimits", .points = point::filters, .make = make, .is_default = false};
}

PluginInfo azure_disk_limits() {
  const auto make = [](const Setting& /*args*/) -> Ptr<Plugin> {
    return std::make_shared<FixedVolumeLimit>("azureDisk", 16);
  };
  return {.name = "AzureDiskLimits", .points = point::filters, .make = make, .is_default = false};
}

}  // namespace berth
