#include "advice/lint/rules.hpp"
#include "api/intake/editing.hpp"
#include "api/intake/pod_admission.hpp"
#include "api/quota.hpp"
#include "api/webhooks.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth::linting {
namespace {

/// A pod of the subject, with what a LimitRange gives it.
Pod with_default_amounts(const Subject& subject, const Survey& survey) {
  if (!subject.pods.empty() && !subject.object->uid.empty()) return *subject.pods.back();
  Value json = subject.pod->json;
  update_containers(json.edit("spec"), [](Value& container) {
    if (container["resources"].has("limits"))
      fill(container, {{"resources", {{"requests", container["resources"]["limits"]}}}});
  });
  apply_limit_range_defaults(json, survey.objects);
  return Pod(std::move(json));
}

/// What the quota reports, or else what the files' workloads ask for between them.
ResourceList settled_usage(const Quota& quota, const Survey& survey) {
  constexpr std::int64_t most_counted = 10'000;
  if (!quota.used.empty()) return quota.used;
  ResourceList usage;
  for (const Subject& other : survey.subjects) {
    if (other.object->ns != quota.object->ns || other.object->kind == Kind::CronJob) continue;
    const std::int64_t wanted = std::max(other.replicas.value_or(1), other.least_replicas.value_or(0));
    const std::int64_t count =
        other.object->kind == Kind::Pod ? std::ssize(other.pods) : std::min(wanted, most_counted);
    const ResourceList each = quota.usage_of(with_default_amounts(other, survey));
    for (std::int64_t added = 0; added < count; ++added) usage += each;
  }
  return usage;
}

}  // namespace

Complaints quota_blocks_surge(const Subject& subject, const Survey& survey) {
  if (subject.object->kind != Kind::Deployment || subject.is_idle()) return {};
  const auto deployment = as<Deployment>(subject.object);
  if (!deployment->is_rolling || deployment->max_unavailable > 0) return {};
  for (Quota& quota : quotas_in(survey.objects, deployment->ns)) {
    quota.used = settled_usage(quota, survey);
    const auto full = quota.exceeded_by(quota.usage_of(with_default_amounts(subject, survey)));
    if (full.empty()) continue;
    return {{"containers",
             tr("A rollout will never start: the quota {} has no room for one more pod ({}), and "
                "maxUnavailable lets no old one stop.",
                quota.object->name, join(full, ", ")),
             tr("Raise the quota, or set strategy.rollingUpdate.maxUnavailable to 1.")}};
  }
  return {};
}

Complaints webhook_guards_itself(const Subject& subject, const Survey& survey) {
  for (const Webhook& webhook : webhooks_on(*subject.pod, "", survey.objects)) {
    const auto service = webhook.is_conditional() ? nullptr : webhook.vital_service(survey.objects);
    if (!service || service->ns != subject.pod->ns || !service->selector.matches(subject.pod->labels))
      continue;
    return {{"containers",
             tr("These pods serve {}, which has to admit them, and fails closed. Once none is "
                "ready, none can be made.",
                webhook.title),
             tr("Have its namespaceSelector leave {} out.", service->ns)}};
  }
  return {};
}

}  // namespace berth::linting
