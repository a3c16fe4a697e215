#include "scheduler/config/config.hpp"

#include <fmt/core.h>

#include <map>

#include "api/config/scheduler_configuration.hpp"
#include "base/lists.hpp"
#include "scheduler/config/plugin_set.hpp"
#include "scheduler/plugins/registry.hpp"

namespace berth {
namespace {

using Enabled = std::vector<EnabledPlugin>;

/// Every plugin, with the profile's arguments for it.
std::map<const PluginInfo*, Ptr<Plugin>> make_plugins(const SchedulerConfiguration::Profile& profile) {
  std::map<const PluginInfo*, Ptr<Plugin>> plugins;
  for (const auto& [name, args] : profile.plugin_config) {
    const PluginInfo& info = plugin_named(name);
    if (plugins.contains(&info)) name.refuse(fmt::format("{} is configured twice", info.name));
    plugins[&info] = info.make(args);
  }
  for (const PluginInfo& info : all_plugins()) {
    if (!plugins.contains(&info)) plugins[&info] = info.make(Setting());
  }
  return plugins;
}

/// kube-scheduler starts with such a profile, and then fails each pod that the plugin looks at.
void note_missing_preparation(const Enabled& plugins, const Enabled& prepared, unsigned preparation,
                              std::vector<std::string>& notes) {
  for (const EnabledPlugin& plugin : plugins) {
    const auto is_it = [&](const EnabledPlugin& other) { return other.info == plugin.info; };
    if (!plugin.info->is_default || !plugin.info->extends(preparation) || ranges::any_of(prepared, is_it))
      continue;
    notes.push_back(
        fmt::format("{} is on, but not at {}. kube-scheduler may fail pods for that; Berth runs it as usual.",
                    plugin.info->name, preparation == point::pre_filter ? "preFilter" : "preScore"));
  }
}

Profile make_profile(const SchedulerConfiguration::Profile& written, std::vector<std::string>& notes) {
  for (const auto& [point_name, set] : written.plugins) check_plugin_set(set);
  const auto plugins = make_plugins(written);
  const auto steps = [&](const Enabled& enabled) {
    return map_to(enabled, [&](const EnabledPlugin& each) {
      return Profile::Step{each.info->name, plugins.at(each.info), each.weight};
    });
  };
  const Enabled pre_filters = plugins_at(written, "preFilter", point::pre_filter);
  const Enabled filters = plugins_at(written, "filter", point::filter);
  const Enabled scorers = plugins_at(written, "score", point::score);
  note_missing_preparation(filters, pre_filters, point::pre_filter, notes);
  note_missing_preparation(scorers, plugins_at(written, "preScore", point::pre_score), point::pre_score,
                           notes);
  return {.scheduler_name = written.scheduler_name.text("default-scheduler"),
          .pre_enqueue = steps(plugins_at(written, "preEnqueue", point::pre_enqueue)),
          .pre_filters = steps(pre_filters),
          .filters = steps(filters),
          .post_filters = steps(plugins_at(written, "postFilter", point::post_filter)),
          .scorers = steps(scorers),
          .reservers = steps(plugins_at(written, "reserve", point::reserve))};
}

}  // namespace

SchedulerConfig::SchedulerConfig(const Value& document) : is_default(document.is_null()) {
  const SchedulerConfiguration written(document);
  for (const SchedulerConfiguration::Profile& each : written.profiles) {
    Profile next = make_profile(each, notes);
    if (profile(next.scheduler_name))
      each.scheduler_name.refuse("two profiles are called " + next.scheduler_name);
    profiles.push_back(std::move(next));
  }
  has_extenders = written.has_extenders;
  if (has_extenders) notes.emplace_back("The configuration's extenders are not modelled.");
}

const Profile* SchedulerConfig::profile(std::string_view scheduler_name) const {
  const auto found =
      ranges::find_if(profiles, [&](const Profile& each) { return each.scheduler_name == scheduler_name; });
  return found == profiles.end() ? nullptr : &*found;
}

}  // namespace berth
