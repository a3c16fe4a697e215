#include <fmt/core.h>

#include "advice/lint/rules.hpp"
#include "api/storage.hpp"
#include "api/workload.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "controllers/plans/pod_template.hpp"

namespace berth::linting {
namespace {

/// Something that only one of a Deployment's pods, old or new, can have in each place.
struct Exclusion {
  std::string path;
  std::string what;
  std::int64_t places;
  /// The edit that lets more pods run than there are places.
  std::string mend_for_replicas;
  /// The edit that lets a new pod start beside an old one.
  std::string mend_for_surge;
};

void add_anti_affinity(const Subject& subject, const Survey& survey, std::vector<Exclusion>& found) {
  Labels old_labels = subject.pod->labels;
  old_labels.set(template_hash_label, "previous");
  const ObjectPtr ns = survey.objects.find(Kind::Namespace, "", subject.object->ns);
  for (const PeerRule& rule : peer_rules(*subject.pod)) {
    if (rule.aim != PeerRule::Aim::Avoid || !rule.is_required ||
        !rule.pods.matches(subject.object->ns, ns ? ns->labels : Labels(), old_labels))
      continue;
    const std::vector<bool> domains =
        domains_with(survey.open_to(subject.spec()), survey.nodes.topology(rule.topology_key));
    if (domains[Topology::unlabelled]) continue;
    found.push_back({.path = rule.path,
                     .what = rule.topology_key,
                     .places = std::count(domains.begin(), domains.end(), true),
                     .mend_for_replicas = tr("make the rule preferred"),
                     .mend_for_surge = tr("add matchLabelKeys: [{}] to the term", template_hash_label)});
  }
}

void add_host_ports(const Subject& subject, const Survey& survey, std::vector<Exclusion>& found) {
  const Value& spec = subject.pod->json["spec"];
  // On the host's network every port is a host port, though only the pods say so, and not their template.
  const bool is_on_host = spec["hostNetwork"].boolean();
  const std::string mend =
      is_on_host ? tr("leave the host's network") : tr("use a Service in place of the hostPort");
  const auto add_ports = [&](const Value& container, const std::string& path) {
    const auto ports = container["ports"].items();
    for (std::size_t at = 0; at < ports.size(); ++at) {
      const std::int64_t number = ports[at][is_on_host ? "containerPort" : "hostPort"].integer();
      if (number <= 0) continue;
      found.push_back({.path = fmt::format("{}.ports[{}]", path, at),
                       .what = tr("host port {}", number),
                       .places = survey.open_to(subject.spec()).size(),
                       .mend_for_replicas = mend,
                       .mend_for_surge = mend});
    }
  };
  for (int at = 0; const Value& container : spec["containers"].items())
    add_ports(container, fmt::format("containers[{}]", at++));
  for (int at = 0; const Value& container : spec["initContainers"].items()) {
    if (container["restartPolicy"].text() == "Always")
      add_ports(container, fmt::format("initContainers[{}]", at));
    ++at;
  }
}

/// A volume that is tied to one node is left out, since every pod then goes to that node.
bool is_for_one_pod_or_node(const Claim& claim, const Survey& survey) {
  if (contains(claim.access_modes, "ReadWriteOncePod")) return true;
  if (claim.access_modes != std::vector<std::string>{"ReadWriteOnce"}) return false;
  const auto volume = survey.objects.find<Volume>("", claim.volume_name);
  if (!volume) return claim.storage_class.find("local") == std::string::npos;
  const auto reached = ranges::count_if(survey.objects.list<Node>(),
                                        [&](const Ptr<Node>& node) { return volume->reaches(node->labels); });
  return volume->is_exclusive(survey.objects) && (reached > 1 || !survey.has_nodes());
}

}  // namespace

Complaints rollout_deadlock(const Subject& subject, const Survey& survey) {
  if (subject.object->kind != Kind::Deployment) return {};
  const auto deployment = as<Deployment>(subject.object);
  if (!deployment->is_rolling) return {};
  const std::int64_t replicas = deployment->replicas;
  const std::int64_t must_stay = replicas - deployment->max_unavailable;
  std::vector<Exclusion> exclusions;
  add_anti_affinity(subject, survey, exclusions);
  add_host_ports(subject, survey, exclusions);
  for (const Exclusion& each : exclusions) {
    if (each.places == 0 || each.places > must_stay) continue;
    const std::string cause = tr("A rollout will never finish: {} has {} for these pods", each.what,
                                 count_of(each.places, "place"));
    if (each.places < replicas) {
      return {
          {each.path, tr("{}, so {} of the {} can never run.", cause, replicas - each.places, replicas),
           tr("Run at most {}, with a maxUnavailable of 1, or {}.", each.places, each.mend_for_replicas)}};
    }
    return {{each.path, tr("{}, old pods fill each, and maxUnavailable lets none of them stop.", cause),
             tr("Set strategy.rollingUpdate.maxUnavailable to 1, or {}.", each.mend_for_surge)}};
  }
  return {};
}

Complaints rollout_shares_disk(const Subject& subject, const Survey& survey) {
  if (subject.object->kind != Kind::Deployment || subject.is_idle()) return {};
  const auto deployment = as<Deployment>(subject.object);
  // A rollout that may stop every old pod frees the disk by itself.
  if (!deployment->is_rolling || deployment->max_unavailable >= deployment->replicas) return {};
  const auto volumes = subject.pod->volumes();
  for (std::size_t at = 0; at < volumes.size(); ++at) {
    const auto claim =
        survey.objects.find<Claim>(deployment->ns, volumes[at]["persistentVolumeClaim"]["claimName"].text());
    if (!claim || !is_for_one_pod_or_node(*claim, survey)) continue;
    return {{fmt::format("volumes[{}]", at),
             tr("Only one node at a time can attach the claim {}. A new pod on another node waits "
                "for the old one, "
                "which waits for the new one to be ready.",
                claim->name),
             tr("Set strategy.type to Recreate, or use a StatefulSet.")}};
  }
  return {};
}

}  // namespace berth::linting
