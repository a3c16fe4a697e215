#include <chrono>

#include "advice/questions.hpp"
#include "commands/inputs.hpp"

namespace berth::cli {

Action schedule_command(Flags& flags) {
  struct Given {
    Inputs inputs;
    Output output;
  };
  const auto given = std::make_shared<Given>();
  given->inputs.declare(flags, Flags::Need::Required);
  given->output.declare(flags);
  return [given] {
    const auto seconds = [] {
      return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
    };
    const ClusterOptions options = given->inputs.options();
    return given->output.print(schedule(given->inputs.load(), options, seconds));
  };
}

}  // namespace berth::cli
