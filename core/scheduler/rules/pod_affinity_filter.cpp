#include "scheduler/rules/pod_affinity_filter.hpp"

#include <fmt/core.h>

#include "api/lists.hpp"
#include "api/text.hpp"
#include "scheduler/rules/domain_counts.hpp"

namespace berth {
namespace {

/// "app=web on zone", with the namespaces where they are not simply the pod's own.
std::string say_term(const PodTerm& term, const std::string& own_namespace) {
  const PodMatcher& pods = term.pods;
  std::string text = pods.selector.matches_everything() ? "any pod" : pods.selector.text();
  if (pods.selector.matches_nothing()) text = "no pod (the term has no labelSelector)";
  std::vector<std::string> places = pods.namespaces;
  if (pods.namespace_selector.matches_everything()) {
    places = {"any namespace"};
  } else if (!pods.namespace_selector.matches_nothing()) {
    places.push_back("namespaces with " + pods.namespace_selector.text());
  }
  if (places != std::vector{own_namespace}) text += " in " + join(places, " or ");
  return text + " on " + term.topology_key;
}

std::string say_place(const Topology& topology, NodeId node) {
  return topology.members(topology.domain_of[node]).size() == 1 ? "here" : "in " + topology.label_of(node);
}

class PodAffinityFilter final : public Filter {
 public:
  explicit PodAffinityFilter(const Cycle& cycle) : Filter(cycle), census_(cycle.placement.census) {
    // Surprisingly, only a pod that matches all of the affinity terms counts for any of them.
    const auto matchers = map_to(cycle.spec.affinity.required, &PodTerm::pods);
    for (const PodTerm& term : cycle.spec.affinity.required) {
      attracting_.push_back({term, {cycle.nodes.topology(term.topology_key), census_.matching(matchers)}});
    }
    matches_itself_ =
        ranges::all_of(matchers, [&](const PodMatcher& each) { return census_.matches(each, cycle.pod); });
    for (const PodTerm& term : cycle.spec.anti_affinity.required) {
      repelling_.push_back({term, {cycle.nodes.topology(term.topology_key), census_.matching(term.pods)}});
    }
    for (const Census::CarriedTerm* carried : census_.terms_about(cycle.pod)) {
      if (carried->stance != Census::Stance::Forbids) continue;
      forbidding_.push_back(
          {carried->term, {cycle.nodes.topology(carried->term.topology_key), carried->carriers}});
    }
    for (const Bond& bond : attracting_) companions_ += bond.pods_in_domains();
  }

  bool is_idle() const {
    return attracting_.empty() && repelling_.empty() &&
           ranges::all_of(forbidding_, [](const Bond& bond) { return bond.pods_in_domains() == 0; });
  }

  void check(NodeId node, Objections& objections) const override {
    for (const Bond& bond : attracting_) {
      if (bond.counts.topology.labelled.has(node) &&
          (bond.counts.around(node) > 0 || is_first_of_its_kind(node)))
        continue;
      objections.add("node(s) didn't match pod affinity rules", Remedy::None,
                     [&] { return describe_lonely(bond, node); });
    }
    for (const Bond& bond : repelling_) {
      if (bond.counts.around(node) == 0) continue;
      objections.add("node(s) didn't match pod anti-affinity rules", Remedy::Eviction,
                     [&] { return describe_repelled(bond, node); });
    }
    for (const Bond& bond : forbidding_) {
      if (bond.counts.around(node) == 0) continue;
      objections.add("node(s) didn't satisfy existing pods anti-affinity rules", Remedy::Eviction,
                     [&] { return describe_forbidden(bond, node); });
    }
  }

  void narrow(NodeSet& nodes) const override {
    const bool is_first = matches_itself_ && companions_ == 0;
    for (const Bond& bond : attracting_)
      nodes &= is_first ? bond.counts.topology.labelled : bond.counts.occupied();
    for (const Bond& bond : repelling_) nodes -= bond.counts.occupied();
    for (const Bond& bond : forbidding_) nodes -= bond.counts.occupied();
  }

 private:
  struct Bond {
    int pods_in_domains() const {
      int pods = 0;
      for (const auto& entry : counts.at_start)
        pods += counts.topology.labelled.has(entry.node) ? entry.pods : 0;
      return pods;
    }

    const PodTerm& term;
    DomainCounts counts;
  };

  /// A group of pods that want each other could never start, so the first may go anywhere.
  bool is_first_of_its_kind(NodeId node) const {
    int companions = companions_;
    for (const Bond& bond : attracting_)
      companions += bond.counts.topology.labelled.has(node) ? bond.counts.change_on(node) : 0;
    return matches_itself_ && companions == 0;
  }

  Evidence describe_lonely(const Bond& bond, NodeId node) const {
    const Topology& topology = bond.counts.topology;
    Evidence evidence{.wanted = "affinity to " + say_term(bond.term, cycle_.pod.ns),
                      .field = "spec.affinity.podAffinity"};
    const std::string_view which = attracting_.size() > 1 ? "pod that matches all the terms" : "such pod";
    if (topology.labelled.has(node)) {
      evidence.found =
          fmt::format("no {} is {}", which, companions_ == 0 ? "on any node" : say_place(topology, node));
    } else {
      evidence.found = "the node has no label " + topology.key;
      evidence.blame = {cycle_.nodes[node].title()};
    }
    return evidence;
  }

  Evidence describe_repelled(const Bond& bond, NodeId node) const {
    const auto pods = culprits(bond.counts.holders_around(node),
                               [&](const Pod& other) { return census_.matches(bond.term.pods, other); });
    return {"anti-affinity to " + say_term(bond.term, cycle_.pod.ns),
            say_where(pods, say_place(bond.counts.topology, node)), titles(pods),
            "spec.affinity.podAntiAffinity"};
  }

  Evidence describe_forbidden(const Bond& bond, NodeId node) const {
    const auto is_it = [&](const PodTerm& term) {
      return term.pods == bond.term.pods && term.topology_key == bond.term.topology_key;
    };
    const auto pods = culprits(bond.counts.holders_around(node), [&](const Pod& other) {
      return ranges::any_of(other.spec->anti_affinity.required, is_it);
    });
    return {"another pod has anti-affinity to " + say_term(bond.term, cycle_.pod.ns),
            say_where(pods, say_place(bond.counts.topology, node)), titles(pods), "metadata.labels"};
  }

  Census& census_;
  /// The pod's own affinity and anti-affinity, and other pods' anti-affinity to it.
  std::vector<Bond> attracting_;
  std::vector<Bond> repelling_;
  std::vector<Bond> forbidding_;
  bool matches_itself_;
  int companions_ = 0;
};

}  // namespace

std::unique_ptr<Filter> pod_affinity_filter(const Cycle& cycle) {
  auto filter = std::make_unique<PodAffinityFilter>(cycle);
  return filter->is_idle() ? nullptr : std::move(filter);
}

}  // namespace berth
