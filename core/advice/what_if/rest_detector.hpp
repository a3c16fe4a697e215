#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "cluster/cluster.hpp"

namespace berth::forecast {

/// Tells when a run has nothing more to show.
///
/// A long Job keeps a cluster busy for as long as it has work. Once it has replaced its pods several times
/// with nothing else going on, each further round would be like the last, so its pods no longer count as
/// something to wait for.
class RestDetector {
 public:
  /// It looks no further ahead than `horizon`.
  explicit RestDetector(Time horizon) : horizon_(horizon) {}

  void observe(const Change& change, const Cluster& cluster);
  bool is_at_rest(const Cluster& cluster) const;

 private:
  bool is_steady(const Object& job) const;

  Time horizon_;
  /// By the Job's uid, how many of its pods have succeeded since anything but a Job's pod last came or went.
  std::map<std::string, std::int64_t> successes_;
  bool has_steady_job_ = false;
};

}  // namespace berth::forecast
