#include "advice/lint/lint.hpp"

#include "commands/question.hpp"

namespace berth::cli {

Action lint_command(Flags& flags) {
  const auto given = std::make_shared<Question>();
  given->declare(flags, {"baseline"});
  given->declare_scope(flags);
  given->declare_policy(flags);
  return [given] {
    const Locate locate = [&](const FieldOf& field) { return given->inputs.renderer.locate(field); };
    const Review review{given->policy(Severity::Note), given->take_scope(), locate};
    return given->answer([&](const Loaded& files, const ClusterOptions& /*options*/) {
      return lint(files, given->accepted(), review);
    });
  };
}

}  // namespace berth::cli
