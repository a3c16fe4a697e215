#pragma once

#include <functional>
#include <string>

#include "advice/what_if/run.hpp"
#include "advice/what_if/what_if.hpp"

namespace berth::forecast {

struct Action {
  /// "Draining n1".
  std::string title;
  std::function<void(Run&)> perform;
};

/// Each reads the words after its verb, and checks them against the cluster.
using ReadAction = Action(const WhatIf& question, const Cluster& cluster);
ReadAction drain_nodes, upgrade_nodes, fail_nodes, delete_nodes, taint_nodes, scale_workload, apply_files;

/// An object from the file that an action names.
struct Manifest {
  Kind kind;
  /// With its namespace.
  Value json;
  std::string file;
};

/// The objects in the files that the words after the verb name. Kinds that Berth does not model are left out.
std::vector<Manifest> manifests_in(const WhatIf& question, const Cluster& cluster);

/// Creates or updates the object, as `kubectl apply` would.
ObjectPtr apply_manifest(Registry& api, const Manifest& manifest);

Answer survive(const Baseline& baseline, const WhatIf& question);
Answer fit(const Baseline& baseline, const WhatIf& question);

}  // namespace berth::forecast
