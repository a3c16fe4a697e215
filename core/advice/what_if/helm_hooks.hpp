#pragma once

#include <string_view>
#include <vector>

#include "api/object_set.hpp"
#include "input/input_reader.hpp"

namespace berth::forecast {

inline constexpr std::string_view helm_hook_annotation = "helm.sh/hook";

/// Manifests that are applied together. Helm lets each hook come to its end before it goes on.
struct HelmStep {
  bool is_hook;
  std::vector<Document> documents;
};

/// The order in which Helm installs the manifests, or upgrades to them if `cluster` has any already. Tests,
/// and hooks for other occasions, are left out. Manifests with no hook are one step.
std::vector<HelmStep> helm_steps(const std::vector<Document>& documents, const ObjectSet& cluster);

/// The objects of the release that `documents` no longer has, and that an upgrade therefore deletes.
std::vector<Key> dropped_from(const std::string& release, const std::string& ns,
                              const std::vector<Document>& documents, const ObjectSet& cluster);

}  // namespace berth::forecast
