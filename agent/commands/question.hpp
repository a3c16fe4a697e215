#pragma once

#include <functional>

#include "advice/findings/policy.hpp"
#include "advice/workers.hpp"
#include "commands/inputs.hpp"
#include "commands/output.hpp"
#include "commands/progress_line.hpp"

namespace berth::cli {

/// The flags of a command that asks about a cluster, and the steps that all of those take.
class Question {
 public:
  /// The inputs, `--accept`, `-o` with `more_formats`, and `--verbose`.
  void declare(Flags& flags, const std::vector<std::string>& more_formats = {});
  /// `-n` and `-A`.
  void declare_namespace(Flags& flags, const std::string& help);
  /// The same with `-l`, for a command that answers only for the objects that they choose.
  void declare_scope(Flags& flags);
  /// `--fail-on` and `--baseline`.
  void declare_policy(Flags& flags);
  /// `--jobs`.
  void declare_jobs(Flags& flags);

  /// These throw UsageError.
  std::vector<Gap::Reason> accepted() const;
  /// The answer then says that it is only for this scope.
  Scope scope();
  /// The same, and from here on manifests that name no namespace are in that of `-n`, as for kubectl.
  Scope take_scope();
  Policy policy(Severity least_severity = Severity::Error) const;
  Workers workers() const;
  bool is_for_one_screen() const { return output_.is_one_screen(); }
  /// `-n`, or else the live context's namespace if that is not `default`, or else "".
  std::string namespace_meant();

  /// Loads the inputs, asks, and prints the answer with the cluster that it is for. Returns the exit status.
  int answer(const std::function<Answer(const Loaded& files, const ClusterOptions& options)>& ask);

  Inputs inputs;
  /// For the manifests that an action applies.
  Renderer applied;
  std::string ns;
  bool is_for_all_namespaces = false;
  std::string selector;
  ProgressLine line;

 private:
  Output output_;
  std::vector<std::string> gap_names_;
  std::vector<std::string> fail_on_;
  std::vector<std::string> baselines_;
  std::int64_t jobs_ = 0;
  Scope answered_for_;
};

}  // namespace berth::cli
