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
  /// On the files that it names.
  std::vector<std::string> notes = {};
};

/// Each reads the words after its verb, and checks them against the cluster.
using ReadAction = Action(const WhatIf& question, const Cluster& cluster);
ReadAction drain_nodes, upgrade_nodes, fail_nodes, delete_nodes, taint_nodes, scale_workload, apply_files,
    add_nodes, replace_nodes;

/// What the files that an action names hold.
struct Manifests {
  /// In the order of their kinds, and without the harmless ones.
  std::vector<Document> documents;
  Gaps gaps;
  std::vector<std::string> notes;
  /// What goes when they are applied, since a Helm release no longer has it.
  std::vector<Key> dropped;
};

/// "Deployment default/web".
std::string title_of(const Document& manifest);

/// The words after the verb name the files.
Manifests manifests_in(const WhatIf& question, const Cluster& cluster);
/// Creates or updates the object, as `kubectl apply` would.
ObjectPtr apply_manifest(Registry& api, const Document& manifest);
Action application_of(const Manifests& manifests, const Cluster& cluster, std::string title);
/// Puts every autoscaler's minimum at its maximum.
void scale_to_peak(Cluster& cluster);

Action drain_of(const std::vector<std::string>& nodes, const WhatIf& question = {});
/// "Losing n1". No new machine starts in a zone that is lost.
Action failure_of(const std::vector<std::string>& nodes, bool is_by_zone);

Answer survive(const Baseline& baseline, const WhatIf& question);
Answer change_version(const Baseline& baseline, const WhatIf& question);
Answer fit(const Baseline& baseline, const WhatIf& question);

}  // namespace berth::forecast
