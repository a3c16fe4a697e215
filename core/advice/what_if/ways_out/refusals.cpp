#include "advice/find_pod.hpp"
#include "advice/what_if/ways_out/mend.hpp"
#include "api/intake/admission.hpp"
#include "api/intake/pod_security.hpp"
#include "api/quota.hpp"
#include "api/webhooks.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"

namespace berth::forecast {
namespace {

/// A pod that the API server turns down, and how many like it are wanted.
struct RefusedPods {
  Ptr<Pod> pod;
  std::int64_t count;
};

std::vector<RefusedPods> refused_pods(const Trouble& trouble) {
  const Ending ending{trouble.run.cluster, trouble.run.availability.lost_machines};
  std::vector<RefusedPods> found;
  for (const auto& [key, refusal] : trouble.run.cluster.world().refusals) {
    if (refusal.pod.is_null()) continue;
    Value json = refusal.pod;
    json.edit("metadata").set("name", "refused");
    const ObjectPtr workload = trouble.run.cluster.world().find(key);
    const std::int64_t missing =
        workload && is_workload(key.kind) ? ending.missing_from(*workload, trouble.baseline.start) : 1;
    try {
      found.push_back({std::make_shared<Pod>(admit_create(Kind::Pod, std::move(json), trouble.objects())),
                       std::max<std::int64_t>(missing, 1)});
    } catch (const Error&) {
      // It is wrong in itself, which no change to the cluster mends.
      continue;
    }
  }
  return found;
}

void raise_quotas(const std::vector<RefusedPods>& refused, const Trouble& trouble, Mends& mends) {
  MendBuilder raising(marked("raise {}"));
  for (const ObjectPtr& object : trouble.objects().list(Kind::ResourceQuota)) {
    const Quota quota(object);
    ResourceList more;
    for (const auto& [pod, count] : refused) {
      const ResourceList each = pod->ns == object->ns ? quota.usage_of(*pod) : ResourceList();
      for (std::int64_t made = 0; made < count; ++made) more += each;
    }
    ResourceList needed;
    for (const std::string& name : quota.exceeded_by(more)) needed.set(name, quota.used[name] + more[name]);
    if (!needed.empty()) raising.add(*object, trouble.patch(*object, {{"spec", {{"hard", needed.json()}}}}));
  }
  raising.append_to(mends);
}

void relax_pod_security(const std::vector<RefusedPods>& refused, const Trouble& trouble, Mends& mends) {
  MendBuilder relaxing(marked("have {} enforce only the Pod Security level that its pods meet"));
  for (const RefusedPods& each : refused) {
    const ObjectPtr ns = trouble.objects().find(Kind::Namespace, "", each.pod->ns);
    if (!ns || security_refusal(each.pod->json, ns->labels).empty()) continue;
    const Value labels{{std::string(enforce_label), name_of(security_level_of(each.pod->json))}};
    relaxing.add(*ns, trouble.patch(*ns, {{"metadata", {{"labels", labels}}}}));
  }
  relaxing.append_to(mends);
}

/// It leaves the namespace out of every webhook of the configuration that is served from there.
std::function<void(Value&)> exemption_of(const std::string& ns) {
  return [ns](Value& configuration) {
    for (Value& webhook : configuration.edit("webhooks").edit_items()) {
      if (webhook["clientConfig"]["service"]["namespace"].text() != ns) continue;
      webhook.edit("namespaceSelector")
          .edit("matchExpressions")
          .push({{"key", "kubernetes.io/metadata.name"},
                 {"operator", "NotIn"},
                 {"values", Value::array({ns})}});
    }
  };
}

void revive_webhooks(const std::vector<RefusedPods>& refused, const Trouble& trouble, Mends& mends) {
  MendBuilder exempting(marked("have {} leave out the namespace that serves it"));
  MendBuilder replica(marked("give {}, which serves a webhook, one more replica"));
  for (const RefusedPods& each : refused) {
    for (const Webhook& webhook : webhooks_on(*each.pod, "", trouble.objects())) {
      const auto service = webhook.vital_service(trouble.objects());
      const bool is_its_own_pod =
          service && service->ns == each.pod->ns && service->selector.matches(each.pod->labels);
      if (!is_its_own_pod || webhook.failure(trouble.objects()).empty()) continue;
      exempting.add(*webhook.configuration, trouble.edit(*webhook.configuration, exemption_of(service->ns)));
      const auto workload = workload_of(*each.pod, trouble.objects());
      if (const auto step = workload ? one_more_replica(*workload, trouble) : std::nullopt)
        replica.add(*workload, *step);
    }
  }
  exempting.append_to(mends);
  replica.append_to(mends);
}

}  // namespace

Mends mends_for_refusals(const Trouble& trouble) {
  const std::vector<RefusedPods> refused = refused_pods(trouble);
  Mends mends;
  raise_quotas(refused, trouble, mends);
  relax_pod_security(refused, trouble, mends);
  revive_webhooks(refused, trouble, mends);
  return mends;
}

}  // namespace berth::forecast
