#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/value.hpp"
#include "scheduler/plugin.hpp"

namespace berth {

/// The plugins that place the pods with one `schedulerName`.
struct Profile {
  struct Step {
    std::string_view name;
    Ptr<Plugin> plugin;
    int weight;
  };

  std::string scheduler_name;
  /// Each list is in the order in which it runs.
  std::vector<Step> pre_enqueue;
  /// The plugins whose refusals and candidates count.
  std::vector<Step> pre_filters;
  std::vector<Step> filters;
  std::vector<Step> post_filters;
  std::vector<Step> scorers;
  std::vector<Step> reservers;
};

/// A KubeSchedulerConfiguration.
struct SchedulerConfig {
  /// Null gives Kubernetes' defaults. A mistake throws an Error that names its place.
  explicit SchedulerConfig(const Value& document = {});

  /// Null if no profile has that name.
  const Profile* profile(std::string_view scheduler_name) const;

  std::vector<Profile> profiles;
  bool is_default;
  bool has_extenders = false;
  /// Where kube-scheduler may behave otherwise with it.
  std::vector<std::string> notes;
};

}  // namespace berth
