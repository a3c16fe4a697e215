#include "controllers/revisions.hpp"

#include "api/lists.hpp"
#include "controllers/plans/pod_template.hpp"

namespace berth {
namespace {

Value template_in(const Object& revision) {
  Value pod_template = revision.json["data"]["spec"]["template"];
  pod_template.erase("$patch");
  return pod_template;
}

std::int64_t number_of(const ObjectPtr& revision) { return revision->json["revision"].integer(); }

/// Its data is the patch that `rollout undo` applies.
Value new_revision(const Workload& workload, const std::string& name, std::int64_t number) {
  Value patch = workload.pod_template();
  patch.set("$patch", "replace");
  Labels labels = workload.pod_template()["metadata"]["labels"];
  labels.set(workload.kind == Kind::DaemonSet ? revision_hash_label : "controller.kubernetes.io/hash",
             name.substr(name.rfind('-') + 1));
  constexpr std::string_view cause = "kubernetes.io/change-cause";
  return {{"apiVersion", "apps/v1"},
          {"data", {{"spec", {{"template", patch}}}}},
          {"kind", "ControllerRevision"},
          {"metadata",
           {{"annotations", unless_empty({{std::string(cause), workload.annotation(cause)}})},
            {"labels", labels},
            {"name", name},
            {"namespace", workload.ns},
            {"ownerReferences", controlled_by(workload)}}},
          {"revision", number}};
}

}  // namespace

std::string current_revision(Registry& api, const Workload& workload, const std::string& presumed) {
  auto history = api.store.dependents(workload.uid);
  std::erase_if(history, [](const ObjectPtr& each) { return each->kind != Kind::ControllerRevision; });
  sort_by(history, number_of);
  const std::int64_t next = history.empty() ? 1 : number_of(history.back()) + 1;
  for (auto revision = history.rbegin(); revision != history.rend(); ++revision) {
    if (!same_template(template_in(**revision), workload.pod_template())) continue;
    if (revision != history.rbegin()) {
      Value json = (*revision)->json;
      json.set("revision", next);
      api.write(**revision, std::move(json));
    }
    return (*revision)->name;
  }

  const std::int64_t limit = workload.json["spec"]["revisionHistoryLimit"].integer(10);
  const std::int64_t excess = limit < 0 ? 0 : std::ssize(history) - limit;
  for (std::int64_t at = 0; at < excess; ++at) {
    const Object& oldest = *history[static_cast<std::size_t>(at)];
    if (oldest.name != workload.json["status"]["currentRevision"].text()) api.remove(oldest);
  }
  std::string name = history.empty() && !presumed.empty()
                         ? presumed
                         : workload.name + "-" + template_hash(workload.pod_template());
  Value revision = new_revision(workload, name, next);
  revision.edit("metadata").set("creationTimestamp", format_time(api.now));
  revision.edit("metadata").set("uid", api.new_uid(Kind::ControllerRevision, workload.ns, name));
  api.store.put(Kind::ControllerRevision, std::move(revision));
  return name;
}

Value template_of_revision(const Registry& api, const Workload& workload, const std::string& revision) {
  const ObjectPtr found = api.objects().find(Kind::ControllerRevision, workload.ns, revision);
  return found ? template_in(*found) : workload.pod_template();
}

}  // namespace berth
