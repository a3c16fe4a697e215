#include <fmt/core.h>

#include "api/lists.hpp"
#include "api/text.hpp"
#include "scheduler/rules/claims.hpp"
#include "scheduler/rules/table.hpp"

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

class ZoneFilter final : public Filter {
 public:
  ZoneFilter(const Cycle& cycle, std::vector<Confinement> confinements)
      : Filter(cycle), confinements_(std::move(confinements)) {}

  void check(NodeId id, Objections& objections) const override {
    const Node& node = cycle_.nodes[id];
    // A node with no such label at all is taken to be in a cluster of one zone.
    if (ranges::none_of(zone_labels, [&](ZoneLabel label) { return node.labels.has(label.key); })) return;
    for (const Confinement& each : confinements_) {
      const std::string key(node.labels.has(each.label.key) ? each.label.key : each.label.successor);
      if (contains(each.zones, node.labels[key].text())) continue;
      objections.add("node(s) had no available volume zone", Remedy::None, [&] {
        return Evidence{
            fmt::format("volume {} is in {}={}", each.volume->name, each.label.key, join(each.zones, " or ")),
            "the node " + say_label(node, key),
            {each.volume->title()},
            "spec.volumes"};
      });
    }
  }

 private:
  std::vector<Confinement> confinements_;
};

/// Keeps a pod in the zones that its volumes' labels name.
class VolumeZone final : public Rule {
  std::unique_ptr<Filter> filter(const Cycle& cycle) const override {
    std::vector<Confinement> confinements;
    for (const auto& [name, ephemeral] : cycle.pod.claims) {
      const auto claim = cycle.objects.find<Claim>(cycle.pod.ns, name);
      if (ephemeral || !claim || !claim->bound) continue;
      const auto volume = volume_of(*claim, cycle.objects);
      if (!volume) {
        return refusing(cycle,
                        claim_failure(cycle.pod, name,
                                      fmt::format("persistentvolume \"{}\" not found", claim->volume_name),
                                      fmt::format("its volume {} does not exist", claim->volume_name)));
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

Ptr<Rule> volume_zone(const Setting& /*args*/) { return std::make_shared<VolumeZone>(); }

}  // namespace berth
