#pragma once

#include <string>
#include <vector>

#include "base/text_file.hpp"
#include "client/kubeconfig.hpp"
#include "cluster/cluster.hpp"
#include "commands/command_line.hpp"
#include "commands/input_text.hpp"
#include "commands/renderer.hpp"
#include "disk/files.hpp"

namespace berth::cli {

/// The flags that say which cluster is meant, and how it schedules.
struct Inputs {
  /// What a command that is given no input reads.
  enum class Otherwise : bool { Nothing, CurrentContext };

  void declare(Flags& flags, Otherwise otherwise);
  /// Only those that say what to read.
  void declare_sources(Flags& flags, Otherwise otherwise);

  bool has_renderings() const { return !kustomizations.empty() || !charts.empty(); }
  bool has_files() const { return !paths.empty() || has_renderings(); }
  bool has_sources() const { return has_files() || !kubeconfig.empty() || !context.empty(); }
  /// The cluster that is read, or null. It reads the kubeconfig at its first call.
  const client::Kubeconfig* live_cluster();
  /// Hands over the live cluster and then the files, each with its name, and the folders.
  void read(const std::function<void(const std::string&, const InputText&)>& each_file,
            const std::function<void(std::span<const TextFile>)>& each_folder);
  /// Hands over what the kustomizations and the charts give.
  void render(KubernetesVersion cluster_version,
              const std::function<void(const std::string&, const InputText&)>& each_file);
  /// Throws UsageError if they are given with no `--chart`.
  void check_chart_flags() const;
  /// The result is never freed: to take it apart as the program ends would cost a fifth of a large run.
  const Loaded& load();
  Features features() const;
  /// Throws UsageError for a flag that is no version.
  VersionChoice version() const;
  ClusterOptions options() const;

  std::vector<std::string> paths;
  std::string kubeconfig;
  std::string context;
  std::vector<std::string> kustomizations;
  std::vector<std::string> charts;
  Renderer renderer;
  /// For the objects of the files that name none.
  std::string ns = "default";
  std::string kubernetes_version;
  std::string config;
  std::int64_t seed = 0;
  bool required_during_execution = false;
  /// As in ReadOptions.
  bool is_at_peak = false;
  bool is_for_storing = false;
  bool skips_history = false;

 private:
  Otherwise otherwise_ = Otherwise::Nothing;
  std::optional<client::Kubeconfig> live_cluster_;
};

}  // namespace berth::cli
