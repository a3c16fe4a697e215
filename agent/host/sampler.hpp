#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "host/probes.hpp"

namespace berth::host {

/// Keeps readings fresh. Each probe has a thread, so one that hangs on a dead mount holds up nothing else.
/// The threads never touch a Value, which is not safe to share.
class Sampler {
 public:
  /// Waits for the first readings, or for `patience`. `on_news` is called on a probe's thread when a reading
  /// fails, recovers, or passes one of `thresholds`; never after the destructor.
  Sampler(std::vector<Probe> probes, std::span<const Threshold> thresholds, std::function<void()> on_news,
          Duration patience = 2s);
  Sampler(const Sampler&) = delete;
  Sampler& operator=(const Sampler&) = delete;
  /// Does not wait for the threads, since one may be stuck for good.
  ~Sampler();

  /// A probe that has been at work for longer than `patience` counts as failed.
  Readings readings() const;

  struct Shared;

 private:
  std::shared_ptr<Shared> shared_;
  Duration patience_;
};

}  // namespace berth::host
