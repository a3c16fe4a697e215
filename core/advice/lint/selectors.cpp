#include <fmt/core.h>

#include <set>

#include "advice/lint/rules.hpp"
#include "api/custom_resources.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth::linting {
namespace {

/// A controller adds these to each pod, so a template cannot show whether they will match.
constexpr std::array<std::string_view, 10> late_labels{"apps.kubernetes.io/pod-index",
                                                       "batch.kubernetes.io/controller-uid",
                                                       "batch.kubernetes.io/job-completion-index",
                                                       "batch.kubernetes.io/job-name",
                                                       "controller-revision-hash",
                                                       "controller-uid",
                                                       "job-name",
                                                       "pod-template-generation",
                                                       "pod-template-hash",
                                                       "statefulset.kubernetes.io/pod-name"};

Selector without_late_labels(const Selector& selector) {
  auto requirements = selector.requirements();
  std::erase_if(requirements, [](const Requirement& each) { return contains(late_labels, each.key); });
  return Selector(requirements);
}

/// The label that one of `requirements` most likely misspells, as a mend.
std::optional<std::string> respelt(std::span<const Requirement> requirements, std::span<const Labels> known) {
  for (const Requirement& wanted : requirements) {
    const auto meets = [&](const Labels& labels) { return wanted.matches(labels); };
    if (ranges::any_of(known, meets)) continue;
    std::set<std::string> keys;
    std::set<std::string> values;
    for (const Labels& labels : known) {
      for (const auto& [key, value] : labels.members()) {
        keys.insert(key);
        if (key == wanted.key) values.insert(value.text());
      }
    }
    const bool blames_key = values.empty() || !wanted.lists_values();
    const std::set<std::string>& choices = blames_key ? keys : values;
    const std::string& word = blames_key ? wanted.key : wanted.values.front();
    const auto meant = closest(word, std::vector(choices.begin(), choices.end()));
    if (meant && *meant != word) return tr("Did you mean {} in place of {}?", *meant, word);
  }
  return std::nullopt;
}

/// Enough of the labels to guess a slip from. More would only make a large cluster slow.
constexpr std::size_t most_samples = 200;

std::string mend_for_nodes(std::span<const Requirement> requirements, const Survey& survey) {
  std::vector<Labels> known;
  const std::vector<NodeId> nodes = survey.nodes.all().list();
  for (std::size_t at = 0; at < nodes.size(); at += nodes.size() / most_samples + 1)
    known.push_back(survey.nodes[nodes[at]].labels);
  return respelt(requirements, known)
      .value_or(
          tr("Compare it with `kubectl get nodes --show-labels`, unless an autoscaler adds such nodes."));
}

void check_nodes(const PodSpec& spec, const Survey& survey, Complaints& found) {
  const auto report = [&](std::string path, const std::string& rule, std::span<const Requirement> parts) {
    found.push_back({std::move(path), tr("No node matches {}.", rule), mend_for_nodes(parts, survey)});
  };
  const auto& required = spec.node_affinity.required;
  if (survey.nodes.matching(spec.node_selector).empty()) {
    report("nodeSelector", spec.node_selector.text(), spec.node_selector.requirements());
  } else if (survey.selected(spec).empty()) {
    const bool fails_alone = survey.nodes.matching(*required).empty();
    std::vector<Requirement> parts;
    for (const NodeTerm& term : required->terms) append(parts, term.labels);
    report(required_nodes_path, required->text() + (fails_alone ? "" : tr(" as well as the nodeSelector")),
           parts);
  }
  for (int at = 0; const auto& preference : spec.node_affinity.preferred) {
    const NodeTerm& term = preference.term;
    if (survey.nodes.matching(term).empty())
      report(fmt::format("affinity.nodeAffinity.{}[{}]", preferred_field, at), term.text(), term.labels);
    ++at;
  }
}

/// `is_complete` says that the files ought to hold the pods that are meant. If not, only a likely slip
/// counts.
std::optional<Complaint> check_pods(PodMatcher pods, const std::string& path, bool is_complete,
                                    const Survey& survey) {
  if (pods.selector.matches_nothing())
    return Complaint{path, tr("There is no selector, so no pod matches."),
                     tr("Add one that matches the pods' labels.")};
  pods.selector = without_late_labels(pods.selector);
  if (!survey.matching(pods).entries.empty()) return std::nullopt;

  const Selector wanted = std::exchange(pods.selector, {});
  const auto& neighbours = survey.matching(pods).entries;
  // Templates come first, and each stands for many pods.
  const auto known = map_to(std::span(neighbours).first(std::min(neighbours.size(), most_samples)),
                            [](const Matches::Entry& each) { return each.pod->labels; });
  const auto slip = respelt(wanted.requirements(), known);
  if (neighbours.empty() || (!is_complete && !slip)) return std::nullopt;
  const std::string where =
      pods.namespace_selector.matches_nothing() ? join(pods.namespaces, tr(" or ")) : tr("those namespaces");
  return Complaint{path, tr("No pod or template in {} matches {}.", where, wanted.text()),
                   slip.value_or(tr("Compare it with `kubectl get pods --show-labels`."))};
}

}  // namespace

std::vector<PeerRule> peer_rules(const Pod& pod) {
  std::vector<PeerRule> rules;
  const auto add = [&](PeerRule::Aim aim, std::string_view field, const PodAffinity& terms) {
    for (int at = 0; const PodTerm& term : terms.required) {
      rules.push_back({aim, true, fmt::format("affinity.{}.{}[{}]", field, required_field, at++), term.pods,
                       term.topology_key});
    }
    for (int at = 0; const PodTerm& term : terms.preferred) {
      rules.push_back({aim, false,
                       fmt::format("affinity.{}.{}[{}].podAffinityTerm", field, preferred_field, at++),
                       term.pods, term.topology_key});
    }
  };
  add(PeerRule::Aim::Join, "podAffinity", pod.spec->affinity);
  add(PeerRule::Aim::Avoid, "podAntiAffinity", pod.spec->anti_affinity);
  for (int at = 0; const SpreadConstraint& each : pod.spec->spread) {
    rules.push_back({PeerRule::Aim::Spread,
                     each.required,
                     fmt::format("topologySpreadConstraints[{}]", at++),
                     {each.selector, {pod.ns}},
                     each.topology_key});
  }
  return rules;
}

Complaints spec_selects_nothing(const Subject& subject, const Survey& survey) {
  Complaints found;
  // Clusters come with DaemonSets for hardware and systems that they may never have.
  const bool is_on_standby = subject.is_run_by(Kind::DaemonSet) && !subject.object->uid.empty();
  // For a pod that has its node, this is `rule_no_longer_holds`.
  if (survey.has_nodes() && !is_on_standby && !subject.is_idle() && !survey.node_of(*subject.pod))
    check_nodes(subject.spec(), survey, found);
  for (const PeerRule& rule : peer_rules(*subject.pod)) {
    // A spread is about the pod's own kind. Affinity may be about pods in other files.
    const bool is_complete = rule.aim == PeerRule::Aim::Spread || survey.has_nodes();
    if (auto complaint = check_pods(rule.pods, rule.path + ".labelSelector", is_complete, survey))
      found.push_back(std::move(*complaint));
  }
  return found;
}

Complaints spread_counts_others(const Subject& subject, const Survey& survey) {
  // A lone pod may well follow the spread of a workload that it is not part of.
  if (subject.is_bare_pod() || subject.replicas.value_or(2) < 2) return {};
  Complaints found;
  for (PeerRule& rule : peer_rules(*subject.pod)) {
    if (rule.aim != PeerRule::Aim::Spread || rule.pods.selector.matches_nothing()) continue;
    rule.pods.selector = without_late_labels(rule.pods.selector);
    // Whoever wrote one constraint for these pods meant the others to be about others.
    if (rule.pods.selector.matches(subject.pod->labels)) return {};
    const auto& counted = survey.matching(rule.pods).entries;
    if (counted.empty()) continue;
    found.push_back(
        {rule.path + ".labelSelector",
         tr("{} matches {} but not these pods, so they are not counted and may all go to one place.",
            rule.pods.selector.text(), counted.front().subject->object->title()),
         tr("Select the pods' own labels.")});
  }
  return found;
}

Complaints budget_selects_nothing(const Budget& budget, const Survey& survey) {
  // An operator's budget waits for the operator's pods.
  if (budget.owner) return {};
  // So may one beside a custom resource that has not made its pods yet.
  const auto may_make_its_pods = [&](const ObjectPtr& object) {
    const auto templates = pod_templates_in(object->json);
    const auto is_selected = [&](const Value& pod) { return budget.selector.matches(Template(pod).labels); };
    return object->uid.empty() && (templates.empty() || ranges::any_of(templates, is_selected));
  };
  for (const Kind kind : survey.objects.kinds()) {
    if (info(kind).bearing != Bearing::Unknown) continue;
    if (ranges::any_of(survey.objects.list(kind, budget.ns), may_make_its_pods)) return {};
  }
  const auto complaint = check_pods({budget.selector, {budget.ns}}, "spec.selector", true, survey);
  return complaint ? Complaints{*complaint} : Complaints();
}

}  // namespace berth::linting
