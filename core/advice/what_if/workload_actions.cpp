#include <fmt/core.h>

#include "advice/find_pod.hpp"
#include "advice/what_if/actions.hpp"
#include "advice/what_if/helm_hooks.hpp"
#include "api/autoscaler.hpp"
#include "api/custom_resources.hpp"
#include "api/custom_workloads.hpp"
#include "api/intake/decode.hpp"
#include "api/patching/apply.hpp"
#include "api/patching/patch.hpp"
#include "base/lists.hpp"
#include "base/parsing/reader.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/dumps/intake.hpp"

namespace berth::forecast {
namespace {

/// An object with no record of what kubectl last applied, as in a hand-written or trimmed dump, is taken to
/// have been applied with its whole template, so that a rule which the new manifest drops is dropped.
Value presumed_last_applied(const Object& live) {
  if (live.kind == Kind::PodDisruptionBudget) return {{"spec", live.json["spec"]}};
  if (!is_workload(live.kind)) return Value::map();
  return {{"spec", {{"template", {{"spec", live.json["spec"]["template"]["spec"]}}}}}};
}

/// Helm makes each hook anew.
void remove_last_hook(Cluster& cluster, const Document& hook) {
  const ObjectPtr last = cluster.world().find(Object(hook.kind, hook.json));
  if (!last) return;
  cluster.api().remove(*last, {.grace_seconds = 0});
  cluster.react();
}

void remove_dropped(Cluster& cluster, const std::vector<Key>& dropped) {
  for (const Key& key : dropped) {
    if (const ObjectPtr object = cluster.world().find(key)) cluster.api().remove(*object);
  }
}

/// A manifest that is wrong is an error. One that this cluster turns down is an outcome.
void apply_in(Run& run, const Document& manifest) {
  const std::string& api_version = manifest.json["apiVersion"].text();
  const auto gone_in = removal_of(api_version, manifest.json["kind"].text());
  if (gone_in && *gone_in <= run.cluster.features().version()) {
    return run.refusals.push_back(
        {title_of(manifest), tr("{} is refused: {} has not been served since Kubernetes {}",
                                subject_of(manifest.json), api_version, gone_in->text())});
  }
  try {
    run.aim_at(*apply_manifest(run.cluster.api(), manifest));
    // A quota counts from the moment that it has a status.
    if (manifest.kind == Kind::ResourceQuota) run.cluster.give_turn_to(Duty::Accounts);
  } catch (const Error& error) {
    if (error.reason != Error::Reason::Forbidden && error.reason != Error::Reason::InternalError) throw;
    run.refusals.push_back(
        {title_of(manifest), tr("{} is refused: {}", error.subject, error.problems.front().cause)});
  }
}

}  // namespace

std::string title_of(const Document& manifest) { return Object(manifest.kind, manifest.json).title(); }

Manifests manifests_in(const WhatIf& question, const Cluster& cluster) {
  const auto paths = std::span(question.words).subspan(1);
  if (paths.empty())
    throw Misworded(fmt::format("give the manifest without -f, as in: {} web.yaml", question.words.front()));
  const std::string ns = question.ns.empty() ? "default" : question.ns;
  InputReader reader({.ns = ns,
                      .features = cluster.features(),
                      .keeps_nulls = true,
                      .is_at_peak = question.is_at_peak,
                      .defined = served_kinds(cluster.objects())});
  Manifests manifests;
  const auto take = [&](Document document) {
    const bool is_nameless = document.json["metadata"]["name"].empty() && !is_modelled(document.kind);
    if (!document.is_patch && !is_nameless) manifests.documents.push_back(std::move(document));
  };
  for (const std::string& path : paths) {
    const auto files = question.read(path);
    if (files.empty()) throw Error(fmt::format("the path \"{}\" does not exist", path));
    reader.read(files, take);
  }
  manifests.gaps = reader.gaps();
  manifests.notes = reader.notes();
  // The order of a cluster's files does not matter, so neither does the order of these.
  sort_by(manifests.documents, &Document::kind);
  sort_by(manifests.documents, [](const Document& each) {
    return each.kind != Kind::Namespace && each.kind != Kind::ResourceQuota;
  });
  for (const std::string& release : question.releases ? question.releases() : std::vector<std::string>())
    append(manifests.dropped, dropped_from(release, ns, manifests.documents, cluster.objects()));
  return manifests;
}

ObjectPtr apply_manifest(Registry& api, const Document& manifest) {
  Value json = manifest.json;
  for (const std::string_view field : {"resourceVersion", "uid", "creationTimestamp"})
    json.edit("metadata").erase(field);
  const std::string ns = json["metadata"]["namespace"].text();
  try {
    if (!ns.empty()) add_namespace(api, ns);
    const Kind kind = manifest.kind;
    const ObjectPtr live = api.objects().find(kind, ns, json["metadata"]["name"].text());
    // The nulls that clear a field have done their work once the patch is made.
    if (live && !kind.is_built_in())
      json = merge_patch(live->json, changes_to_apply(*live, json, {{"spec", live->json["spec"]}}));
    if (live && kind.is_built_in())
      json = strategic_merge_patch(kind, live->json,
                                   changes_to_apply(*live, json, presumed_last_applied(*live)));
    std::vector<Problem> warnings;
    conform(kind, json, Unknown::Ignore, warnings, api.features);
    return live ? api.update(kind, std::move(json)) : api.create(kind, std::move(json));
  } catch (Error& error) {
    error.file = manifest.file;
    error.subject = subject_of(manifest.json);
    throw;
  }
}

Action application_of(const Manifests& manifests, const Cluster& cluster, std::string title) {
  const auto steps = helm_steps(manifests.documents, cluster.objects());
  const auto perform = [steps, gaps = manifests.gaps, dropped = manifests.dropped](Run& run) {
    for (const Gap& gap : gaps) run.touches->finder.count(gap);
    for (const HelmStep& step : steps) {
      if (&step != &steps.front()) run.come_to_rest();
      for (const Document& manifest : step.documents) {
        if (step.is_hook) remove_last_hook(run.cluster, manifest);
        apply_in(run, manifest);
      }
      if (!step.is_hook) remove_dropped(run.cluster, dropped);
    }
  };
  return {std::move(title), perform, manifests.notes};
}

Action apply_files(const WhatIf& question, const Cluster& cluster) {
  const auto paths = std::span(question.words).subspan(1);
  const Manifests manifests = manifests_in(question, cluster);
  if (manifests.documents.empty() && manifests.gaps.empty())
    throw Error(join(paths, ", ") + ": there is no object that bears on scheduling");
  return application_of(manifests, cluster, tr("Applying {}", join_some(paths, 3)));
}

void scale_to_peak(Cluster& cluster) {
  std::vector<ObjectPtr> autoscalers = cluster.objects().list(Kind::HorizontalPodAutoscaler);
  append(autoscalers, cluster.objects().list(Kind::ScaledObject));
  for (const ObjectPtr& each : autoscalers) cluster.api().write(*each, Autoscaler(each).at_peak());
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
  std::vector<Kind> scalable = custom_workload_kinds_in(cluster.objects());
  append(scalable,
         std::array{Kind::Deployment, Kind::StatefulSet, Kind::ReplicaSet, Kind::ReplicationController});
  const ObjectPtr workload = find_named(cluster.objects(), scalable, join(words, "/"), question.ns);
  if (!workload->kind.is_built_in() &&
      (has_scale_subresource(workload->kind, {}) != true || stand_ins_for(*workload).empty()))
    throw Error(workload->title() + " cannot be scaled, or the files do not hold its template");
  return {tr("Scaling {} to {}", workload->title(), *replicas), [key = Key(*workload), replicas](Run& run) {
            Value json = with_replicas(*run.cluster.world().find(key), *replicas);
            run.aim_at(*run.cluster.api().update(key.kind, std::move(json)));
          }};
}

}  // namespace berth::forecast
