#include "scheduler/cache/pod_index.hpp"

#include <numeric>

#include "base/hash.hpp"
#include "base/lists.hpp"

namespace berth {
namespace {

std::uint64_t hash_of(std::span<const PodMatcher> matchers) {
  std::uint64_t hash = 0;
  for (const PodMatcher& matcher : matchers) {
    for (const std::string& ns : matcher.namespaces) hash = stable_hash(ns, hash);
    for (const Requirement& requirement : matcher.selector.requirements()) {
      hash = stable_hash(requirement.key, hash);
      for (const std::string& value : requirement.values) hash = stable_hash(value, hash);
    }
  }
  return hash;
}

/// It changes nothing, and so copies nothing that a fork shares.
std::span<const int> ids_under(const SharedMap<std::uint64_t, std::vector<int>>& index, std::uint64_t hash) {
  const std::vector<int>* ids = index.find(hash);
  return ids ? *ids : std::span<const int>();
}

}  // namespace

PodIndex::Membership PodIndex::membership_of(const Pod& pod) {
  Membership membership{group_of(pod), pod.deleted.has_value(), pod.spec->priority, {}, {}};
  const auto carry = [&](TermType type, const std::vector<PodTerm>& terms) {
    for (const PodTerm& term : terms) membership.terms.push_back(carried_term(type, term));
  };
  carry(TermType::RequiredAffinity, pod.spec->affinity.required);
  carry(TermType::RequiredAntiAffinity, pod.spec->anti_affinity.required);
  carry(TermType::PreferredAffinity, pod.spec->affinity.preferred);
  carry(TermType::PreferredAntiAffinity, pod.spec->anti_affinity.preferred);

  for (const HostPort& port : pod.spec->host_ports) {
    membership.holdings.push_back(holding("port " + std::to_string(port.port)));
  }
  for (const auto& claim : pod.claims)
    membership.holdings.push_back(holding("claim " + pod.ns + "/" + claim.name));
  const auto volumes = pod.claims.size() + pod.disks().size();
  if (volumes > 0) membership.holdings.insert(membership.holdings.end(), volumes, holding("volume"));
  return membership;
}

void PodIndex::count(const Membership& membership, NodeId node, int change) {
  const NodeCounts::Entry entry{node, change, membership.leaving ? change : 0};
  Group& group = groups_.own(membership.group);
  group.pods.add(entry, membership.priority);
  for (const int query : group.queries) queries_.own(query).pods.add(entry, membership.priority);
  for (const int term : membership.terms) terms_.own(term).carriers.add(entry, membership.priority);
  for (const int held : membership.holdings) holdings_.own(held).add(entry, membership.priority);
}

const NodeCounts& PodIndex::matching(std::span<const PodMatcher> matchers) {
  return queries_.own(query_for(matchers)).pods;
}

std::vector<const PodIndex::CarriedTerm*> PodIndex::terms_about(const Pod& pod) {
  std::vector<const CarriedTerm*> about;
  for (const int query : groups_[group_of(pod)].queries) {
    for (const int term : queries_[query].terms) about.push_back(&terms_.own(term));
  }
  return about;
}

bool PodIndex::matches(const PodMatcher& matcher, const Pod& pod) const {
  return matches(matcher, pod.ns, pod.labels);
}

bool PodIndex::matches(const PodMatcher& matcher, const std::string& ns, const Labels& labels) const {
  if (matcher.namespace_selector.matches_nothing()) return matcher.matches(ns, {}, labels);
  // A namespace that the files only imply still has the label that every namespace has.
  const auto known = namespace_labels_.find(ns);
  return matcher.matches(
      ns, known == namespace_labels_.end() ? Labels{{"kubernetes.io/metadata.name", ns}} : known->second,
      labels);
}

int PodIndex::group_of(const Pod& pod) {
  const auto anchors = anchors_of(pod.labels);
  const std::uint64_t content = std::accumulate(anchors.begin(), anchors.end(), stable_hash(pod.ns));
  for (const int group : ids_under(groups_by_content_, content)) {
    if (groups_[group].ns == pod.ns && groups_[group].labels == pod.labels) return group;
  }

  const int group = groups_by_content_[content].emplace_back(groups_.size());
  groups_.push_back({pod.ns, pod.labels, {}, {}});
  for (const std::uint64_t anchor : anchors) {
    groups_by_label_[anchor].push_back(group);
    for (const int query : ids_under(queries_by_label_, anchor)) link_if_matching(query, group);
  }
  return group;
}

int PodIndex::query_for(std::span<const PodMatcher> matchers) {
  const std::uint64_t content = hash_of(matchers);
  for (const int query : ids_under(queries_by_content_, content)) {
    const auto& known = queries_[query].matchers;
    if (std::equal(known.begin(), known.end(), matchers.begin(), matchers.end())) return query;
  }

  const int query = queries_by_content_[content].emplace_back(queries_.size());
  queries_.push_back({{matchers.begin(), matchers.end()}, {}, {}});
  for (const std::uint64_t label : matchers.front().selector.anchors()) {
    queries_by_label_[label].push_back(query);
    for (const int group : ids_under(groups_by_label_, label)) link_if_matching(query, group);
  }
  return query;
}

void PodIndex::link_if_matching(int query, int group) {
  const Group& members = groups_[group];
  const auto takes = [&](const PodMatcher& matcher) { return matches(matcher, members.ns, members.labels); };
  if (!ranges::all_of(queries_[query].matchers, takes)) return;
  groups_.own(group).queries.push_back(query);
  queries_.own(query).pods.add(groups_[group].pods);
}

int PodIndex::carried_term(TermType type, const PodTerm& term) {
  const int query = query_for({&term.pods, 1});
  for (const int id : queries_[query].terms) {
    const CarriedTerm& known = terms_[id];
    if (known.type == type && known.term.weight == term.weight &&
        known.term.topology_key == term.topology_key) {
      return id;
    }
  }
  terms_.push_back({type, term, {}});
  return queries_.own(query).terms.emplace_back(terms_.size() - 1);
}

int PodIndex::holding(const std::string& name) {
  if (const int* known = holdings_by_name_.find(name)) return *known;
  holdings_.push_back({});
  return holdings_by_name_.try_emplace(name, holdings_.size() - 1);
}

}  // namespace berth
