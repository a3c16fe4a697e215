#include "client/timer.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <cstdlib>
#include <utility>

namespace berth::client {

struct Timer::State {
  boost::asio::steady_timer timer;
  std::function<void()> action = {};
  /// Tells a wait that had already ended when its action was replaced.
  std::uint64_t generation = 0;
};

Timer::Timer(boost::asio::io_context& io) : state_(std::make_shared<State>(boost::asio::steady_timer(io))) {}

void Timer::set(Duration delay, std::function<void()> action) {
  state_->action = std::move(action);
  state_->timer.expires_after(delay);
  state_->timer.async_wait([state = state_, generation = ++state_->generation](boost::system::error_code) {
    if (generation == state->generation) std::exchange(state->action, {})();
  });
}

void Timer::cancel() {
  ++state_->generation;
  state_->timer.cancel();
  state_->action = {};
}

bool Timer::is_set() const { return state_->action != nullptr; }

Duration jittered(Duration most) { return most - Duration(arc4random_uniform(most.count() / 2 + 1)); }

Duration Backoff::next(Duration asked) {
  return asked + jittered(std::exchange(ceiling_, std::min(ceiling_ * 2, longest)));
}

}  // namespace berth::client
