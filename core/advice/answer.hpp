#pragma once

#include <string>
#include <vector>

#include "api/value.hpp"

namespace berth {

/// What a question about a cluster comes to, in both forms.
struct Answer {
  /// Puts the notes below the text, and into the JSON as `notes`.
  void add_notes(const std::vector<std::string>& notes);

  /// No is exit status 3: pending, blocked, or there are findings.
  bool is_yes;
  std::string text;
  Value json;
};

}  // namespace berth
