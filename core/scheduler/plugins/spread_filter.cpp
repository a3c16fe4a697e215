#include <limits>

#include "base/lists.hpp"
#include "base/wording.hpp"
#include "scheduler/plugins/spread.hpp"

namespace berth {
namespace {

/// One `DoNotSchedule` constraint, with its counts.
class Skew {
 public:
  Skew(const CycleState& cycle, const SpreadConstraint& of, const NodeSet& labelled)
      : constraint(of),
        scope(nodes_in_scope(cycle, of, labelled)),
        peers(count_peers(cycle, of, scope)),
        self_(of.selector.matches(cycle.pod.labels) ? 1 : 0) {
    const Topology& topology = peers.topology;
    for (int domain = 1; domain < topology.domains(); ++domain) {
      if (ranges::none_of(topology.members(domain), [&](NodeId node) { return scope.has(node); })) continue;
      ++domains;
      const Low low{domain, peers.totals[domain]};
      if (low.pods < second_lowest_.pods) second_lowest_ = low;
      if (low.pods < lowest_.pods) std::swap(lowest_, second_lowest_);
    }
  }

  /// A domain and its count.
  struct Low {
    int domain = Topology::unlabelled;
    int pods = std::numeric_limits<int>::max() / 2;
  };

  int pods_around(NodeId node) const {
    return scope.has(node) ? peers.around(node) : peers.totals[peers.topology.domain_of[node]];
  }

  /// The emptiest domain, given what has changed on `node`. With too few domains, it is one that
  /// does not exist yet.
  Low lowest_seen_from(NodeId node) const {
    if (domains < constraint.min_domains) return {Topology::unlabelled, 0};
    if (!scope.has(node)) return lowest_;
    const Low here{peers.topology.domain_of[node], pods_around(node)};
    const Low elsewhere = lowest_.domain == here.domain ? second_lowest_ : lowest_;
    return here.pods < elsewhere.pods ? here : elsewhere;
  }

  /// The skew if the pod went to `node`.
  int at(NodeId node) const { return pods_around(node) + self_ - lowest_seen_from(node).pods; }

  void remove_crowded(NodeSet& nodes) const {
    const int lowest = domains < constraint.min_domains ? 0 : lowest_.pods;
    for (int domain = 1; domain < peers.topology.domains(); ++domain) {
      if (peers.totals[domain] + self_ - lowest <= constraint.max_skew) continue;
      for (const NodeId node : peers.topology.members(domain)) nodes.remove(node);
    }
  }

  const SpreadConstraint& constraint;
  NodeSet scope;
  DomainCounts peers;
  /// Those with a node in scope.
  int domains = 0;

 private:
  int self_;
  Low lowest_;
  Low second_lowest_;
};

Edits relax_spread(const UnfitNode& unfit) {
  Edits edits;
  for (const SpreadConstraint& constraint : unfit.pod.spec->spread) {
    const auto relax = [key = constraint.topology_key](Value& spec) {
      for (Value& each : spec.edit("topologySpreadConstraints").edit_items()) {
        if (each["topologyKey"].text() != key) continue;
        each.set("whenUnsatisfiable", "ScheduleAnyway");
        each.erase("minDomains");
      }
    };
    const auto honour_taints = [key = constraint.topology_key](Value& spec) {
      for (Value& each : spec.edit("topologySpreadConstraints").edit_items()) {
        if (each["topologyKey"].text() == key) each.set("nodeTaintsPolicy", "Honor");
      }
    };
    if (!constraint.required) continue;
    if (!constraint.honours_taints)
      edits.push_back(
          {tr("give the spread over {} nodeTaintsPolicy: Honor", constraint.topology_key), honour_taints});
    edits.push_back({tr("make the spread over {} ScheduleAnyway", constraint.topology_key), relax});
  }
  return edits;
}

constexpr Cause topology_key_missing{
    .message = "node(s) didn't match pod topology spread constraints (missing required label)",
    .code = Code::UnschedulableAndUnresolvable,
    .propose_edits = relax_spread,
    .retry_on = cluster_event::topology_changed};
constexpr Cause skew_too_large{.message = "node(s) didn't match pod topology spread constraints",
                               .code = Code::Unschedulable,
                               .propose_edits = relax_spread,
                               .retry_on = cluster_event::topology_changed};

class SpreadFilter final : public Filter {
 public:
  SpreadFilter(const CycleState& cycle, std::vector<SpreadConstraint> constraints)
      : Filter(cycle), constraints_(std::move(constraints)), labelled_(nodes_with_keys(cycle, constraints_)) {
    for (const SpreadConstraint& constraint : constraints_) skews_.emplace_back(cycle, constraint, labelled_);
  }

  void check(NodeId node, Status& status) const override {
    for (const Skew& skew : skews_) {
      if (!skew.peers.topology.labelled.has(node)) {
        status.add(topology_key_missing, [&] {
          return Evidence{
              say(skew.constraint), tr("the node has no such label"), {cycle_.nodes[node].title()}, field};
        });
      } else if (skew.at(node) > skew.constraint.max_skew) {
        status.add(skew_too_large, [&] { return describe(skew, node); });
      }
    }
  }

  void narrow(NodeSet& nodes) const override {
    nodes &= labelled_;
    for (const Skew& skew : skews_) skew.remove_crowded(nodes);
  }

  std::vector<NodeSet> alike_among(const NodeSet& rejected) const override { return {rejected & labelled_}; }

  Heeds heeds_on(NodeId node) const override {
    const auto has_peers = [&](const Skew& skew) {
      return skew.peers.at_start.may_yield(node, cycle_.spec.priority);
    };
    return ranges::any_of(skews_, has_peers) ? Heeds::Pods : Heeds::Nothing;
  }

 private:
  static constexpr const char* field = "spec.topologySpreadConstraints";

  static std::string say(const SpreadConstraint& constraint) {
    return tr("spread of {} over {} allows a skew of {}", constraint.selector.text(), constraint.topology_key,
              constraint.max_skew);
  }

  Evidence describe(const Skew& skew, NodeId node) const {
    const Topology& topology = skew.peers.topology;
    const Skew::Low lowest = skew.lowest_seen_from(node);
    const std::string floor = lowest.domain == Topology::unlabelled
                                  ? tr("the minimum counts as 0 with only {} of minDomains {}", skew.domains,
                                       skew.constraint.min_domains)
                                  : tr("{} has {}{}", topology.values[lowest.domain], lowest.pods,
                                       say_if_closed(skew, lowest.domain));
    const auto is_peer = [&](const Pod& pod) {
      return pod.ns == cycle_.pod.ns && !pod.deleted && skew.constraint.selector.matches(pod.labels);
    };
    return {say(skew.constraint),
            tr("it would be {}, as {} has {} and {}", skew.at(node),
               topology.values[topology.domain_of[node]], skew.pods_around(node), floor),
            titles(pods_to_blame(skew.peers.holders_around(node), is_peer)), field,
            1 - static_cast<double>(skew.constraint.max_skew) / skew.at(node)};
  }

  /// The usual trap: a domain that the pod cannot enter holds the minimum down.
  std::string say_if_closed(const Skew& skew, int domain) const {
    const auto is_open = [&](NodeId node) {
      const auto keeps_off = [&](const Taint& taint) { return repels(taint, cycle_.spec.tolerations); };
      return skew.scope.has(node) && ranges::none_of(cycle_.nodes[node].taints, keeps_off);
    };
    return ranges::any_of(skew.peers.topology.members(domain), is_open)
               ? ""
               : tr(" (its nodes are tainted, but count without nodeTaintsPolicy: Honor)");
  }

  std::vector<SpreadConstraint> constraints_;
  NodeSet labelled_;
  std::vector<Skew> skews_;
};

}  // namespace

std::unique_ptr<Filter> spread_filter(const CycleState& cycle, std::vector<SpreadConstraint> constraints) {
  return std::make_unique<SpreadFilter>(cycle, std::move(constraints));
}

}  // namespace berth
