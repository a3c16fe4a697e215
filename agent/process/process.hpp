#pragma once

#include <string>
#include <vector>

#include "base/time.hpp"

namespace berth::process {

/// A program to run. No shell sees its words.
struct Command {
  /// The first is looked for on PATH.
  std::vector<std::string> words;
  /// Variables, as NAME=VALUE, that add to Berth's own or replace them.
  std::vector<std::string> environment = {};
  /// Otherwise its standard input is empty.
  bool reads_input = false;
  /// Otherwise it writes to Berth's standard error.
  bool captures_errors = false;
  Duration patience;
  std::size_t most_mebibytes = 1;
};

struct Outcome {
  bool has_started = false;
  /// Empty if it succeeded. Otherwise it can follow the program's name: "failed with exit status 7".
  std::string failure = {};
  std::string output = {};
  std::string errors = {};
};

/// Waits for the program to end, and kills it if it takes too long or prints too much.
Outcome run(Command command);

}  // namespace berth::process
