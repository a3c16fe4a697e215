#pragma once

#include <string>
#include <vector>

#include "advice/answer.hpp"
#include "commands/command_line.hpp"
#include "input/loader.hpp"

namespace berth::cli {

/// `-o`, `--write` and `--verbose`.
struct Output {
  /// With every format that a question has, and `more`.
  void declare(Flags& flags, const std::vector<std::string>& more = {});
  void declare_format(Flags& flags, const std::vector<std::string>& formats);
  /// Throws UsageError for a `--write` that makes no sense, before any time goes on the answer.
  void check_usage() const;
  bool is_one_screen() const { return format == "text" && !is_verbose && writes.empty(); }
  /// Returns the exit status. `files` are those that the answer is about, if it is about any.
  int print(const Answer& answer, const Loaded* files = nullptr) const;

  std::string format = "text";
  bool is_verbose = false;
  /// Each is FORMAT=FILE.
  std::vector<std::string> writes = {};
  std::vector<std::string> offered_formats = {};
};

}  // namespace berth::cli
