#include "host/sampler.hpp"

#include <poll.h>
#include <sys/eventfd.h>

#include <condition_variable>
#include <mutex>
#include <thread>

#include "base/error.hpp"
#include "base/lists.hpp"

namespace berth::host {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Duration quick_poll = 150ms;
constexpr Duration poll_beside_alarm = 1s;
/// For a signal that only the metrics and the Node's capacity use.
constexpr Duration slow_poll = 5s;

/// The last word of one probe.
struct Slot {
  std::vector<Signal> signals;
  std::vector<Reading> readings = {};
  std::string failure = {};
  std::optional<Clock::time_point> busy_since = Clock::now();
};

}  // namespace

struct Sampler::Shared {
  std::mutex mutex;
  std::condition_variable answered;
  std::vector<Slot> slots;
  std::function<void()> on_news;
  /// Readable once the threads should end.
  Descriptor stop{eventfd(0, EFD_CLOEXEC)};
};

namespace {

/// What runs on one probe's thread.
class Worker {
 public:
  Worker(std::shared_ptr<Sampler::Shared> shared, Slot& slot, Probe probe,
         std::span<const Threshold> thresholds)
      : shared_(std::move(shared)), slot_(slot), probe_(std::move(probe)) {
    for (const Threshold& threshold : thresholds) {
      if (contains(probe_.signals, threshold.signal)) thresholds_.push_back(threshold);
    }
  }

  void operator()() {
    look();
    if (slot_.failure.empty()) set_alarms();
    while (rest()) look();
  }

 private:
  void look() {
    std::unique_lock lock(shared_->mutex);
    slot_.busy_since = Clock::now();
    lock.unlock();
    Slot fresh{.busy_since = std::nullopt};
    try {
      fresh.readings = probe_.read();
    } catch (const Error& error) {
      fresh.failure = error.what();
    }
    const std::vector<bool> sides = sides_of(fresh);
    lock.lock();
    fresh.signals = std::move(slot_.signals);
    slot_ = std::move(fresh);
    shared_->answered.notify_all();
    if (std::exchange(sides_, sides) != sides && shared_->on_news) shared_->on_news();
  }

  Reading reading_for(const Threshold& threshold, const Slot& slot) const {
    return slot.readings[std::find(probe_.signals.begin(), probe_.signals.end(), threshold.signal) -
                         probe_.signals.begin()];
  }

  /// Readings that are on the same side of every threshold are judged alike.
  std::vector<bool> sides_of(const Slot& slot) const {
    std::vector<bool> sides;
    if (!slot.failure.empty()) return sides;
    for (const Threshold& threshold : thresholds_) {
      for (const bool reclaiming : {false, true})
        sides.push_back(threshold.is_crossed(reading_for(threshold, slot), reclaiming));
    }
    return sides;
  }

  void set_alarms() {
    for (const Threshold& threshold : thresholds_) {
      if (Descriptor alarm = probe_.alarm(threshold, reading_for(threshold, slot_)); alarm.is_open())
        alarms_.push_back(std::move(alarm));
    }
  }

  Duration period() const {
    if (thresholds_.empty()) return slow_poll;
    return probe_.trusts_alarm && alarms_.size() == thresholds_.size() ? poll_beside_alarm : quick_poll;
  }

  /// Returns whether to go on.
  bool rest() {
    std::vector<pollfd> waits{{shared_->stop.number(), POLLIN, 0}};
    // A stall trigger is always readable, and signals by priority. An eventfd signals by being readable.
    const short signal = probe_.trusts_alarm ? POLLPRI : POLLIN;
    for (const Descriptor& alarm : alarms_) waits.push_back({alarm.number(), signal, 0});
    poll(waits.data(), waits.size(), static_cast<int>(period().count()));
    for (const pollfd& wait : std::span(waits).subspan(1)) {
      eventfd_t count = 0;
      if ((wait.revents & POLLIN) != 0) eventfd_read(wait.fd, &count);
      // Its cgroup is gone.
      if ((wait.revents & POLLERR) != 0) alarms_.clear();
    }
    return waits.front().revents == 0;
  }

  std::shared_ptr<Sampler::Shared> shared_;
  /// Only this thread writes it, under the lock.
  Slot& slot_;
  Probe probe_;
  std::vector<Threshold> thresholds_;
  std::vector<Descriptor> alarms_;
  std::vector<bool> sides_;
};

bool has_answered(const Slot& slot) { return !slot.readings.empty() || !slot.failure.empty(); }

}  // namespace

Sampler::Sampler(std::vector<Probe> probes, std::span<const Threshold> thresholds,
                 std::function<void()> on_news, Duration patience)
    : shared_(std::make_shared<Shared>()), patience_(patience) {
  shared_->slots = map_to(probes, [](const Probe& probe) { return Slot{probe.signals}; });
  std::unique_lock lock(shared_->mutex);
  for (std::size_t index = 0; index < probes.size(); ++index)
    std::thread(Worker(shared_, shared_->slots[index], std::move(probes[index]), thresholds)).detach();
  shared_->answered.wait_for(lock, patience, [&] { return ranges::all_of(shared_->slots, has_answered); });
  shared_->on_news = std::move(on_news);
}

Sampler::~Sampler() {
  const std::lock_guard lock(shared_->mutex);
  shared_->on_news = {};
  eventfd_write(shared_->stop.number(), 1);
}

Readings Sampler::readings() const {
  const std::lock_guard lock(shared_->mutex);
  Readings readings;
  for (const Slot& slot : shared_->slots) {
    const bool hangs =
        !has_answered(slot) || (slot.busy_since && Clock::now() - *slot.busy_since > patience_);
    const std::string failure = hangs ? "no answer in " + format_duration(patience_) : slot.failure;
    for (std::size_t index = 0; index < slot.signals.size(); ++index) {
      if (failure.empty()) {
        readings.set(slot.signals[index], slot.readings[index]);
      } else {
        readings.set_failed(slot.signals[index], failure);
      }
    }
  }
  return readings;
}

}  // namespace berth::host
