#pragma once

#include <functional>
#include <string>

#include "advice/answer.hpp"
#include "advice/findings/scope.hpp"
#include "advice/fixes/fixes.hpp"
#include "cluster/cluster.hpp"

namespace berth {

struct PodQuestion {
  /// As `find_pod` takes them.
  std::string name;
  std::string ns = {};
  /// First places every pending pod that can be, as `schedule` does.
  bool after_scheduling = false;
  /// The gaps of which the user takes Berth's reading.
  std::vector<Gap::Reason> accepted = {};
};

/// `berth explain`. Throws Error if there is no such pod.
Answer explain(const Loaded& files, const ClusterOptions& options, const PodQuestion& question);

/// The same for a pod of a live cluster, with its `assessment` and `fixes`.
Answer explain(const Pod& pod, const Assessment& assessment, const std::vector<Fix>& fixes,
               const Cluster& cluster, const std::vector<Gap::Reason>& accepted = {});

/// `berth explain` with no pod: those that stay Pending once all are placed that can be, by cause.
Answer explain_pending(const Loaded& files, const ClusterOptions& options,
                       const std::vector<Gap::Reason>& accepted, const Scope& scope);
/// The same for those that are Pending in a live cluster.
Answer explain_pending(Cluster& cluster, const std::vector<Gap::Reason>& accepted, const Scope& scope);

/// `berth schedule`. `seconds` reads a clock, where there is one, for `schedulingSeconds`.
Answer schedule(const Loaded& files, const ClusterOptions& options,
                const std::vector<Gap::Reason>& accepted = {}, const Scope& scope = {},
                const std::function<double()>& seconds = {});

}  // namespace berth
