#pragma once

#include <functional>
#include <vector>

#include "base/value.hpp"

namespace berth {

using Progress = std::function<void(std::size_t done, std::size_t total)>;

/// Does runs that do not depend on each other. The core has no threads, so whoever has more cores supplies
/// a `map` that uses them.
struct Workers {
  /// JSON maps, none of them larger than an object may be. They are all that a task gives back: it may run in
  /// another process, and so must change nothing that outlives it.
  using Records = std::vector<Value>;
  using Task = std::function<Records(std::size_t index)>;
  /// The caller's own work, during which others may start on the tasks. Returns whether those are needed
  /// after all.
  using Meanwhile = std::function<bool()>;
  /// The results of the tasks from 0 to `count`, in that order, or none if they are not needed.
  using Map = std::vector<Records>(std::size_t count, const Task& task, const Progress& progress,
                                   const Meanwhile& meanwhile);

  static Map in_turn;

  std::vector<Records> run(std::size_t count, const Task& task, const Meanwhile& meanwhile = {}) const {
    return map(count, task, progress, meanwhile);
  }
  /// For runs that are only a step of what the user waits for.
  Workers quiet() const { return {map}; }

  std::function<Map> map = in_turn;
  Progress progress = [](std::size_t, std::size_t) {};
};

}  // namespace berth
