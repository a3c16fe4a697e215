#include "api/storage.hpp"
#include "scheduler/plugins/attachments.hpp"
#include "scheduler/plugins/registry.hpp"

namespace berth {
namespace {

/// Applies the limits that each node's CSINode reports. A disk of the old kind counts against the driver that
/// now serves it.
class NodeVolumeLimits final : public Plugin {
  std::unique_ptr<Filter> filter(const CycleState& cycle) const override {
    if (cycle.objects.count(Kind::CSINode) == 0) return nullptr;
    return attachment_filter(cycle, cycle.cache.lowest_attach_limit(),
                             [&](const Node& node, const Attachment& volume) -> std::optional<std::int64_t> {
                               const auto reported = cycle.objects.find<CsiNode>("", node.name);
                               if (!reported) return std::nullopt;
                               const auto limit = reported->limits.find(volume.driver);
                               return limit == reported->limits.end() ? std::nullopt
                                                                      : std::optional(limit->second);
                             });
  }
};

}  // namespace

PluginInfo node_volume_limits() {
  return {.name = "NodeVolumeLimits", .points = point::filters, .make = make_without_args<NodeVolumeLimits>};
}

}  // namespace berth
