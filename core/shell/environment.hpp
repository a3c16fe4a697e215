#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/text_file.hpp"
#include "cluster/cluster.hpp"
#include "shell/challenge/challenge.hpp"

namespace berth {

namespace shell {

inline constexpr std::size_t most_file_mebibytes = 64;

/// What lasts from one command to the next.
struct Environment {
  /// The cluster as it was before a command.
  struct Checkpoint {
    Cluster cluster;
    std::string command;
    std::optional<Challenge> challenge;
  };

  /// As a FileReader, but the shell's own files come first.
  std::vector<TextFile> read(const std::string& path) const;
  void write(const std::string& path, std::string text, bool appends);

  Cluster cluster;
  FileReader reader = {};
  std::map<std::string, std::string> files = {};
  std::map<std::string, std::string> variables = {};
  /// The namespace of kubectl's context.
  std::string ns = "default";
  /// For `undo`, oldest first.
  std::deque<Checkpoint> checkpoints = {};
  std::optional<Challenge> challenge = {};
  /// The sentence of the last `expect` that failed.
  std::string unmet_expectation = {};
  /// Objects as `kubectl edit` last showed them, by uid.
  std::map<std::string, Value> opened_objects = {};
  /// The labels that each deleted Node last had.
  std::map<std::string, Labels> deleted_nodes = {};
  /// The catalogue of the reader's language, as `Speaking` takes it.
  Value wording = {};
  /// The exit status of the last command.
  int status = 0;
  /// That of the first cluster. A later one has it too, unless its files or its flag say otherwise.
  KubernetesVersion first_version = cluster.features().version();
  /// Only the flag may. So it is in a scenario or a link that stores no version.
  bool is_version_pinned = false;
  /// The cluster mirrors a real one: no command changes it, and its controllers never run.
  bool is_read_only = false;
  bool has_editor = false;
  /// This is a copy on which a goal is being tried, so nothing that happens counts against the challenge.
  bool is_trial = false;
  /// Is told how far a long question has got, from 0 to 1.
  std::function<void(double fraction)> on_progress = [](double /*fraction*/) {};
  /// If present, it takes the JSON of an answer, and nothing is printed.
  std::function<void(Value json)> on_answer = {};
};

/// `path` without a leading "./", as `Environment::files` spells it.
std::string plain_path(std::string_view path);

}  // namespace shell
}  // namespace berth
