#include "advice/workers.hpp"

namespace berth {

std::vector<Workers::Records> Workers::in_turn(std::size_t count, const Task& task, const Progress& progress,
                                               const Meanwhile& meanwhile) {
  std::vector<Records> results;
  if (meanwhile && !meanwhile()) return results;
  for (std::size_t index = 0; index < count; ++index) {
    results.push_back(task(index));
    progress(index + 1, count);
  }
  return results;
}

}  // namespace berth
