#include <fmt/core.h>

#include "advice/lint/rules.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth::linting {
namespace {

using enum PeerRule::Aim;

std::string names_of(const NodeSet& nodes, const Survey& survey) {
  return join_some(map_to(nodes.list(), [&](NodeId node) { return survey.nodes[node].name; }), 3);
}

/// The nodes whose domains a constraint compares.
NodeSet scope_of(const SpreadConstraint& constraint, const PodSpec& spec, const Survey& survey) {
  NodeSet scope = constraint.honours_affinity ? survey.selected(spec) : survey.nodes.all();
  if (constraint.honours_taints) scope -= survey.nodes.repelling(spec.tolerations);
  for (const SpreadConstraint& each : spec.spread) {
    if (each.required) scope &= survey.nodes.topology(each.topology_key).labelled;
  }
  return scope;
}

/// `is_selected` says whether the pod selects the node that holds the minimum down.
std::string mend_for_cap(const SpreadConstraint& constraint, bool is_selected) {
  if (!is_selected) return tr("Remove nodeAffinityPolicy: Ignore.");
  if (constraint.honours_taints) return tr("Use whenUnsatisfiable: ScheduleAnyway.");
  return tr("Add nodeTaintsPolicy: Honor, or use whenUnsatisfiable: ScheduleAnyway.");
}

std::optional<Complaint> check_cap(const SpreadConstraint& constraint, const Pod& pod, const Survey& survey) {
  const NodeSet scope = scope_of(constraint, *pod.spec, survey);
  const NodeSet open = scope & survey.open_to(*pod.spec);
  if (open.empty() || (scope - open).empty()) return std::nullopt;
  const Topology& topology = survey.nodes.topology(constraint.topology_key);
  const std::vector<bool> is_open = domains_with(open, topology);
  const Matches& peers = survey.matching({constraint.selector, {pod.ns}});
  const auto& placed = survey.by_domain(peers, topology);
  const auto will_stay = [&](const Pod* peer) { return survey.nodes[*survey.node_of(*peer)].ready(); };

  // The closed domain with the fewest pods holds the minimum down.
  std::optional<NodeId> lowest;
  std::int64_t floor = 0;
  (scope - open).for_each([&](NodeId node) {
    const int domain = topology.domain_of[node];
    if (is_open[domain]) return;
    const std::int64_t pods = placed.contains(domain) ? ranges::count_if(placed.at(domain), will_stay) : 0;
    if (lowest && pods >= floor) return;
    lowest = node;
    floor = pods;
  });
  if (!lowest) return std::nullopt;
  std::int64_t cap = std::count(is_open.begin(), is_open.end(), true) * (floor + constraint.max_skew);
  for (const auto& [domain, pods] : placed) {
    if (!is_open[domain]) cap += ranges::count_if(pods, will_stay);
  }
  const std::int64_t wanted = peers.scale().value_or(0);
  if (wanted <= cap) return std::nullopt;
  const bool is_selected = survey.selected(*pod.spec).has(*lowest);
  return Complaint{"",
                   tr("{} takes no new pods but counts towards the skew, so only {} of {} can be placed.",
                      topology.label_of(*lowest), cap, count_of(wanted, "pod")),
                   mend_for_cap(constraint, is_selected)};
}

/// The required rules of a pod that would keep it off the node where it is.
Complaints broken_rules(const Pod& pod, NodeId id, const Survey& survey) {
  Complaints found;
  const Node& node = survey.nodes[id];
  const auto report = [&](const std::string& path, const std::string& how) {
    found.push_back({path, tr("{} runs on {}, {}.", pod.name, node.name, how),
                     tr("Kubernetes checks this only when it places a pod. Delete the pod to have it placed "
                        "again, or change the rule.")});
  };
  if (!pod.spec->node_selector.matches(node.labels))
    report("nodeSelector", tr("which does not match {}", pod.spec->node_selector.text()));
  if (const auto& required = pod.spec->node_affinity.required;
      required && !required->matches(node.name, node.labels))
    report(required_nodes_path, tr("which does not match {}", required->text()));
  if (pod.spec->affinity.required.empty() && pod.spec->anti_affinity.required.empty()) return found;

  for (const PeerRule& rule : peer_rules(pod)) {
    if (!rule.is_required || rule.aim == Spread) continue;
    const Topology& topology = survey.nodes.topology(rule.topology_key);
    if (!topology.labelled.has(id)) continue;
    const auto& placed = survey.by_domain(survey.matching(rule.pods), topology);
    const auto near = placed.find(topology.domain_of[id]);
    if (rule.aim == Join) {
      // With no such pod anywhere, the files may just lack them.
      if (near != placed.end() || placed.empty()) continue;
      report(rule.path, tr("but no pod with {} is in {}", rule.pods.selector.text(), topology.label_of(id)));
    } else if (near != placed.end()) {
      const auto other = ranges::find_if(near->second, [&](const Pod* each) { return each != &pod; });
      if (other == near->second.end()) continue;
      report(rule.path,
             tr("and shares {} with {}, which it must avoid", topology.label_of(id), (*other)->id()));
    }
  }
  return found;
}

}  // namespace

std::vector<bool> domains_with(const NodeSet& nodes, const Topology& topology) {
  std::vector<bool> held(topology.domains());
  nodes.for_each([&](NodeId node) { held[topology.domain_of[node]] = true; });
  return held;
}

Complaints topology_key_missing(const Subject& subject, const Survey& survey) {
  Complaints found;
  for (const PeerRule& rule : peer_rules(*subject.pod)) {
    const NodeSet open = survey.open_to(subject.spec());
    const NodeSet lacking = open - survey.nodes.topology(rule.topology_key).labelled;
    const bool is_everywhere = lacking.size() == open.size();
    // A preference still works among the nodes that have the label.
    if (lacking.empty() || (!rule.is_required && !is_everywhere)) continue;
    const auto keys =
        map_to(survey.nodes[lacking.front()].labels.members(), [](const Member& label) { return label.key; });
    const auto meant = closest(rule.topology_key, keys);
    found.push_back(
        {rule.path + ".topologyKey",
         tr("The label {} is missing from {}, so {}.", rule.topology_key,
            is_everywhere ? tr("every node that the pod could use") : names_of(lacking, survey),
            rule.is_required && rule.aim != Avoid ? tr("the pod cannot go there")
                                                  : tr("the rule does nothing there")),
         meant ? tr("Did you mean {}?", *meant) : tr("Label those nodes, or use a key that they have.")});
  }
  return found;
}

Complaints spread_capped(const Subject& subject, const Survey& survey) {
  Complaints found;
  for (std::size_t at = 0; at < subject.spec().spread.size(); ++at) {
    const SpreadConstraint& constraint = subject.spec().spread[at];
    if (!constraint.required || !constraint.selector.matches(subject.pod->labels)) continue;
    if (auto complaint = check_cap(constraint, *subject.pod, survey)) {
      complaint->path = fmt::format("topologySpreadConstraints[{}]", at);
      found.push_back(std::move(*complaint));
    }
  }
  return found;
}

Complaints rule_no_longer_holds(const Subject& subject, const Survey& survey) {
  struct Breach {
    Complaint first;
    std::int64_t other_pods = 0;
  };
  std::map<std::string, Breach> by_path;
  for (const auto& pod : subject.pods) {
    const auto node = survey.node_of(*pod);
    if (!node) continue;
    for (const Complaint& each : broken_rules(*pod, *node, survey)) {
      const auto [known, is_first] = by_path.try_emplace(each.path, Breach{each});
      if (!is_first) ++known->second.other_pods;
    }
  }
  return map_to(by_path, [](const auto& each) {
    auto [complaint, more] = each.second;
    if (more > 0) complaint.message += tr(" The rule is broken for {} too.", count_of(more, "other pod"));
    return complaint;
  });
}

Complaints replicas_together(const Subject& subject, const Survey& survey) {
  const bool is_replicated =
      subject.object->kind == Kind::Deployment || subject.object->kind == Kind::StatefulSet;
  // A volume or an affinity may keep them together on purpose.
  const bool is_tied = ranges::any_of(peer_rules(*subject.pod),
                                      [](const PeerRule& rule) { return rule.aim == PeerRule::Aim::Join; }) ||
                       (subject.object->kind == Kind::Deployment && !subject.pod->claims.empty());
  std::vector<NodeId> homes;
  for (const auto& pod : subject.pods) {
    if (const auto node = survey.node_of(*pod)) homes.push_back(*node);
  }
  if (!is_replicated || is_tied || homes.size() < 2) return {};
  const NodeSet open = survey.open_to(subject.spec());
  for (const std::string_view key : {hostname_label, zone_label}) {
    const Topology& topology = survey.nodes.topology(std::string(key));
    const int domain = topology.domain_of[homes.front()];
    if (domain == Topology::unlabelled) continue;
    if (ranges::any_of(homes, [&](NodeId node) { return topology.domain_of[node] != domain; })) continue;
    std::vector<bool> elsewhere = domains_with(open & topology.labelled, topology);
    elsewhere[domain] = false;
    if (!contains(elsewhere, true)) continue;
    const Node& node = survey.nodes[homes.front()];
    const std::string place = key == hostname_label ? tr("on the node {}", node.name)
                                                    : tr("in the zone {}", node.labels[key].text());
    return {{"topologySpreadConstraints",
             tr("All {} replicas are {}, so they fail together.", homes.size(), place),
             tr("Spread them over {}, and restart the workload.", key)}};
  }
  return {};
}

}  // namespace berth::linting
