#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "cluster/cluster.hpp"
#include "shell/environment.hpp"
#include "shell/exchange.hpp"

namespace berth {

/// A tainted control-plane node and three workers in two zones, as YAML.
std::string_view default_cluster_manifest();
/// The same, loaded.
Loaded default_cluster_files(Features features = {}, VersionChoice choice = {});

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
  const shell::Environment& environment() const { return environment_; }
  /// Whether the caller opens an editor for `Exchange::edit`. Without one, `vim` and `kubectl edit` fail.
  void set_has_editor(bool has_editor) { environment_.has_editor = has_editor; }
  /// These four are as in Environment.
  void set_wording(Value catalogue) { environment_.wording = std::move(catalogue); }
  void pin_version() { environment_.is_version_pinned = true; }
  void on_progress(std::function<void(double)> listener) { environment_.on_progress = std::move(listener); }
  void on_answer(std::function<void(Value)> listener) { environment_.on_answer = std::move(listener); }
  /// Puts all that has run so far beyond the reach of `undo`.
  void forget_checkpoints() { environment_.checkpoints.clear(); }
  /// The files that `cat >` has written, and that `-f` reads.
  std::map<std::string, std::string>& files() { return environment_.files; }

 private:
  explicit Shell(shell::Environment environment) : environment_(std::move(environment)) {}

  shell::Environment environment_;
};

}  // namespace berth
