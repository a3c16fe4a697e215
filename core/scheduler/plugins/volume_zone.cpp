#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "scheduler/plugins/claims.hpp"
#include "scheduler/plugins/registry.hpp"

namespace berth {
namespace {

struct ZoneLabel {
  std::string_view key;
  /// What a node may have in place of an old key.
  std::string_view successor;
};

constexpr std::array<ZoneLabel, 4> zone_labels{{{old_zone_label, zone_label},
                                                {old_region_label, region_label},
                                                {zone_label, zone_label},
                                                {region_label, region_label}}};

/// One label of one volume, which lists zones as `a__b`.
struct Confinement {
  Ptr<Volume> volume;
  ZoneLabel label;
  std::vector<std::string> zones;
};

constexpr Cause volume_zone_mismatch{.message = "node(s) had no available volume zone",
                                     .code = Code::UnschedulableAndUnresolvable,
                                     .retry_on = cluster_event::storage_changed};

class ZoneFilter final : public Filter {
 public:
  ZoneFilter(const CycleState& cycle, std::vector<Confinement> confinements)
      : Filter(cycle), confinements_(std::move(confinements)) {}

  void check(NodeId id, Status& status) const override {
    const Node& node = cycle_.nodes[id];
    // A node with no such label at all is taken to be in a cluster of one zone.
    if (ranges::none_of(zone_labels, [&](ZoneLabel label) { return node.labels.has(label.key); })) return;
    for (const Confinement& each : confinements_) {
      const std::string key(node.labels.has(each.label.key) ? each.label.key : each.label.successor);
      if (contains(each.zones, node.labels[key].text())) continue;
      status.add(volume_zone_mismatch, [&] {
        return Evidence{
            tr("volume {} is in {}={}", each.volume->name, each.label.key, join(each.zones, tr(" or "))),
            tr("the node {}", say_label(node, key)),
            {each.volume->title()},
            "spec.volumes"};
      });
    }
  }

 private:
  std::vector<Confinement> confinements_;
};

/// Keeps a pod in the zones that its volumes' labels name.
class VolumeZone final : public Plugin {
  std::unique_ptr<Filter> filter(const CycleState& cycle) const override {
    std::vector<Confinement> confinements;
    for (const auto& [name, ephemeral] : cycle.pod.claims) {
      const auto claim = cycle.objects.find<Claim>(cycle.pod.ns, name);
      if (ephemeral || !claim || !claim->bound) continue;
      const auto volume = volume_of(*claim, cycle.objects);
      if (!volume) {
        return refusing(cycle,
                        claim_failure(cycle.pod, name,
                                      fmt::format("persistentvolume \"{}\" not found", claim->volume_name),
                                      tr("its volume {} does not exist", claim->volume_name)));
      }
      for (const ZoneLabel label : zone_labels) {
        auto zones = split(volume->labels[label.key].text(), "__");
        if (!contains(zones, "")) confinements.push_back({volume, label, std::move(zones)});
      }
    }
    return confinements.empty() ? nullptr : std::make_unique<ZoneFilter>(cycle, std::move(confinements));
  }
};

}  // namespace

PluginInfo volume_zone() {
  return {.name = "VolumeZone", .points = point::filters, .make = make_without_args<VolumeZone>};
}

}  // namespace berth
