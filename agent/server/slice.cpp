#include "server/slice.hpp"

#include <ctime>

namespace berth::server {
namespace {

using std::chrono::microseconds;

/// Enough for all that follows from an everyday write.
constexpr microseconds first_slice = 10ms;
/// Saving what was done, and telling the watchers, takes several times as long again.
constexpr microseconds later_slice = 2ms;
constexpr microseconds shortest_turn = 1500us;

}  // namespace

microseconds processor_time() {
  static_assert(CLOCKS_PER_SEC == 1'000'000);
  return microseconds(std::clock());
}

Slice::Slice(Cluster& cluster, Meter meter)
    : cluster_(cluster),
      meter_(std::move(meter)),
      end_(meter_() + (cluster.world().pace.is_behind ? later_slice : first_slice)) {}

/// A turn is timed from its first question, so that a controller gets on however long it takes to prepare.
std::function<bool()> Slice::start_turn() const {
  return [this, turn_end = std::optional<microseconds>()]() mutable {
    const microseconds used = meter_();
    if (turn_end) return used >= *turn_end;
    turn_end = std::max(end_, used + shortest_turn);
    return false;
  };
}

void Slice::react() {
  const auto start = [this] { return start_turn(); };
  bool was_busy = cluster_.work_a_round(start);
  while (was_busy && meter_() < end_) was_busy = cluster_.work_a_round(start);
  cluster_.world().pace.is_behind = was_busy;
}

void Slice::advance_to(Time time) {
  World& world = cluster_.world();
  while (!world.pace.is_behind) {
    const auto timer = cluster_.next_timer();
    if (!timer || *timer > time) break;
    world.api.now = std::max(*timer, world.now());
    react();
  }
  world.api.now = std::max(time, world.now());
}

}  // namespace berth::server
