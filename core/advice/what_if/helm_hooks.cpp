#include "advice/what_if/helm_hooks.hpp"

#include <set>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace berth::forecast {
namespace {

const Value& hook_annotation(const Document& document, std::string_view suffix = "") {
  return document.json["metadata"]["annotations"][std::string(helm_hook_annotation) + std::string(suffix)];
}

std::vector<HelmStep> hooks_for(const std::string& occasion, std::vector<Document> documents) {
  std::erase_if(documents, [&](const Document& document) {
    return ranges::none_of(split(hook_annotation(document).text(), ","),
                           [&](const std::string& word) { return trim(word) == occasion; });
  });
  sort_by(documents, [](const Document& document) {
    return parse_integer(hook_annotation(document, "-weight").text()).value_or(0);
  });
  return map_to(documents, [](const Document& document) { return HelmStep{true, {document}}; });
}

}  // namespace

std::vector<HelmStep> helm_steps(const std::vector<Document>& documents, const ObjectSet& cluster) {
  const auto is_there = [&](const Document& document) {
    const Value& metadata = document.json["metadata"];
    return document.kind != Kind::Namespace &&
           cluster.find(document.kind, metadata["namespace"].text(), metadata["name"].text());
  };
  const std::string occasion = ranges::any_of(documents, is_there) ? "upgrade" : "install";
  std::vector<Document> release = documents;
  std::erase_if(release, [](const Document& document) { return !hook_annotation(document).is_null(); });

  std::vector<HelmStep> steps = hooks_for("pre-" + occasion, documents);
  steps.push_back({false, std::move(release)});
  append(steps, hooks_for("post-" + occasion, documents));
  return steps;
}

std::vector<Key> dropped_from(const std::string& release, const std::string& ns,
                              const std::vector<Document>& documents, const ObjectSet& cluster) {
  std::set<Key> kept;
  for (const Document& document : documents) kept.emplace(Object(document.kind, document.json));
  std::vector<Key> dropped;
  for (const ObjectPtr& object : cluster.all()) {
    // A ReplicaSet has the annotations of its Deployment.
    const bool is_of_release = !object->owner &&
                               object->annotation("meta.helm.sh/release-name").text() == release &&
                               object->annotation("meta.helm.sh/release-namespace").text() == ns;
    // The reader passes over the manifests of harmless kinds.
    if (!is_of_release || info(object->kind).bearing == Bearing::Harmless || kept.contains(*object)) continue;
    if (object->annotation("helm.sh/resource-policy").text() != "keep") dropped.emplace_back(*object);
  }
  return dropped;
}

}  // namespace berth::forecast
