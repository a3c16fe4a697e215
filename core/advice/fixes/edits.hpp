#pragma once

#include <functional>
#include <string>
#include <vector>

#include "scheduler/verdict.hpp"

namespace berth {

/// One change, to the pod or to the node that it is meant to get onto.
struct Edit {
  std::string description;
  /// Takes a pod's spec, which may be the pod's own or its template's. Absent for a node's edit.
  std::function<void(Value& spec)> on_spec = {};
  /// Takes the whole Node, and comes with the command that does the same.
  std::function<void(Value& node)> on_node = {};
  std::string command = {};
  /// The same for edits that differ only in a node or an amount. Empty where the description will do.
  std::string gist = {};
};

/// A pod, and a node that turns it down.
struct Standoff {
  const Pod& pod;
  const Node& node;
  /// What the node has left.
  const ResourceList& free;
};

/// The changes that might each lift `failure`, the most fitting first. They are guesses until they are tried.
std::vector<Edit> edits_against(const Failure& failure, const Standoff& standoff);

/// What it takes for the scheduler to look at the pod at all.
std::vector<Edit> edits_to_queue(const Pod& pod, const Decision& decision);

}  // namespace berth
