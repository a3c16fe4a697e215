#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "api/pod.hpp"
#include "base/shared_map.hpp"
#include "base/shared_vector.hpp"
#include "scheduler/cache/node_counts.hpp"

namespace berth {

/// Keeps count, as pods come and go, of where the pods are that any plugin has asked about.
///
/// Pods with the same namespace and labels form a group, and a selector is tried once on each
/// group, never on each pod. References that it gives out stay valid, and stay up to date, until it is
/// copied. A copy shares with it all that neither has changed, so a fork costs only what it goes on to move.
class PodIndex {
 public:
  /// What a placed pod's term means for the pods that come after it.
  enum class TermType : std::uint8_t {
    RequiredAffinity,
    RequiredAntiAffinity,
    PreferredAffinity,
    PreferredAntiAffinity
  };

  /// One affinity term, and the pods that carry it.
  struct CarriedTerm {
    TermType type;
    PodTerm term;
    NodeCounts carriers;
  };

  /// Where a pod is counted. It is worked out once, so that moving the pod is cheap.
  struct Membership {
    int group;
    bool leaving;
    std::int32_t priority;
    std::vector<int> terms;
    std::vector<int> holdings;
  };

  Membership membership_of(const Pod& pod);
  /// `change` is 1 when the pod comes to `node`, and -1 when it goes.
  void count(const Membership& membership, NodeId node, int change);

  /// The pods that match all of `matchers`.
  const NodeCounts& matching(std::span<const PodMatcher> matchers);
  const NodeCounts& matching(const PodMatcher& matcher) { return matching({&matcher, 1}); }
  /// The terms of enrolled pods that match `pod`.
  std::vector<const CarriedTerm*> terms_about(const Pod& pod);
  const NodeCounts& holding_port(int port) { return holdings_.own(holding("port " + std::to_string(port))); }
  const NodeCounts& holding_claim(const std::string& id) { return holdings_.own(holding("claim " + id)); }
  /// Counts volumes, not pods: claims and disks that are named in the pod itself.
  const NodeCounts& holding_volumes() { return holdings_.own(holding("volume")); }

  bool matches(const PodMatcher& matcher, const Pod& pod) const;
  /// Call it before any pod of that namespace is enrolled.
  void set_namespace_labels(const std::string& ns, Labels labels) {
    namespace_labels_[ns] = std::move(labels);
  }
  /// Groups and queries are never dropped, so this only grows.
  std::int64_t size() const { return groups_.size() + queries_.size(); }

 private:
  struct Group {
    std::string ns;
    Labels labels;
    NodeCounts pods;
    std::vector<int> queries;
  };
  struct Query {
    std::vector<PodMatcher> matchers;
    NodeCounts pods;
    std::vector<int> terms;
  };
  /// From the hash of something to the ids that may have it.
  using Index = SharedMap<std::uint64_t, std::vector<int>>;

  int group_of(const Pod& pod);
  int query_for(std::span<const PodMatcher> matchers);
  int carried_term(TermType type, const PodTerm& term);
  int holding(const std::string& name);
  bool matches(const PodMatcher& matcher, const std::string& ns, const Labels& labels) const;
  void link_if_matching(int query, int group);

  SharedVector<Group> groups_;
  SharedVector<Query> queries_;
  SharedVector<CarriedTerm> terms_;
  SharedVector<NodeCounts> holdings_;
  std::map<std::string, Labels> namespace_labels_;

  Index groups_by_content_;
  Index queries_by_content_;
  Index groups_by_label_;
  Index queries_by_label_;
  SharedMap<std::string, int> holdings_by_name_;
};

}  // namespace berth
