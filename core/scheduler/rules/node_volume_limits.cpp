#include "api/storage.hpp"
#include "scheduler/rules/attachments.hpp"
#include "scheduler/rules/table.hpp"

namespace berth {
namespace {

/// Applies the limits that each node's CSINode reports. A disk of the old kind counts against the driver that
/// now serves it.
class NodeVolumeLimits final : public Rule {
  std::unique_ptr<Filter> filter(const Cycle& cycle) const override {
    if (cycle.objects.count(Kind::CSINode) == 0) return nullptr;
    return attachment_filter(
        cycle, [&](const Node& node, const Attachment& volume) -> std::optional<std::int64_t> {
          const auto reported = cycle.objects.find<CsiNode>("", node.name);
          if (!reported) return std::nullopt;
          const auto limit = reported->limits.find(volume.driver);
          return limit == reported->limits.end() ? std::nullopt : std::optional(limit->second);
        });
  }
};

}  // namespace

Ptr<Rule> node_volume_limits(const Setting& /*args*/) { return std::make_shared<NodeVolumeLimits>(); }

}  // namespace berth
