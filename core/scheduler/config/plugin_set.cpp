#include "scheduler/config/plugin_set.hpp"

#include <fmt/core.h>

#include "api/lists.hpp"
#include "api/text.hpp"
#include "scheduler/config/old_names.hpp"

namespace berth {
namespace {

/// Keeps the sum of all weighted scores within 32 bits.
constexpr int heaviest = 1'000'000;

auto place_of(auto& rules, const RuleInfo* info) {
  return ranges::find_if(rules, [&](const EnabledRule& rule) { return rule.info == info; });
}

/// The `enabled` and `disabled` lists of one extension point.
struct PluginSet {
  explicit PluginSet(const Setting& set) {
    for (const Setting& item : set.only({"enabled", "disabled"})["disabled"].items()) {
      if (item.only({"name", "weight"})["name"].text() == "*") {
        disables_all = true;
      } else {
        disabled.push_back(&rule_named(item["name"]));
      }
    }
    for (const Setting& item : set["enabled"].items()) {
      const RuleInfo& info = rule_named(item.only({"name", "weight"})["name"]);
      if (place_of(enabled, &info) != enabled.end())
        item["name"].refuse(fmt::format("{} is enabled twice", info.name));
      // A plugin that is listed with no weight gets 1, not its default weight.
      enabled.push_back({&info, std::max(item["weight"].number(0, heaviest, 1), 1)});
    }
  }

  bool disables(const RuleInfo* info) const { return disables_all || contains(disabled, info); }

  std::vector<EnabledRule> enabled;
  std::vector<const RuleInfo*> disabled;
  bool disables_all = false;
};

/// The default plugins, as `multiPoint` changes them.
std::vector<EnabledRule> everywhere(const Setting& multi_point) {
  const PluginSet set(multi_point);
  std::vector<EnabledRule> rules;
  for (const RuleInfo& info : all_rules()) {
    if (!info.retired && !set.disables(&info)) rules.push_back({&info, info.weight});
  }
  for (const EnabledRule& rule : set.enabled) {
    const auto place = place_of(rules, rule.info);
    place == rules.end() ? rules.push_back(rule) : void(*place = rule);
  }
  return rules;
}

}  // namespace

const RuleInfo& rule_named(const Setting& name) {
  const std::string wanted = name.text();
  for (const RuleInfo& info : all_rules()) {
    if (info.name == wanted) return info;
  }
  if (const auto successor = successor_of(wanted))
    name.refuse(fmt::format("\"{}\" is an old name", wanted), *successor);
  const auto names = map_to(all_rules(), [](const RuleInfo& info) { return std::string(info.name); });
  const auto meant = closest(wanted, names);
  name.refuse(
      fmt::format("there is no plugin \"{}\"", wanted),
      meant ? fmt::format("Did you mean {}?", *meant) : fmt::format("Berth has {}.", join(names, ", ")));
}

std::vector<EnabledRule> rules_at(const Setting& plugins, std::string_view point_name, Point point) {
  const PluginSet set(plugins[point_name]);
  for (const Setting& item : plugins[point_name]["enabled"].items()) {
    const RuleInfo& info = rule_named(item["name"]);
    if (!info.extends(point))
      item["name"].refuse(fmt::format("{} is not a {} plugin", info.name, point_name));
  }
  auto inherited = everywhere(plugins["multiPoint"]);
  std::erase_if(inherited,
                [&](EnabledRule rule) { return !rule.info->extends(point) || set.disables(rule.info); });

  // Those that override an inherited one go first, and those that are new go last.
  std::vector<EnabledRule> rules;
  std::vector<EnabledRule> added;
  for (const EnabledRule& rule : set.enabled) {
    const bool overrides =
        std::erase_if(inherited, [&](EnabledRule other) { return other.info == rule.info; }) > 0;
    (overrides ? rules : added).push_back(rule);
  }
  append(rules, inherited);
  append(rules, added);
  return rules;
}

void check_plugin_set(const Setting& set) { PluginSet{set}; }

}  // namespace berth
