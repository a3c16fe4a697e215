#include "api/autoscaler_signs.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/parsing/reader.hpp"
#include "base/text.hpp"

namespace berth {
namespace {

/// docs/node-groups.md lists them too.
constexpr std::string_view heeded_flags =
    "cores-total expander expendable-pods-priority-cutoff ignore-daemonsets-utilization max-nodes-total "
    "memory-total nodes "
    "scale-down-delay-after-add scale-down-enabled scale-down-unneeded-time scale-down-unready-time "
    "scale-down-utilization-threshold scan-interval skip-nodes-with-custom-controller-pods "
    "skip-nodes-with-local-storage skip-nodes-with-system-pods";

std::vector<std::string> words_between(std::string text, std::string_view separators) {
  std::replace_if(
      text.begin(), text.end(), [&](char each) { return separators.find(each) != std::string::npos; }, ' ');
  std::vector<std::string> words = split(text, " ");
  std::erase(words, "");
  return words;
}

std::span<const Value> deployed_containers(const Value& deployment) {
  return deployment["spec"]["template"]["spec"]["containers"].items();
}

std::vector<CloudGroup> groups_in_plain_status(const std::string& status) {
  const auto words = words_between(status, "\r\n\t(),=");
  std::vector<CloudGroup> groups;
  for (std::size_t at = 1; at < words.size(); ++at) {
    const std::string& key = words[at - 1];
    if (key == "Name:") groups.push_back(cloud_group_named(words[at], 0, 0));
    if (groups.empty()) continue;
    if (key == "minSize") groups.back().min_size = parse_integer(words[at]).value_or(0);
    if (key == "maxSize") groups.back().max_size = parse_integer(words[at]).value_or(0);
  }
  return groups;
}

}  // namespace

bool is_autoscaler_status(const Value& object) {
  return object["kind"].text() == "ConfigMap" && object["metadata"]["name"].text() == autoscaler_status_name;
}

CloudGroup cloud_group_named(const std::string& name, std::int64_t min_size, std::int64_t max_size) {
  const auto path = split(name, "/");
  const auto zones = std::find(path.begin(), path.end(), "zones");
  return {path.back(), min_size, max_size, path.end() - zones > 2 ? zones[1] : ""};
}

std::vector<CloudGroup> groups_in_status(const Value& config_map) {
  const std::string& status = config_map["data"]["status"].text();
  if (status.find("nodeGroups:") == std::string::npos) return groups_in_plain_status(status);
  try {
    const Value parsed = parse_yaml(status);
    return map_to(parsed["nodeGroups"].items(), [](const Value& group) {
      const Value& health = group["health"];
      return cloud_group_named(group["name"].text(), health["minSize"].integer(),
                               health["maxSize"].integer());
    });
  } catch (const Error&) {
    // No group then grows, which makes no answer better than it is.
    return {};
  }
}

Value trimmed_status(const Value& config_map) {
  std::string status = "nodeGroups:\n";
  for (const CloudGroup& group : groups_in_status(config_map)) {
    const std::string name =
        group.zone.empty() ? group.name : fmt::format("zones/{}/{}", group.zone, group.name);
    status += fmt::format("- name: {}\n  health:\n    minSize: {}\n    maxSize: {}\n", to_json(name),
                          group.min_size, group.max_size);
  }
  return {{"status", status}};
}

bool is_karpenter(const Value& deployment) { return deployment["metadata"]["name"].text() == "karpenter"; }

bool is_cluster_autoscaler(const Value& deployment) {
  const auto runs_it = [](const Value& container) {
    return split(container["image"].text(), "/").back().starts_with("cluster-autoscaler:");
  };
  return deployment["metadata"]["name"].text().ends_with("cluster-autoscaler") ||
         ranges::any_of(deployed_containers(deployment), runs_it);
}

std::vector<std::string> autoscaler_flags_of(const Value& deployment) {
  std::vector<std::string> command;
  for (const Value& container : deployed_containers(deployment)) {
    append(command, container["command"].texts());
    append(command, container["args"].texts());
  }
  if (command.empty())
    return words_between(deployment["metadata"]["annotations"][autoscaler_flags_annotation].text(), "");

  const auto words = words_between(join(command, " "), "\n\t\\");
  const auto heeded = split(heeded_flags, " ");
  std::vector<std::string> flags;
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (!words[at].starts_with("--")) continue;
    std::string flag = words[at].substr(2);
    const bool is_value_next = at + 1 < words.size() && !words[at + 1].starts_with("--");
    if (flag.find('=') == std::string::npos) flag += "=" + (is_value_next ? words[at + 1] : "true");
    if (contains(heeded, split(flag, "=").front())) flags.push_back(std::move(flag));
  }
  return flags;
}

}  // namespace berth
