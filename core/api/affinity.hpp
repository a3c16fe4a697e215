#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/selector.hpp"

// The rules by which a pod or a volume chooses nodes.
namespace berth {

inline constexpr std::string_view hostname_label = "kubernetes.io/hostname";
inline constexpr std::string_view zone_label = "topology.kubernetes.io/zone";
inline constexpr std::string_view region_label = "topology.kubernetes.io/region";
inline constexpr std::string_view old_zone_label = "failure-domain.beta.kubernetes.io/zone";
inline constexpr std::string_view old_region_label = "failure-domain.beta.kubernetes.io/region";

/// Requirements on a node's labels and name, which must all hold. An empty term matches no node.
struct NodeTerm {
  static NodeTerm from(const Value& json);
  bool empty() const { return labels.empty() && names.empty(); }
  bool matches(const std::string& node_name, const Labels& node_labels) const;
  std::string text() const;

  std::vector<Requirement> labels;
  /// From `matchFields`, which knows only `metadata.name`.
  std::vector<Requirement> names;
};

/// Terms of which one must match.
struct NodeSelector {
  /// Absent for null, which puts no limit on nodes.
  static std::optional<NodeSelector> from(const Value& json);
  bool matches(const std::string& node_name, const Labels& node_labels) const;
  std::string text() const;

  std::vector<NodeTerm> terms;
};

struct NodeAffinity {
  struct Preference {
    int weight;
    NodeTerm term;
  };

  static NodeAffinity from(const Value& json);

  std::optional<NodeSelector> required;
  std::vector<Preference> preferred;
};

/// Chooses pods by their namespace and labels.
struct PodMatcher {
  bool matches(const std::string& ns, const Labels& namespace_labels, const Labels& pod_labels) const;
  friend bool operator==(const PodMatcher&, const PodMatcher&) = default;

  Selector selector;
  /// A pod may be in one of these, or in one that `namespace_selector` matches.
  std::vector<std::string> namespaces;
  Selector namespace_selector = Selector::nothing();
};

/// One term of pod affinity or anti-affinity.
struct PodTerm {
  PodMatcher pods;
  std::string topology_key;
  /// 0 in a required term.
  int weight = 0;
};

struct PodAffinity {
  /// `own_namespace` is that of the pod which carries the terms.
  static PodAffinity from(const Value& json, const std::string& own_namespace);

  std::vector<PodTerm> required;
  std::vector<PodTerm> preferred;
};

struct SpreadConstraint {
  static SpreadConstraint from(const Value& json);

  std::string topology_key;
  int max_skew = 1;
  /// `DoNotSchedule`, as opposed to `ScheduleAnyway`.
  bool required = false;
  Selector selector = {};
  std::vector<std::string> match_label_keys = {};
  int min_domains = 1;
  bool honours_affinity = true;
  bool honours_taints = false;
};

}  // namespace berth
