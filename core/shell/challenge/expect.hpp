#pragma once

#include <optional>
#include <string>

#include "shell/call.hpp"

/// What the `expect` commands share. Each prints nothing if it holds, and one sentence if it does not.
/// The sentences also read right later on, when a challenge tells what went wrong on the way.
/// They are in the reader's language.
namespace berth::shell {

/// Prints `sentence`, and fails.
void report_unmet(Call& call, std::string sentence);

/// That of `-n`, or else the one that the challenge started in, or else the context's.
std::string expected_namespace(const Call& call);

/// What `TYPE` or `TYPE/NAME` names.
struct Target {
  Target(const Call& call, const std::string& word);

  /// Null if it does not exist.
  ObjectPtr find(const ObjectSet& objects) const { return objects.find(kind, ns, name); }
  /// "deployment/web".
  std::string title() const;

  Kind kind;
  std::string ns;
  /// Empty for a whole type.
  std::string name;
};

/// The range that `--at-least`, `--at-most` and `--exactly` give.
class Bounds {
 public:
  explicit Bounds(const Arguments& args);

  bool is_given() const { return least_ || most_; }
  bool must_be_none() const { return most_ == 0; }
  /// The bound that `number` misses, such as "at least 2" or "none". Empty if it is in range.
  std::string missed_by(std::int64_t number) const;

 private:
  std::optional<std::int64_t> least_;
  std::optional<std::int64_t> most_;
};

}  // namespace berth::shell
