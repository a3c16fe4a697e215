#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "api/text_file.hpp"
#include "cluster/cluster.hpp"

namespace berth {

namespace shell {

inline constexpr std::size_t most_file_mebibytes = 64;

/// What lasts from one command to the next.
struct Environment {
  /// The cluster as it was before a command.
  struct Checkpoint {
    Cluster cluster;
    std::string command;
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
  /// The exit status of the last command.
  int status = 0;
  /// The cluster mirrors a real one: no command changes it, and its controllers never run.
  bool is_read_only = false;
};

/// `path` without a leading "./", as `Environment::files` spells it.
std::string plain_path(std::string_view path);

}  // namespace shell
}  // namespace berth
