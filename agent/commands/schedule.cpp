#include <chrono>

#include "advice/questions.hpp"
#include "commands/question.hpp"

namespace berth::cli {
namespace {

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

Action schedule_command(Flags& flags) {
  const auto given = std::make_shared<Question>();
  given->declare(flags);
  given->declare_scope(flags);
  return [given] {
    const Scope scope = given->take_scope();
    return given->answer([&](const Loaded& files, const ClusterOptions& options) {
      return schedule(files, options, given->accepted(), scope, steady_seconds);
    });
  };
}

}  // namespace berth::cli
