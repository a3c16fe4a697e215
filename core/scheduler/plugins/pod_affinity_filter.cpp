#include "scheduler/plugins/pod_affinity_filter.hpp"

#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "scheduler/plugins/domain_counts.hpp"

namespace berth {
namespace {

/// "app=web on zone", with the namespaces where they are not simply the pod's own.
std::string say_term(const PodTerm& term, const std::string& own_namespace) {
  const PodMatcher& pods = term.pods;
  std::string text = pods.selector.matches_everything() ? tr("any pod") : pods.selector.text();
  if (pods.selector.matches_nothing()) text = tr("no pod (the term has no labelSelector)");
  std::vector<std::string> places = pods.namespaces;
  if (pods.namespace_selector.matches_everything()) {
    places = {tr("any namespace")};
  } else if (!pods.namespace_selector.matches_nothing()) {
    places.push_back(tr("namespaces with {}", pods.namespace_selector.text()));
  }
  if (places != std::vector{own_namespace}) text = tr("{} in {}", text, join(places, tr(" or ")));
  return tr("{} on {}", text, term.topology_key);
}

std::string say_place(const Topology& topology, NodeId node) {
  return topology.members(topology.domain_of[node]).size() == 1 ? tr("here")
                                                                : tr("in {}", topology.label_of(node));
}

/// One edit for each topology key that the required terms of `field` use.
Edits relax_pod_terms(const PodAffinity& affinity, std::string_view field, std::string_view words) {
  return map_to(affinity.required, [&](const PodTerm& term) {
    const auto relax = [field, key = term.topology_key](Value& spec) {
      Value& rules = spec.edit("affinity").edit(field);
      const auto is_meant = [&](const Value& each) { return each["topologyKey"].text() == key; };
      const Value terms = rules[required_terms];
      for (const Value& each : terms.items()) {
        if (is_meant(each))
          rules.edit(preferred_terms).push({{"weight", top_weight}, {"podAffinityTerm", each}});
      }
      erase_items(rules, required_terms, is_meant);
    };
    return Edit{tr("make the {} on {} preferred", words, term.topology_key), relax};
  });
}

Edits relax_affinity(const UnfitNode& unfit) {
  return relax_pod_terms(unfit.pod.spec->affinity, "podAffinity", tr("pod affinity"));
}

Edits relax_anti_affinity(const UnfitNode& unfit) {
  return relax_pod_terms(unfit.pod.spec->anti_affinity, "podAntiAffinity", tr("anti-affinity"));
}

constexpr Cause affinity_unmet{.message = "node(s) didn't match pod affinity rules",
                               .code = Code::UnschedulableAndUnresolvable,
                               .propose_edits = relax_affinity,
                               .retry_on = cluster_event::topology_changed};
constexpr Cause anti_affinity_unmet{.message = "node(s) didn't match pod anti-affinity rules",
                                    .code = Code::Unschedulable,
                                    .propose_edits = relax_anti_affinity};
constexpr Cause anti_affinity_of_another{
    .message = "node(s) didn't satisfy existing pods anti-affinity rules", .code = Code::Unschedulable};

class PodAffinityFilter final : public Filter {
 public:
  explicit PodAffinityFilter(const CycleState& cycle) : Filter(cycle), pod_index_(cycle.cache.pod_index) {
    // Surprisingly, only a pod that matches all of the affinity terms counts for any of them.
    const auto matchers = map_to(cycle.spec.affinity.required, &PodTerm::pods);
    for (const PodTerm& term : cycle.spec.affinity.required) {
      attracting_.push_back({term, {cycle.nodes.topology(term.topology_key), pod_index_.matching(matchers)}});
    }
    matches_itself_ =
        ranges::all_of(matchers, [&](const PodMatcher& each) { return pod_index_.matches(each, cycle.pod); });
    for (const PodTerm& term : cycle.spec.anti_affinity.required) {
      repelling_.push_back({term, {cycle.nodes.topology(term.topology_key), pod_index_.matching(term.pods)}});
    }
    for (const PodIndex::CarriedTerm* carried : pod_index_.terms_about(cycle.pod)) {
      if (carried->type != PodIndex::TermType::RequiredAntiAffinity) continue;
      forbidding_.push_back(
          {carried->term, {cycle.nodes.topology(carried->term.topology_key), carried->carriers}});
    }
    for (const TermCounts& counted : attracting_) companions_ += counted.pods_in_domains();
  }

  bool is_idle() const {
    return attracting_.empty() && repelling_.empty() &&
           ranges::all_of(forbidding_,
                          [](const TermCounts& counted) { return counted.pods_in_domains() == 0; });
  }

  void check(NodeId node, Status& status) const override {
    for (const TermCounts& counted : attracting_) {
      if (counted.counts.topology.labelled.has(node) &&
          (counted.counts.around(node) > 0 || is_first_of_its_kind(node)))
        continue;
      status.add(affinity_unmet, [&] { return describe_lonely(counted, node); });
    }
    for (const TermCounts& counted : repelling_) {
      if (counted.counts.around(node) == 0) continue;
      status.add(anti_affinity_unmet, [&] { return describe_repelled(counted, node); });
    }
    for (const TermCounts& counted : forbidding_) {
      if (counted.counts.around(node) == 0) continue;
      status.add(anti_affinity_of_another, [&] { return describe_forbidden(counted, node); });
    }
  }

  void narrow(NodeSet& nodes) const override {
    const bool is_first = matches_itself_ && companions_ == 0;
    for (const TermCounts& counted : attracting_)
      nodes &= is_first ? counted.counts.topology.labelled : counted.counts.occupied();
    for (const TermCounts& counted : repelling_) nodes -= counted.counts.occupied();
    for (const TermCounts& counted : forbidding_) nodes -= counted.counts.occupied();
  }

  std::vector<NodeSet> alike_among(const NodeSet& rejected) const override {
    if (!attracting_.empty()) return {};
    NodeSet repelling;
    for (const TermCounts& counted : repelling_) repelling |= counted.counts.occupied();
    return {rejected & repelling, rejected - repelling};
  }

  Heeds heeds_on(NodeId node) const override {
    const auto has_any = [&](const TermCounts& counted) {
      return counted.counts.at_start.may_yield(node, cycle_.spec.priority);
    };
    const bool counts_any = ranges::any_of(attracting_, has_any) || ranges::any_of(repelling_, has_any) ||
                            ranges::any_of(forbidding_, has_any);
    return counts_any ? Heeds::Pods : Heeds::Nothing;
  }

 private:
  struct TermCounts {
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
    for (const TermCounts& counted : attracting_)
      companions += counted.counts.topology.labelled.has(node) ? counted.counts.change_on(node) : 0;
    return matches_itself_ && companions == 0;
  }

  Evidence describe_lonely(const TermCounts& counted, NodeId node) const {
    const Topology& topology = counted.counts.topology;
    Evidence evidence{.wanted = tr("affinity to {}", say_term(counted.term, cycle_.pod.ns)),
                      .field = "spec.affinity.podAffinity"};
    const std::string which = attracting_.size() > 1 ? tr("pod that matches all the terms") : tr("such pod");
    if (topology.labelled.has(node)) {
      evidence.found =
          tr("no {} is {}", which, companions_ == 0 ? tr("on any node") : say_place(topology, node));
    } else {
      evidence.found = tr("the node has no label {}", topology.key);
      evidence.blame = {cycle_.nodes[node].title()};
    }
    return evidence;
  }

  Evidence describe_repelled(const TermCounts& counted, NodeId node) const {
    const auto pods = pods_to_blame(counted.counts.holders_around(node), [&](const Pod& other) {
      return pod_index_.matches(counted.term.pods, other);
    });
    return {tr("anti-affinity to {}", say_term(counted.term, cycle_.pod.ns)),
            say_where(pods, say_place(counted.counts.topology, node)), titles(pods),
            "spec.affinity.podAntiAffinity"};
  }

  Evidence describe_forbidden(const TermCounts& counted, NodeId node) const {
    const auto is_it = [&](const PodTerm& term) {
      return term.pods == counted.term.pods && term.topology_key == counted.term.topology_key;
    };
    const auto pods = pods_to_blame(counted.counts.holders_around(node), [&](const Pod& other) {
      return ranges::any_of(other.spec->anti_affinity.required, is_it);
    });
    return {tr("another pod has anti-affinity to {}", say_term(counted.term, cycle_.pod.ns)),
            say_where(pods, say_place(counted.counts.topology, node)), titles(pods), "metadata.labels"};
  }

  PodIndex& pod_index_;
  /// The pod's own affinity and anti-affinity, and other pods' anti-affinity to it.
  std::vector<TermCounts> attracting_;
  std::vector<TermCounts> repelling_;
  std::vector<TermCounts> forbidding_;
  bool matches_itself_;
  int companions_ = 0;
};

}  // namespace

std::unique_ptr<Filter> pod_affinity_filter(const CycleState& cycle) {
  auto filter = std::make_unique<PodAffinityFilter>(cycle);
  return filter->is_idle() ? nullptr : std::move(filter);
}

}  // namespace berth
