#include "cluster/node_groups/settings.hpp"

#include <cstdlib>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace berth {
namespace {

/// From "MIN:MAX:NAME".
void add_cloud_group(const std::string& text, AutoscalerSettings& settings) {
  const auto parts = split(text, ":");
  if (parts.size() < 3) return;
  if (!settings.cloud_groups) settings.cloud_groups.emplace();
  settings.cloud_groups->push_back(cloud_group_named(parts.back(), parse_integer(parts[0]).value_or(0),
                                                     parse_integer(parts[1]).value_or(0)));
}

constexpr auto switch_flags = std::to_array<std::pair<std::string_view, bool AutoscalerSettings::*>>({
    {"scale-down-enabled", &AutoscalerSettings::scales_down},
    {"ignore-daemonsets-utilization", &AutoscalerSettings::ignores_daemon_utilization},
    {"skip-nodes-with-system-pods", &AutoscalerSettings::spares_system_pods},
    {"skip-nodes-with-local-storage", &AutoscalerSettings::spares_local_storage},
    {"skip-nodes-with-custom-controller-pods", &AutoscalerSettings::spares_custom_controllers},
});

constexpr auto duration_flags = std::to_array<std::pair<std::string_view, Duration AutoscalerSettings::*>>({
    {"scan-interval", &AutoscalerSettings::scan_interval},
    {"scale-down-unneeded-time", &AutoscalerSettings::unneeded_time},
    {"scale-down-unready-time", &AutoscalerSettings::unready_time},
    {"scale-down-delay-after-add", &AutoscalerSettings::delay_after_add},
});

void take_autoscaler_flag(const std::string& name, const std::string& value, AutoscalerSettings& settings) {
  for (const auto& [flag, field] : switch_flags) {
    if (name == flag) settings.*field = lower_case(value) != "false" && value != "0";
  }
  for (const auto& [flag, field] : duration_flags) {
    if (name == flag) settings.*field = parse_duration(value).value_or(settings.*field);
  }
  if (name == "nodes") add_cloud_group(value, settings);
  if (name == "expander") settings.expander = split(value, ",").front();
  if (name == "expendable-pods-priority-cutoff")
    settings.expendable_below = parse_integer(value).value_or(-10);
  if (name == "max-nodes-total") settings.max_nodes_total = parse_integer(value).value_or(0);
  if (name == "cores-total") settings.most_cores = parse_integer(split(value, ":").back()).value_or(0);
  if (name == "memory-total") settings.most_gibibytes = parse_integer(split(value, ":").back()).value_or(0);
  if (name == "scale-down-utilization-threshold")
    settings.utilization_threshold = std::strtod(value.c_str(), nullptr);
}

}  // namespace

AutoscalerSettings::AutoscalerSettings(const ObjectSet& objects) {
  for (const auto& each : objects.list<Deployment>()) {
    if (!deployment && is_cluster_autoscaler(each->json)) deployment = each;
    if (is_karpenter(each->json)) karpenter = each;
  }
  is_shown = deployment != nullptr;
  for (const std::string& flag : autoscaler_flags_of(deployment ? deployment->json : Value()))
    take_autoscaler_flag(split(flag, "=").front(), flag.substr(flag.find('=') + 1), *this);
  scan_interval = std::max<Duration>(scan_interval, 1s);
  for (const ObjectPtr& config_map : objects.list(Kind::ConfigMap)) {
    if (!is_autoscaler_status(config_map->json)) continue;
    is_shown = true;
    cloud_groups = groups_in_status(config_map->json);
  }
}

}  // namespace berth
