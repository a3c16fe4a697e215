#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "api/budget.hpp"
#include "api/pod.hpp"
#include "api/workload.hpp"
#include "input/loader.hpp"
#include "scheduler/cache/node_index.hpp"

namespace berth::linting {

/// A place where someone wrote a pod's spec: a workload, a CronJob, or a pod that has neither above it.
struct Subject {
  const PodSpec& spec() const { return *pod->spec; }
  /// The kind that makes its pods, even if that object is not in the files.
  bool is_run_by(Kind kind) const {
    return object->kind == kind || (object->owner && object->owner->kind == kind);
  }
  bool is_bare_pod() const { return object->kind == Kind::Pod && !object->owner; }
  /// Whether it is meant to have no pods at present.
  bool is_idle() const { return replicas == 0; }

  ObjectPtr object;
  /// Where the pod's spec is in `object`: "spec.template.spec".
  std::string path;
  /// The object itself, or a pod such as it would make.
  Ptr<Pod> pod;
  /// Absent where it states none. An autoscaler may then be in charge.
  std::optional<std::int64_t> replicas = {};
  /// Its autoscaler's minimum, if it has one.
  std::optional<std::int64_t> least_replicas = {};
  /// Those of its pods that are neither finished nor terminating.
  std::vector<Ptr<Pod>> pods = {};
};

/// What a selector finds, among the pods that exist and those that templates describe.
struct Matches {
  struct Entry {
    const Pod* pod;
    const Subject* subject;
  };

  /// How many pods these are meant to be, if that can be known.
  std::optional<std::int64_t> scale() const;
  /// The fewest that they may be, where they are all of one autoscaled workload.
  std::optional<std::int64_t> least_scale() const;

  std::vector<Entry> entries;
};

/// The objects, arranged so that a rule asks about each workload once and never scans every pod.
class Survey {
 public:
  using PodsByDomain = std::map<int, std::vector<const Pod*>>;

  Survey(const Loaded& files, ObjectSet surroundings);

  bool has_nodes() const { return !nodes.all().empty(); }
  /// The nodes that pass `nodeSelector` and required node affinity.
  NodeSet selected(const PodSpec& spec) const;
  /// Those of them that would take a new pod, room apart.
  NodeSet open_to(const PodSpec& spec) const;
  /// Absent for a pod that has no node, or whose node is not in the files.
  std::optional<NodeId> node_of(const Pod& pod) const;

  const Matches& matching(const PodMatcher& matcher) const;
  /// The pods among `matches` that have a node.
  const PodsByDomain& by_domain(const Matches& matches, const Topology& topology) const;

  ObjectSet objects;
  std::deque<Subject> subjects;
  NodeIndex nodes;
  /// For each pod or template that has a budget, the one that was written first.
  std::unordered_map<const Pod*, const Budget*> first_budgets;

 private:
  void add_node(Ptr<Node> node);
  Subject* subject_for(const ObjectPtr& object);
  void file(const Pod& pod, const Subject& subject);
  std::vector<std::string> namespaces_of(const PodMatcher& matcher) const;

  NodeSet unready_;
  std::unordered_map<std::string, NodeId> node_ids_;
  std::unordered_map<std::string, Subject*> subjects_by_key_;
  /// For each namespace, by `anchors_of`.
  std::map<std::string, std::unordered_map<std::uint64_t, std::vector<Matches::Entry>>> filed_;
  /// Memos of `matching`, by the matcher's text, and of `by_domain`. Every pod is filed before the first is
  /// asked, so no entry goes stale.
  mutable std::unordered_map<std::string, Matches> matches_;
  mutable std::map<std::pair<const Matches*, const Topology*>, PodsByDomain> domains_;
};

}  // namespace berth::linting
