#include "commands/processes.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <list>
#include <memory>
#include <optional>
#include <tuple>
#include <utility>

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

/// A process that works on the tasks. It writes a line for each record, and then one with the index of their
/// task. Unless its results are collected, it is ended.
class Child {
 public:
  Child(Counters& counters, std::size_t count, const Workers::Task& task)
      : file_(memfd_create("results", MFD_CLOEXEC)), pid_(file_ < 0 ? -1 : fork()) {
    if (pid_ == 0) work_and_exit(counters, count, task);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (pid_ > 0) {
      kill(pid_, SIGKILL);
      waitpid(pid_, nullptr, 0);
    }
    if (file_ >= 0) close(file_);
  }

  void collect(Results& results) {
    int status = 0;
    const pid_t pid = std::exchange(pid_, -1);
    const bool has_ended_well = pid > 0 && waitpid(pid, &status, 0) == pid && status == 0;
    if (!has_ended_well) return;
    const auto size = static_cast<std::size_t>(lseek(file_, 0, SEEK_END));
    void* const text = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file_, 0);
    if (text == MAP_FAILED) return;
    Workers::Records records;
    read_documents({static_cast<const char*>(text), size}, [&](const Value& line) {
      if (line.has("record")) return records.push_back(line["record"]);
      results[line["task"].integer()] = std::exchange(records, {});
    });
    munmap(text, size);
  }

 private:
  [[noreturn]] void work_and_exit(Counters& counters, std::size_t count, const Workers::Task& task) const {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // The parent has work that only it can do, and so goes first.
    constexpr int niceness = 3;
    std::ignore = nice(niceness);
    // Whatever happens, a child must not return into its parent's code.
    try {
      std::FILE* results = fdopen(file_, "w");
      work(counters, count, task, [&](std::size_t index, const Workers::Records& records) {
        for (const Value& record : records) fmt::print(results, "{}\n", to_json(Value{{"record", record}}));
        fmt::print(results, "{}\n", to_json(Value{{"task", index}}));
      });
      _exit(std::fflush(results) == 0 ? 0 : 1);
    } catch (...) {
      _exit(1);
    }
  }

  int file_;
  pid_t pid_;
};

/// Null if there is no such memory to be had.
std::shared_ptr<Counters> shared_counters() {
  void* const memory =
      mmap(nullptr, sizeof(Counters), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
  return {new (memory) Counters{}, [](Counters* counters) { munmap(counters, sizeof(Counters)); }};
}

}  // namespace

std::function<Workers::Map> over_processes(std::size_t jobs) {
  return [jobs](std::size_t count, const Workers::Task& task, const Progress& progress,
                const Workers::Meanwhile& meanwhile) {
    const std::size_t processes = std::min(jobs, meanwhile ? count + 1 : count);
    const auto counters = processes < 2 ? nullptr : shared_counters();
    if (!counters) return Workers::in_turn(count, task, progress, meanwhile);
    std::list<Child> children;
    while (children.size() + 1 < processes) children.emplace_back(*counters, count, task);
    if (meanwhile && !meanwhile()) return std::vector<Workers::Records>();

    Results results(count);
    work(*counters, count, task, [&](std::size_t index, Workers::Records records) {
      results[index] = std::move(records);
      progress(counters->done, count);
    });
    for (Child& child : children) child.collect(results);
    // What failed anywhere is done again here, in order, so that its error is the one that one process gives.
    const auto finished = [&](std::size_t index) {
      return results[index] ? std::move(*results[index]) : task(index);
    };
    return Workers().run(count, finished);
  };
}

}  // namespace berth::cli
