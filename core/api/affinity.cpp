#include "api/affinity.hpp"

#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth {
namespace {

constexpr std::string_view required_field = "requiredDuringSchedulingIgnoredDuringExecution";
constexpr std::string_view preferred_field = "preferredDuringSchedulingIgnoredDuringExecution";
/// Announced and never shipped. Validation lets it through only on request.
constexpr std::string_view lasting_field = "requiredDuringSchedulingRequiredDuringExecution";

/// A dump is not validated, and may have been edited by hand.
int weight_of(const Value& json) {
  return static_cast<int>(std::clamp<std::int64_t>(json["weight"].integer(), 0, 100));
}

PodTerm pod_term(const Value& json, const std::string& own_namespace, int weight) {
  PodMatcher pods{Selector::from(json["labelSelector"]), json["namespaces"].texts(),
                  Selector::from(json["namespaceSelector"])};
  if (pods.namespaces.empty() && !json.has("namespaceSelector")) pods.namespaces = {own_namespace};
  return {std::move(pods), json["topologyKey"].text(), weight};
}

/// The selector that asks for both: every pairing of their terms.
std::optional<NodeSelector> both(std::optional<NodeSelector> first, std::optional<NodeSelector> second) {
  if (!first || !second) return first ? first : second;
  NodeSelector pairs;
  for (const NodeTerm& left : first->terms) {
    for (NodeTerm right : second->terms) {
      if (left.empty() || right.empty()) continue;
      append(right.labels, left.labels);
      append(right.names, left.names);
      pairs.terms.push_back(std::move(right));
    }
  }
  return pairs;
}

}  // namespace

NodeTerm NodeTerm::from(const Value& json) {
  return {map_to(json["matchExpressions"].items(), Requirement::from),
          map_to(json["matchFields"].items(), Requirement::from)};
}

bool NodeTerm::matches(const std::string& node_name, const Labels& node_labels) const {
  return !empty() &&
         ranges::all_of(labels, [&](const Requirement& each) { return each.matches(node_labels); }) &&
         ranges::all_of(names, [&](const Requirement& each) { return each.accepts(&node_name); });
}

std::string NodeTerm::text() const {
  auto parts = map_to(labels, &Requirement::text);
  append(parts, map_to(names, &Requirement::text));
  return empty() ? tr("an empty term, which matches no node") : join(parts, tr(" and "));
}

std::optional<NodeSelector> NodeSelector::from(const Value& json) {
  if (json.is_null()) return std::nullopt;
  return NodeSelector{map_to(json["nodeSelectorTerms"].items(), NodeTerm::from)};
}

bool NodeSelector::matches(const std::string& node_name, const Labels& node_labels) const {
  return ranges::any_of(terms, [&](const NodeTerm& term) { return term.matches(node_name, node_labels); });
}

std::string NodeSelector::text() const { return join(map_to(terms, &NodeTerm::text), tr(", or ")); }

NodeAffinity NodeAffinity::from(const Value& json) {
  const auto preference = [](const Value& each) {
    return Preference{weight_of(each), NodeTerm::from(each["preference"])};
  };
  return {both(NodeSelector::from(json[required_field]), NodeSelector::from(json[lasting_field])),
          map_to(json[preferred_field].items(), preference)};
}

bool PodMatcher::matches(const std::string& ns, const Labels& namespace_labels,
                         const Labels& pod_labels) const {
  return (contains(namespaces, ns) || namespace_selector.matches(namespace_labels)) &&
         selector.matches(pod_labels);
}

PodAffinity PodAffinity::from(const Value& json, const std::string& own_namespace) {
  PodAffinity affinity;
  for (const Value& term : json[required_field].items()) {
    affinity.required.push_back(pod_term(term, own_namespace, 0));
  }
  for (const Value& each : json[preferred_field].items()) {
    affinity.preferred.push_back(pod_term(each["podAffinityTerm"], own_namespace, weight_of(each)));
  }
  return affinity;
}

SpreadConstraint SpreadConstraint::from(const Value& json) {
  return {.topology_key = json["topologyKey"].text(),
          .max_skew = static_cast<int>(json["maxSkew"].integer()),
          .required = json["whenUnsatisfiable"].text() == "DoNotSchedule",
          .selector = Selector::from(json["labelSelector"]),
          .match_label_keys = json["matchLabelKeys"].texts(),
          .min_domains = static_cast<int>(json["minDomains"].integer(1)),
          .honours_affinity = json["nodeAffinityPolicy"].text() != "Ignore",
          .honours_taints = json["nodeTaintsPolicy"].text() == "Honor"};
}

}  // namespace berth
