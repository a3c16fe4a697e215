#include "advice/find_pod.hpp"
#include "advice/fixes/commands.hpp"
#include "advice/what_if/ways_out/mend.hpp"
#include "api/node.hpp"
#include "base/lists.hpp"
#include "base/parsing/reader.hpp"
#include "base/wording.hpp"
#include "cluster/machines/kubelets.hpp"
#include "node/admission.hpp"

namespace berth::forecast {
namespace {

Step declare_out_of_service(const Node& node) {
  const Taint taint{std::string(system_taint::out_of_service), "nodeshutdown", Effect::NoExecute};
  const auto take = [name = node.name, taint](Cluster& cluster) {
    Value json = cluster.api().get(Kind::Node, "", name)->json;
    json.edit("spec").edit("taints").push(taint.json());
    cluster.api().update(Kind::Node, std::move(json));
  };
  return {kubectl_command("taint", node, {taint.text()}), take, true};
}

bool has_a_pod_waiting_for_a_disk(const Object& workload, const Cluster& cluster) {
  return ranges::any_of(pods_under(cluster.store(), workload), [&](const Ptr<Pod>& pod) {
    return cluster.kubelets().disk_wait_of(cluster.world(), *pod).has_value();
  });
}

}  // namespace

Mends mends_for_lost_machines(const Trouble& trouble) {
  MendBuilder declaring(marked("once you know that it is off, declare {} out-of-service"));
  for (const ObjectPtr& workload : trouble.ailing_workloads()) {
    for (const auto& pod : pods_under(trouble.run.cluster.store(), *workload)) {
      const auto node = trouble.objects().find<Node>("", pod->node_name);
      const bool is_stranded =
          node && !pod->finished() && trouble.run.availability.lost_machines.contains(node->name);
      if (is_stranded && !node->is_out_of_service()) declaring.add(*node, declare_out_of_service(*node));
    }
  }
  Mends mends;
  declaring.append_to(mends);
  return mends;
}

Mends mends_for_rollouts(const Trouble& trouble) {
  MendBuilder dipping(marked("let the rollout of {} stop an old pod first (maxUnavailable: 1)"));
  MendBuilder recreating(marked("give {} the strategy Recreate, which stops all its old pods first"));
  for (const ObjectPtr& workload : trouble.ailing_workloads()) {
    if (workload->kind != Kind::Deployment) continue;
    const Deployment& deployment = *as<Deployment>(workload);
    if (!deployment.is_rolling || outdated_in(deployment) <= 0) continue;
    if (deployment.max_unavailable == 0 && !has_a_pod_waiting_for_a_disk(deployment, trouble.run.cluster))
      dipping.add(
          deployment,
          trouble.patch(deployment,
                        parse_json(R"({"spec":{"strategy":{"rollingUpdate":{"maxUnavailable":1}}}})")));
    recreating.add(
        deployment,
        trouble.patch(deployment,
                      parse_json(R"({"spec":{"strategy":{"rollingUpdate":null,"type":"Recreate"}}})")));
  }
  Mends mends;
  dipping.append_to(mends);
  recreating.append_to(mends);
  return mends;
}

Mends mends_for_jobs(const Trouble& trouble) {
  MendBuilder suspending(marked("suspend {} first, and resume it when this is over"));
  for (const Loss& loss : trouble.outcome.losses) {
    // To suspend a Job that is itself the question would be no answer.
    const bool is_bystander = loss.key && !contains(trouble.run.targets, *loss.key);
    const ObjectPtr job = is_bystander ? trouble.baseline.start.world().find(*loss.key) : nullptr;
    if (job && trouble.run.availability.lost_machines.empty())
      suspending.add(*job, trouble.patch(*job, {{"spec", {{"suspend", true}}}}));
  }
  Mends mends;
  suspending.append_to(mends);
  return mends;
}

Mends mends_for_rejections(const Trouble& trouble) {
  MendBuilder selecting(marked("give {} a nodeSelector for its operating system"));
  for (const ObjectPtr& workload : trouble.ailing_workloads()) {
    for (const auto& pod : pods_under(trouble.run.cluster.store(), *workload)) {
      const auto node = trouble.objects().find<Node>("", pod->node_name);
      if (!is_workload(workload->kind) || !node || !is_for_another_os(*pod, *node)) continue;
      const Value spec{{"nodeSelector", {{"kubernetes.io/os", pod->json["spec"]["os"]["name"]}}}};
      selecting.add(*workload, trouble.patch(*workload, {{"spec", {{"template", {{"spec", spec}}}}}}));
    }
  }
  Mends mends;
  selecting.append_to(mends);
  return mends;
}

}  // namespace berth::forecast
