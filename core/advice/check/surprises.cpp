#include "advice/check/surprises.hpp"

#include <set>

#include "advice/find_pod.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"

namespace berth::forecast {
namespace {

Finding surprise(std::string rule, const std::string& object, std::string path, std::string message) {
  return {.rule = std::move(rule),
          .severity = Severity::Warning,
          .area = Finding::Area::Rollout,
          .harm = Finding::Harm::None,
          .object = object,
          .message = std::move(message),
          .suspects = {{object, std::move(path)}}};
}

bool serves(const Object& workload, const Cluster& cluster) {
  return is_workload(workload.kind) && workload.kind != Kind::Job &&
         ranges::any_of(pods_under(cluster.store(), workload),
                        [](const Ptr<Pod>& pod) { return pod->ready; });
}

void note_deletion(const Object& object, const Cluster& before, Findings& findings) {
  const std::string message = tr("The upgrade deletes {}, which the chart no longer has.", object.title());
  Finding& deleted = findings.emplace_back(surprise("deleted", object.title(), "", message));
  if (serves(object, before)) deleted.outage = Finding::for_good;
  if (!deleted.outage && object.kind != Kind::PodDisruptionBudget) deleted.severity = Severity::Note;
}

void note_stop(const Object& written, const Object& live, const Cluster& before, Findings& findings) {
  if (written.json["spec"]["replicas"] != Value(0) || !serves(live, before)) return;
  const std::string message = tr("{} is scaled to 0, and then has no pod.", live.title());
  findings.push_back(surprise("stopped", live.title(), "spec.replicas", message));
  findings.back().outage = Finding::for_good;
}

/// For a workload that the cluster lacks. Returns whether there was anything to say.
bool note_namespace(const Object& written, const Cluster& before, bool is_namespace_known,
                    Findings& findings) {
  const auto others = before.objects().list(written.kind);
  const auto twin =
      ranges::find_if(others, [&](const ObjectPtr& each) { return each->name == written.name; });
  if (twin == others.end() && is_namespace_known) return false;
  const std::string message =
      twin == others.end()
          ? tr("The cluster has no namespace {}, and the change does not make it.", written.ns)
          : tr("This is judged as a new workload, beside {}.", (*twin)->title());
  findings.push_back(surprise("other-namespace", written.title(), "metadata.namespace", message));
  findings.back().mend = tr("If that is not meant, mend the namespace, or give -n.");
  return true;
}

}  // namespace

Findings surprises_in(const Manifests& manifests, const Cluster& before) {
  Findings findings;
  for (const Key& key : manifests.dropped) note_deletion(*before.world().find(key), before, findings);

  // Files that a person wrote need not list their namespaces.
  const bool lists_namespaces = before.input().count(Kind::Namespace) > 0;
  std::set<std::string> made;
  std::set<std::string> doubted;
  for (const Document& document : manifests.documents) {
    const Object written(document.kind, document.json);
    // The namespaces come first.
    if (written.kind == Kind::Namespace) made.insert(written.name);
    if (!is_workload(written.kind) || written.kind == Kind::Job) continue;
    if (const ObjectPtr live = before.world().find(written)) {
      note_stop(written, *live, before, findings);
      continue;
    }
    const bool is_known = !lists_namespaces || made.contains(written.ns) ||
                          before.objects().find(Kind::Namespace, "", written.ns);
    if (!doubted.contains(written.ns) && note_namespace(written, before, is_known, findings))
      doubted.insert(written.ns);
  }
  return findings;
}

}  // namespace berth::forecast
