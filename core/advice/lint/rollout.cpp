#include <fmt/core.h>

#include "advice/lint/rules.hpp"
#include "api/text.hpp"
#include "controllers/plans/pod_template.hpp"

namespace berth::linting {
namespace {

/// Something that only one of a Deployment's pods, old or new, can have in each place.
struct Exclusion {
  std::string path;
  std::string what;
  std::int64_t places;
  /// The edit that lets more pods run, and the one that lets a new pod join an old one.
  std::string to_share;
  std::string to_overlap;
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
    found.push_back({rule.path, rule.topology_key, std::count(domains.begin(), domains.end(), true),
                     "make the rule preferred",
                     fmt::format("add matchLabelKeys: [{}] to the term", template_hash_label)});
  }
}

void add_host_ports(const Subject& subject, const Survey& survey, std::vector<Exclusion>& found) {
  const Value& spec = subject.pod->json["spec"];
  // On the host's network every port is a host port, though only the pods say so, and not their template.
  const bool is_on_host = spec["hostNetwork"].boolean();
  const std::string mend = is_on_host ? "leave the host's network" : "use a Service in place of the hostPort";
  for (int at = 0; const Value& container : spec["containers"].items()) {
    for (int index = 0; const Value& port : container["ports"].items()) {
      if (const std::int64_t number = port[is_on_host ? "containerPort" : "hostPort"].integer(); number > 0) {
        found.push_back({fmt::format("containers[{}].ports[{}]", at, index),
                         fmt::format("host port {}", number), survey.open_to(subject.spec()).size(), mend,
                         mend});
      }
      ++index;
    }
    ++at;
  }
}

std::int64_t most_unavailable(const Object& deployment, std::int64_t replicas) {
  const Value& limits = deployment.json["spec"]["strategy"]["rollingUpdate"];
  const std::int64_t most = number_or_percent(limits["maxUnavailable"], replicas, Rounding::Down);
  return most == 0 && number_or_percent(limits["maxSurge"], replicas, Rounding::Up) == 0 ? 1 : most;
}

}  // namespace

Complaints rollout_deadlock(const Subject& subject, const Survey& survey) {
  const Object& deployment = *subject.object;
  if (deployment.kind != Kind::Deployment || deployment.json["spec"]["strategy"]["type"].text() == "Recreate")
    return {};
  const std::int64_t replicas = deployment.json["spec"]["replicas"].integer();
  const std::int64_t must_stay = replicas - most_unavailable(deployment, replicas);
  std::vector<Exclusion> exclusions;
  add_anti_affinity(subject, survey, exclusions);
  add_host_ports(subject, survey, exclusions);
  for (const Exclusion& each : exclusions) {
    if (each.places == 0 || each.places > must_stay) continue;
    const std::string cause = fmt::format("A rollout will never finish: {} has {} for these pods", each.what,
                                          count_of(each.places, "place"));
    if (each.places < replicas) {
      return {
          {each.path,
           fmt::format("{}, so {} of the {} can never run.", cause, replicas - each.places, replicas),
           fmt::format("Run at most {}, with a maxUnavailable of 1, or {}.", each.places, each.to_share)}};
    }
    return {{each.path, cause + ", old pods fill each, and maxUnavailable lets none of them stop.",
             fmt::format("Set strategy.rollingUpdate.maxUnavailable to 1, or {}.", each.to_overlap)}};
  }
  return {};
}

}  // namespace berth::linting
