#pragma once

#include <functional>
#include <string>
#include <vector>

#include "advice/answer.hpp"
#include "advice/findings/policy.hpp"
#include "advice/workers.hpp"
#include "base/text_file.hpp"
#include "cluster/cluster.hpp"

namespace berth {

struct WhatIf {
  /// The action and its arguments: "drain", "n1".
  std::vector<std::string> words;
  /// Chooses nodes by their labels.
  std::string selector = {};
  std::string replicas = {};
  /// For add and replace.
  std::string nodes = {};
  /// With any of these, an upgrade replaces its machines.
  struct Upgrade {
    std::string preset;
    std::string surge;
    std::string max_unavailable;
  } upgrade = {};
  std::string drain_timeout = {};
  /// Empty where none was given.
  std::string ns = {};
  /// Every autoscaled workload is at its maximum.
  bool is_at_peak = false;
  /// As in Loaded.
  FeatureSet dropped_gates = {};
  /// The gaps of which the user takes Berth's reading.
  std::vector<Gap::Reason> accepted = {};
  /// The manifests at a path that the action names.
  FileReader read = {};
  /// The Helm releases that `read` has rendered.
  std::function<std::vector<std::string>()> releases = {};
  /// What fails it, besides a verdict that is not safe. Only an outage can be accepted.
  Review review = {};
  Workers workers = {};
  /// Only one screen of text is to be shown, so a timeline that is too long for that is left unfinished.
  bool is_for_one_screen = false;
};

/// `berth what-if`. `make_cluster` gives a fresh copy of the cluster at each call.
Answer what_if(const std::function<Cluster()>& make_cluster, const WhatIf& question);

/// Whether the words ask only what becomes of the workloads as they are.
bool leaves_workloads_alone(const WhatIf& question);

/// The names of the actions.
std::vector<std::string> what_if_actions();

/// One line for each action, for help texts.
std::string what_if_usage();

/// The words of a question make no sense, whatever the cluster.
struct Misworded : Error {
  explicit Misworded(std::string cause) : Error(std::move(cause)) {}
};

}  // namespace berth
