#pragma once

#include <string>
#include <vector>

#include "advice/answer.hpp"
#include "commands/command_line.hpp"
#include "input/loader.hpp"

namespace berth::cli {

/// `-o` and `--verbose`.
struct Output {
  /// With every format that a question has, and `more`.
  void declare(Flags& flags, const std::vector<std::string>& more = {});
  void declare_format(Flags& flags, const std::vector<std::string>& formats);
  /// Returns the exit status. `files` are those that the answer is about, if it is about any.
  int print(const Answer& answer, const Loaded* files = nullptr) const;

  std::string format = "text";
  bool is_verbose = false;
};

}  // namespace berth::cli
