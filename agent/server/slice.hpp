#pragma once

#include <chrono>
#include <functional>

#include "cluster/cluster.hpp"

namespace berth::server {

/// Reads how much processor time has been used.
using Meter = std::function<std::chrono::microseconds()>;

/// This process's. Unlike the wall clock, it does not cut a small piece of work in two on a busy machine.
std::chrono::microseconds processor_time();

/// The time that the controllers get before the server answers requests again.
///
/// They work in their usual order until it has run out. Each then gets a short turn more, so that one with
/// much to do holds up none of the others.
class Slice {
 public:
  Slice(Cluster& cluster, Meter meter);

  /// Does what is due now. It leaves the cluster behind if that is too much.
  void react();
  /// Jumps from timer to timer while the cluster is not behind, and leaves the clock at `time`.
  void advance_to(Time time);

 private:
  std::function<bool()> start_turn() const;

  Cluster& cluster_;
  Meter meter_;
  std::chrono::microseconds end_;
};

}  // namespace berth::server
