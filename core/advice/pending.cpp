#include "advice/pending.hpp"

#include <fmt/core.h>

#include <map>

#include "advice/gaps/background.hpp"
#include "advice/stories.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth {
namespace {

/// By the pod's field that asks for what is missing, so a new plugin needs a row only for a new field.
constexpr auto causes_by_field = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"spec.nodeSelector", marked("no node matches the nodeSelector")},
    {"spec.affinity.nodeAffinity", marked("no node matches the node affinity")},
    {"spec.tolerations", marked("a taint is not tolerated")},
    {"spec.affinity.podAffinity", marked("pod affinity is met on no node")},
    {"spec.affinity.podAntiAffinity", marked("anti-affinity leaves no node")},
    {"spec.topologySpreadConstraints", marked("a spread constraint leaves no node")},
    {"spec.volumes", marked("no usable node can have the volume")},
    {"spec.containers[*].ports", marked("a host port is taken")},
    {"spec.resourceClaims", marked("no node has the devices")},
});

std::string cause_of(const Failure& failure) {
  const Evidence& evidence = failure.evidence;
  if (evidence.resource == "pods") return tr("the nodes have as many pods as they take");
  if (!evidence.resource.empty()) return tr("no node has enough {}", evidence.resource);
  if (failure.plugin == "NodeUnschedulable") return tr("the nodes that would do are cordoned");
  for (const auto& [field, cause] : causes_by_field) {
    if (field == evidence.field) return std::string(translated(cause));
  }
  return failure.reason;
}

/// In place of every container, the one that asks for the most of the resource.
std::string field_to_blame(const Pod& pod, const Evidence& evidence) {
  const std::size_t star = evidence.field.find('*');
  if (star == std::string::npos) return evidence.field;
  const auto containers = pod.json["spec"]["containers"].items();
  const auto request_of = [&](const Value& container) {
    return Quantity::from(container["resources"]["requests"][evidence.resource]).value_or(Quantity());
  };
  const auto largest = std::max_element(
      containers.begin(), containers.end(),
      [&](const Value& left, const Value& right) { return request_of(left) < request_of(right); });
  std::string field = evidence.field;
  field.replace(star, 1, std::to_string(largest - containers.begin()));
  return evidence.resource.empty() ? field : field + "." + evidence.resource;
}

PendingReason reason_for(const Decision& decision, const ObjectSet& objects) {
  if (decision.outcome == Decision::Outcome::Gated)
    return {tr("held back from the queue"), decision.message, "spec.schedulingGates"};
  if (decision.outcome == Decision::Outcome::Foreign)
    return {tr("another scheduler decides"), decision.message, "spec.schedulerName"};
  if (decision.outcome == Decision::Outcome::Placed)
    return {tr("not tried yet"), tr("it fits on {}", decision.node)};
  if (objects.count(Kind::Node) == 0) return {tr("there are no nodes"), decision.message};
  return {tr("no node fits"), decision.message};
}

}  // namespace

PendingReason pending_reason(const Pod& pod, Cluster& cluster) {
  const auto rejection = cluster.last_rejection(pod);
  if (!rejection) return reason_for(cluster.decide(pod), cluster.objects());
  const auto& [node, failure] = *rejection;
  // To tolerate the taint of a dead node would mend nothing.
  if (node && node->condition("Ready").status() == "Unknown" && failure.evidence.field == "spec.tolerations")
    return {tr("the nodes that it selects are down"), node->name + ": " + tr("the node is down"),
            "spec.nodeSelector"};
  return {cause_of(failure), (node ? node->name + tr(": ") : "") + say(failure.evidence),
          field_to_blame(pod, failure.evidence)};
}

std::string PendingWorkload::example() const { return tr("{}, on {}", subject, reason.why); }

std::vector<Ptr<Pod>> PendingCause::pods() const {
  std::vector<Ptr<Pod>> all;
  for (const PendingWorkload& workload : workloads) append(all, workload.pods);
  return all;
}

std::vector<Ptr<Pod>> pending_pods(const ObjectSet& objects) {
  auto pods = objects.list<Pod>();
  std::erase_if(pods, [](const Ptr<Pod>& pod) { return !pod->awaits_node(); });
  return pods;
}

std::vector<PendingCause> pending_causes(std::span<const Ptr<Pod>> pods, Cluster& cluster) {
  std::map<std::string, std::vector<Ptr<Pod>>> by_controller;
  for (const auto& pod : pods) by_controller[pod->owner ? pod->owner_title() : pod->title()].push_back(pod);
  std::vector<PendingCause> causes;
  for (auto& [controller, own] : by_controller) {
    PendingReason reason = pending_reason(*own.front(), cluster);
    const auto known =
        ranges::find_if(causes, [&](const PendingCause& each) { return each.cause() == reason.cause; });
    PendingCause& cause = known == causes.end() ? causes.emplace_back() : *known;
    std::string subject = gaps::subject_of(*own.front(), cluster.objects());
    cause.workloads.push_back({std::move(subject), std::move(own), std::move(reason)});
  }
  sort_by(causes, [](const PendingCause& each) { return -std::ssize(each.pods()); });
  return causes;
}

}  // namespace berth
