#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "advice/findings/finding.hpp"
#include "advice/section.hpp"
#include "api/features.hpp"
#include "api/gap.hpp"
#include "base/value.hpp"

namespace berth {

/// What a question about a cluster comes to, for people and for programs.
struct Answer {
  /// The numbers are exit statuses. No is for a pod that is pending, an action that ends badly, or findings.
  enum class Status : std::uint8_t { Yes = 0, No = 3, Unknown = 4 };

  std::string text(Detail detail = Detail::OneScreen) const;

  /// Puts all the gaps into the JSON, and those that count into the text. An unknown answer starts with them,
  /// under the sentence `doubt`, which also becomes its summary.
  void add_gaps(const std::string& doubt, const Gaps& counted, const Gaps& uncounted);
  /// Puts the notes below the text, and into the JSON as `notes`.
  void add_notes(const std::vector<std::string>& notes);
  void name_version(Features features) { json.set("kubernetesVersion", features.version().text()); }
  /// Puts another sentence first. The rest then follows `transition`.
  void overrule(const std::string& summary, Section grounds, const std::string& transition);

  Status status;
  /// The verdict in one sentence.
  std::string headline;
  std::vector<Section> sections;
  Value json;
  /// For the outputs that CI reads.
  Findings findings = {};
  /// The gaps that count against it, for the same outputs.
  std::vector<Gap> counted_gaps = {};
};

/// "yes", "no" or "unknown".
std::string_view name_of(Answer::Status status);

}  // namespace berth
