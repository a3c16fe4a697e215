#include "commands/processes.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <optional>

#include "base/json.hpp"
#include "base/parsing/reader.hpp"

namespace berth::cli {
namespace {

using Results = std::vector<std::optional<Workers::Records>>;

/// In memory that all the processes share.
struct Counters {
  std::atomic<std::size_t> next;
  std::atomic<std::size_t> done;
};

/// Takes tasks until none is left. One that throws has no result.
void work(Counters& counters, std::size_t count, const Workers::Task& task,
          const std::function<void(std::size_t, Workers::Records)>& keep) {
  for (std::size_t index = counters.next++; index < count; index = counters.next++) {
    try {
      Workers::Records records = task(index);
      ++counters.done;
      keep(index, std::move(records));
    } catch (const Error&) {
      return;
    }
  }
}

/// It writes a line for each record, and then one with the index of their task.
struct Child {
  pid_t pid;
  int file;
};

std::optional<Child> start_child(Counters& counters, std::size_t count, const Workers::Task& task) {
  const int file = memfd_create("results", MFD_CLOEXEC);
  const pid_t pid = file < 0 ? -1 : fork();
  if (pid > 0) return Child{pid, file};
  if (pid < 0) {
    close(file);
    return std::nullopt;
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Whatever happens, a child must not return into its parent's code.
  try {
    std::FILE* results = fdopen(file, "w");
    work(counters, count, task, [&](std::size_t index, const Workers::Records& records) {
      for (const Value& record : records) fmt::print(results, "{}\n", to_json(Value{{"record", record}}));
      fmt::print(results, "{}\n", to_json(Value{{"task", index}}));
    });
    _exit(std::fflush(results) == 0 ? 0 : 1);
  } catch (...) {
    _exit(1);
  }
}

void collect(const Child& child, Results& results) {
  int status = 0;
  const bool has_ended_well = waitpid(child.pid, &status, 0) == child.pid && status == 0;
  const auto size = static_cast<std::size_t>(lseek(child.file, 0, SEEK_END));
  void* const text = has_ended_well ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE, child.file, 0) : MAP_FAILED;
  close(child.file);
  if (text == MAP_FAILED) return;
  Workers::Records records;
  read_documents({static_cast<const char*>(text), size}, [&](const Value& line) {
    if (line.has("record")) return records.push_back(line["record"]);
    results[line["task"].integer()] = std::exchange(records, {});
  });
  munmap(text, size);
}

}  // namespace

std::function<Workers::Map> over_processes(std::size_t jobs) {
  return [jobs](std::size_t count, const Workers::Task& task, const Progress& progress) {
    void* const shared = std::min(jobs, count) < 2 ? MAP_FAILED
                                                   : mmap(nullptr, sizeof(Counters), PROT_READ | PROT_WRITE,
                                                          MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) return Workers::in_turn(count, task, progress);
    Counters& counters = *new (shared) Counters{};
    std::vector<Child> children;
    for (std::size_t started = 1; started < std::min(jobs, count); ++started) {
      if (const auto child = start_child(counters, count, task)) children.push_back(*child);
    }
    Results results(count);
    work(counters, count, task, [&](std::size_t index, Workers::Records records) {
      results[index] = std::move(records);
      progress(counters.done, count);
    });
    for (const Child& child : children) collect(child, results);
    munmap(shared, sizeof(Counters));
    // What failed anywhere is done again here, in order, so that its error is the one that one process gives.
    const auto finished = [&](std::size_t index) {
      return results[index] ? std::move(*results[index]) : task(index);
    };
    return Workers::in_turn(count, finished, Workers().progress);
  };
}

}  // namespace berth::cli
