#include "cluster/missing_pods.hpp"

#include <fmt/core.h>

#include <set>

#include "api/error.hpp"
#include "api/limits.hpp"
#include "api/lists.hpp"
#include "controllers/ownership.hpp"
#include "controllers/plans/claim_binding.hpp"
#include "controllers/plans/daemon_pods.hpp"
#include "controllers/plans/job_pods.hpp"
#include "controllers/plans/pod_template.hpp"
#include "controllers/plans/stateful_pods.hpp"

namespace berth {
namespace {

using Pods = std::vector<Ptr<Pod>>;

std::vector<Value> missing_replicas(Registry& /*api*/, const Workload& set, const Pods& pods) {
  const std::int64_t count = std::max<std::int64_t>(set.replicas - ranges::count_if(pods, &Pod::active), 0);
  return std::vector(static_cast<std::size_t>(count), pod_from_template(set));
}

std::vector<Value> missing_ordinals(Registry& api, const Workload& set, const Pods& /*pods*/) {
  std::vector<Value> missing;
  const std::string revision = set.name + "-" + template_hash(set.pod_template());
  for (std::int64_t ordinal = first_ordinal(set); ordinal < first_ordinal(set) + set.replicas; ++ordinal) {
    if (api.objects().find(Kind::Pod, set.ns, fmt::format("{}-{}", set.name, ordinal))) continue;
    make_claims(api, stateful_claims(set, ordinal));
    missing.push_back(stateful_pod(set, set.pod_template(), revision, ordinal));
  }
  return missing;
}

std::vector<Value> missing_daemons(Registry& api, const Workload& set, const Pods& pods) {
  std::set<std::string_view> staffed;
  for (const auto& pod : pods) staffed.insert(daemon_node_of(*pod));
  const DaemonPlan plan(set);
  const std::string hash = template_hash(set.pod_template());
  std::vector<Value> missing;
  for (const auto& node : api.objects().list<Node>()) {
    if (!staffed.contains(node->name) && plan.should_start_on(*node))
      missing.push_back(plan.pod_for(node->name, hash));
  }
  return missing;
}

std::vector<Value> missing_workers(Registry& /*api*/, const Workload& job, const Pods& pods) {
  const auto has_succeeded = [](const Ptr<Pod>& pod) { return pod->phase == Phase::Succeeded; };
  const std::int64_t succeeded = std::max<std::int64_t>(job.json["status"]["succeeded"].integer(),
                                                        ranges::count_if(pods, has_succeeded));
  return job_pods(job, pods, job_width(job, succeeded) - ranges::count_if(pods, &Pod::active));
}

/// What a Deployment's ReplicaSets lack between them goes to the one with its present template.
void size_replica_sets(Registry& api, const Workload& deployment) {
  std::int64_t lacking = deployment.replicas;
  Ptr<Workload> fresh;
  for (const ObjectPtr& each : claim_dependents(api, deployment, Kind::ReplicaSet)) {
    const auto set = as<Workload>(each);
    lacking -= set->replicas;
    if (same_template(set->pod_template(), deployment.pod_template())) fresh = set;
  }
  if (lacking <= 0 || deployment.deleted) return;
  if (!fresh) return void(api.create(Kind::ReplicaSet, replica_set_for(deployment, lacking)));
  Value json = fresh->json;
  json.edit("spec").set("replicas", fresh->replicas + lacking);
  api.write(*fresh, std::move(json));
}

void check_total(const ObjectSet& objects) {
  std::int64_t total = 0;
  for (const KindInfo& kind : all_kinds()) {
    if (!is_workload(kind.kind)) continue;
    for (const auto& workload : objects.list<Workload>(kind.kind)) {
      if (!workload->owner)
        total += workload->kind == Kind::Job ? job_width(*workload, 0) : workload->replicas;
      if (total <= limits::pods && workload->replicas <= limits::pods) continue;
      throw Error(fmt::format("with {}, the workloads ask for more than {} pods, which is Berth's limit",
                              workload->title(), limits::pods));
    }
  }
}

}  // namespace

std::vector<Ptr<Pod>> make_missing_pods(Registry& api, std::vector<std::string>& refusals) {
  using Planner = std::vector<Value>(Registry&, const Workload&, const Pods&);
  // Daemons go first, as they are on a node before its other pods come.
  constexpr std::array<std::pair<Kind, Planner*>, 5> planners{
      {{Kind::DaemonSet, missing_daemons},
       {Kind::StatefulSet, missing_ordinals},
       {Kind::ReplicaSet, missing_replicas},
       {Kind::ReplicationController, missing_replicas},
       {Kind::Job, missing_workers}}};
  check_total(api.objects());
  for (const auto& deployment : api.objects().list<Workload>(Kind::Deployment))
    size_replica_sets(api, *deployment);

  Pods made;
  for (const auto& [kind, plan] : planners) {
    for (const auto& workload : api.objects().list<Workload>(kind)) {
      if (workload->deleted) continue;
      try {
        for (Value& pod : plan(api, *workload, claim_pods(api, *workload))) {
          made.push_back(as<Pod>(
              api.create(Kind::Pod, std::move(pod), DryRun::No, made.empty() ? nullptr : made.back().get())));
        }
      } catch (const Error& error) {
        refusals.push_back(
            fmt::format("{} cannot make its pods: {}", workload->title(), error.problems.front().cause));
      }
    }
  }
  return made;
}

void make_claims(Registry& api, const std::vector<Value>& claims) {
  for (const Value& json : claims) {
    if (api.objects().find<Claim>(json["metadata"]["namespace"].text(), json["metadata"]["name"].text()))
      continue;
    const auto claim = as<Claim>(api.create(Kind::PersistentVolumeClaim, json));
    if (!bind_claim(api, *claim, api.objects().list<Volume>())) provision(api, *claim);
  }
}

}  // namespace berth
