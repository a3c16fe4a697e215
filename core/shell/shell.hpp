#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "cluster/cluster.hpp"
#include "shell/environment.hpp"

namespace berth {

/// A tainted control-plane node and three workers in two zones, as YAML.
std::string_view default_cluster_manifest();
/// The same, loaded.
Loaded default_cluster_files();

/// One command and what it printed.
struct Exchange {
  /// As typed, with its here-document, but without a pasted prompt.
  std::string command;
  /// Standard output and standard error together.
  std::string output;
  int status = 0;
};

struct Completion {
  /// Where in the line the word starts that the candidates would replace.
  std::size_t start;
  std::vector<std::string> candidates;
};

/// A terminal with kubectl in it, on a cluster of its own.
class Shell {
 public:
  /// Lets the cluster settle. `reader` is asked for the paths that are not among `files`.
  explicit Shell(Cluster cluster, FileReader reader = {});
  /// Leaves the cluster exactly as it is, and refuses every command that would change it.
  static Shell read_only(Cluster cluster);

  /// Runs every command in `text`. Each returns once the cluster has settled. It does not throw.
  std::vector<Exchange> run(std::string_view text);
  /// Whether `text` ends inside a quote, a here-document or a continued line.
  static bool is_unfinished(std::string_view text);
  /// For the word at the end of `line`.
  Completion complete(std::string_view line) const;

  Cluster& cluster() { return environment_.cluster; }
  /// The files that `cat >` has written, and that `-f` reads.
  std::map<std::string, std::string>& files() { return environment_.files; }

 private:
  explicit Shell(shell::Environment environment) : environment_(std::move(environment)) {}

  shell::Environment environment_;
};

}  // namespace berth
