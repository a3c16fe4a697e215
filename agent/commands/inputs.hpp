#pragma once

#include <string>
#include <vector>

#include "advice/answer.hpp"
#include "cluster/cluster.hpp"
#include "commands/command_line.hpp"

namespace berth::cli {

/// The contents of a file, or of standard input for "-". Throws Error.
std::string read_file(const std::string& path);

/// The path itself, or the manifests directly in the folder there.
std::vector<std::string> files_at(const std::string& path);

/// The flags that say which cluster is meant: `-f`, `--config`, `--seed` and `--required-during-execution`.
struct Inputs {
  void declare(Flags& flags, Flags::Need need_files);
  /// A folder stands for the manifests directly in it.
  Loaded load() const;
  ClusterOptions options() const;

  std::vector<std::string> paths;
  std::string config;
  std::int64_t seed = 0;
  bool required_during_execution = false;
};

/// `-o`.
struct Output {
  void declare(Flags& flags);
  /// Returns the exit status.
  int print(const Answer& answer) const;

  std::string format = "text";
};

}  // namespace berth::cli
