#include <fmt/core.h>

#include "advice/find_pod.hpp"
#include "advice/what_if/actions.hpp"
#include "api/apply.hpp"
#include "api/intake/decode.hpp"
#include "api/lists.hpp"
#include "api/manifest/reader.hpp"
#include "api/text.hpp"
#include "cluster/intake.hpp"

namespace berth::forecast {
namespace {

void read_manifests(const TextFile& file, const std::string& ns, const DecodeOptions& options,
                    std::vector<Manifest>& manifests) {
  const auto add = [&](const Value& document) {
    std::vector<Problem> warnings;
    try {
      auto [kind, json] = decode(document, options, warnings);
      if (!kind) return;
      if (!info(*kind).namespaced) json.edit("metadata").erase("namespace");
      if (info(*kind).namespaced && json["metadata"]["namespace"].empty())
        json.edit("metadata").set("namespace", ns);
      manifests.push_back({*kind, std::move(json), file.name});
    } catch (Error& error) {
      error.subject = subject_of(document);
      throw;
    }
  };
  try {
    read_documents(file.text, add);
  } catch (Error& error) {
    error.file = file.name;
    throw;
  }
}

/// What kubectl last applied. An object with no record of that, as in a hand-written or trimmed dump, is
/// taken to have been applied with its whole template, so that a rule which the new manifest drops is
/// dropped.
Value last_applied(const Object& live) {
  const Value& record = live.annotation(last_applied_annotation);
  if (!record.empty()) return parse_json(record.text());
  if (live.kind == Kind::PodDisruptionBudget) return {{"spec", live.json["spec"]}};
  if (!is_workload(live.kind)) return Value::map();
  return {{"spec", {{"template", {{"spec", live.json["spec"]["template"]["spec"]}}}}}};
}

}  // namespace

std::vector<Manifest> manifests_in(const WhatIf& question, const Cluster& cluster) {
  const auto paths = std::span(question.words).subspan(1);
  if (paths.empty())
    throw Misworded(fmt::format("give the manifest without -f, as in: {} web.yaml", question.words.front()));
  std::vector<Manifest> manifests;
  for (const std::string& path : paths) {
    const auto files = question.read(path);
    if (files.empty()) throw Error(fmt::format("the path \"{}\" does not exist", path));
    for (const TextFile& file : files) {
      read_manifests(file, question.ns.empty() ? "default" : question.ns,
                     {.required_during_execution = cluster.options().required_during_execution}, manifests);
    }
  }
  if (manifests.empty()) throw Error(join(paths, ", ") + ": there is no object that bears on scheduling");
  // A snapshot's order does not matter, so neither does this one's.
  sort_by(manifests, &Manifest::kind);
  return manifests;
}

ObjectPtr apply_manifest(Registry& api, const Manifest& manifest) {
  Value json = manifest.json;
  for (const std::string_view field : {"resourceVersion", "uid", "creationTimestamp"})
    json.edit("metadata").erase(field);
  const std::string ns = json["metadata"]["namespace"].text();
  try {
    if (!ns.empty()) add_namespace(api, ns);
    const ObjectPtr live = api.objects().find(manifest.kind, ns, json["metadata"]["name"].text());
    return live ? api.update(live->kind, applied(live->kind, last_applied(*live), json, live->json))
                : api.create(manifest.kind, std::move(json));
  } catch (Error& error) {
    error.file = manifest.file;
    error.subject = subject_of(manifest.json);
    throw;
  }
}

Action apply_files(const WhatIf& question, const Cluster& cluster) {
  return {"Applying " + join_some(std::span(question.words).subspan(1), 3),
          [manifests = manifests_in(question, cluster)](Run& run) {
            for (const Manifest& manifest : manifests)
              run.targets.emplace_back(*apply_manifest(run.cluster.api(), manifest));
          }};
}

Action scale_workload(const WhatIf& question, const Cluster& cluster) {
  std::vector words(question.words.begin() + 1, question.words.end());
  std::string count = question.replicas;
  if (count.empty() && words.size() > 1) {
    count = words.back();
    words.pop_back();
  }
  const auto replicas = parse_integer(count);
  if (words.empty() || !replicas || *replicas < 0)
    throw Misworded(
        "scale takes a workload and a number of replicas, as in: scale deployment/web --replicas=5");
  constexpr std::array scalable{Kind::Deployment, Kind::StatefulSet, Kind::ReplicaSet,
                                Kind::ReplicationController};
  const ObjectPtr workload = find_named(cluster.objects(), scalable, join(words, "/"), question.ns);
  return {fmt::format("Scaling {} to {}", workload->title(), *replicas),
          [key = Key(*workload), replicas](Run& run) {
            Value json = run.cluster.world().find(key)->json;
            json.edit("spec").set("replicas", *replicas);
            run.cluster.api().update(key.kind, std::move(json));
            run.targets.push_back(key);
          }};
}

}  // namespace berth::forecast
