#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/text_file.hpp"

// Charts and kustomizations, rendered by the user's own helm and kustomize. No cluster is asked.
namespace berth::render {

struct ChartOptions {
  /// As for helm's `--values` and `--set`: the later wins.
  std::vector<std::string> values = {};
  std::vector<std::string> set = {};
  /// The default is the chart's name.
  std::string release = {};
  std::string ns = "default";
  /// Such as "1.34". It may be empty.
  std::string kubernetes_version = {};
};

/// The line that a person should edit.
struct Source {
  /// A normalised path from the working folder.
  std::string file;
  int line = 0;
};

struct Rendering {
  /// Its name is such as "<helm template ./chart>".
  TextFile manifests;
  /// Empty for a kustomization.
  std::string release;
  /// `object` is a title, "Deployment prod/web" or "Node n1". An object that was rendered with no namespace
  /// matches any. `path` is such as "spec.template.spec.containers[0].resources.requests.memory", or "" for
  /// the object itself, and may go deeper than what was rendered. Absent if the object is not in this
  /// rendering.
  std::function<std::optional<Source>(const std::string& object, const std::string& path)> locate;
  /// The same for a line of `manifests`.
  std::function<std::optional<Source>(int line)> locate_line;
};

/// A folder with a Chart.yaml, or a packaged chart.
bool is_chart(const std::string& path);
bool is_kustomization(const std::string& path);

/// With CRDs, and without tests. Throws Error if helm is missing or fails.
Rendering chart(const std::string& path, const ChartOptions& options);
/// Throws Error if both kustomize and kubectl are missing, or if the one that runs fails.
Rendering kustomization(const std::string& folder);

}  // namespace berth::render
