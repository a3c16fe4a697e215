#include "process/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <optional>

#include "base/lists.hpp"

namespace berth::process {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

void inherit_environment(std::vector<std::string>& variables) {
  for (char** each = environ; *each; ++each) {
    const std::string_view inherited = *each;
    const std::string_view name = inherited.substr(0, inherited.find('=') + 1);
    if (ranges::none_of(variables, [&](const std::string& own) { return own.starts_with(name); }))
      variables.emplace_back(inherited);
  }
}

/// All that comes before the end, or nothing if that takes too long or is too much.
std::optional<std::string> read_all(int descriptor, const Command& command) {
  const auto deadline = std::chrono::steady_clock::now() + command.patience;
  std::string text;
  std::array<char, 4096> piece{};
  while (text.size() <= command.most_mebibytes << 20) {
    const auto left = std::chrono::ceil<Duration>(deadline - std::chrono::steady_clock::now());
    if (left <= 0ms) break;
    pollfd wanted{descriptor, POLLIN, 0};
    if (poll(&wanted, 1, static_cast<int>(left.count())) <= 0) continue;
    const ssize_t count = read(descriptor, piece.data(), piece.size());
    if (count <= 0) return text;
    text.append(piece.data(), count);
  }
  return std::nullopt;
}

/// Gives 0, or the number of the error. `errors` is negative to leave standard error as it is.
int spawn(pid_t& child, Command& command, int output, int errors) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  if (errors >= 0) posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  if (!command.reads_input)
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  const int failure =
      posix_spawnp(&child, command.words.front().c_str(), &actions, nullptr,
                   pointers_to(command.words).data(), pointers_to(command.environment).data());
  posix_spawn_file_actions_destroy(&actions);
  return failure;
}

Outcome not_started(int error) { return {.failure = fmt::format("cannot start: {}", std::strerror(error))}; }

Outcome await(pid_t child, int output, const Command& command) {
  std::optional<std::string> text = read_all(output, command);
  if (!text) kill(child, SIGKILL);
  int status = 0;
  waitpid(child, &status, 0);
  Outcome outcome{.has_started = true};
  if (!text) {
    outcome.failure = fmt::format("took over {} or printed over {} MiB", format_duration(command.patience),
                                  command.most_mebibytes);
  } else if (WIFSIGNALED(status)) {
    outcome.failure = fmt::format("was killed by signal {}", WTERMSIG(status));
  } else if (status != 0) {
    outcome.failure = fmt::format("failed with exit status {}", WEXITSTATUS(status));
  } else {
    outcome.output = std::move(*text);
  }
  return outcome;
}

}  // namespace

Outcome run(Command command) {
  inherit_environment(command.environment);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return not_started(errno);
  // A file, since a second pipe could fill up while the first is being read.
  const int errors = command.captures_errors ? memfd_create("errors", MFD_CLOEXEC) : -1;
  pid_t child = 0;
  const int failure = spawn(child, command, ends[1], errors);
  close(ends[1]);
  Outcome outcome = failure == 0 ? await(child, ends[0], command) : not_started(failure);
  close(ends[0]);
  if (errors >= 0) {
    lseek(errors, 0, SEEK_SET);
    outcome.errors = read_all(errors, command).value_or("");
    close(errors);
  }
  return outcome;
}

}  // namespace berth::process
