#include "advice/lint/lint.hpp"

#include "commands/inputs.hpp"

namespace berth::cli {

Action lint_command(Flags& flags) {
  struct Given {
    Inputs inputs;
    Output output;
  };
  const auto given = std::make_shared<Given>();
  given->inputs.declare(flags, Flags::Need::Required);
  given->output.declare(flags);
  return [given] { return given->output.print(lint(given->inputs.load())); };
}

}  // namespace berth::cli
