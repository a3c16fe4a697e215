#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/value.hpp"

namespace berth {

/// Text that a command wants changed in the page's editor.
struct EditRequest {
  std::string title;
  std::string text;
  /// The command that takes the new text as a here-document.
  std::string save;
};

/// The way on after a change that pods cannot take in place.
struct PodReplacement {
  std::vector<std::string> pods;
  std::string command;
  /// `command` only deletes the pods. The interpreter, which knows the refused line, adds that to it.
  bool repeats_line = false;
};

/// One command and what it printed.
struct Exchange {
  /// As typed, with its here-document, but without a pasted prompt.
  std::string command;
  /// Standard output and standard error together.
  std::string output;
  int status = 0;
  /// It changed nothing, in the cluster or in the shell, so a replay may leave it out.
  bool is_question = false;
  std::optional<EditRequest> edit = {};
  std::optional<PodReplacement> replacement = {};
  /// The `gaps` of an answer that is unknown.
  Value gaps = {};
};

}  // namespace berth
