#pragma once

#include <functional>
#include <string>

#include "advice/answer.hpp"
#include "cluster/cluster.hpp"

namespace berth {

struct PodQuestion {
  /// As `find_pod` takes them.
  std::string name;
  std::string ns = {};
  /// First places every pending pod that can be, as `schedule` does.
  bool after_scheduling = false;
};

/// `berth explain`. Throws Error if there is no such pod.
Answer explain(const Loaded& files, const ClusterOptions& options, const PodQuestion& question);

/// `berth schedule`. `seconds` reads a clock, where there is one, for `schedulingSeconds`.
Answer schedule(const Loaded& files, const ClusterOptions& options,
                const std::function<double()>& seconds = {});

}  // namespace berth
