#pragma once

#include <vector>

#include "scheduler/rules/table.hpp"

namespace berth {

struct EnabledRule {
  const RuleInfo* info;
  int weight;
};

/// The rule that a setting names. An old or misspelt name is refused with today's.
const RuleInfo& rule_named(const Setting& name);

/// The rules that a profile's `plugins` run at one extension point, in kube-scheduler's order.
std::vector<EnabledRule> rules_at(const Setting& plugins, std::string_view point_name, Point point);

/// Checks the names under an extension point that has no bearing on decisions.
void check_plugin_set(const Setting& set);

}  // namespace berth
