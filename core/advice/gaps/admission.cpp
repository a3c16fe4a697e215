#include "advice/gaps/rules.hpp"
#include "base/wording.hpp"

namespace berth::gaps {

std::optional<Gap> creation_fails(const Scene& scene) {
  const auto& owner = scene.pod.owner;
  if (!owner || !owner->kind) return {};
  const ObjectPtr controller = scene.background.input.find(*owner->kind, scene.pod.ns, owner->name);
  if (!controller || !controller->condition_holds("ReplicaFailure")) return {};
  const ReportedCondition condition = controller->condition("ReplicaFailure");
  if (condition.reason() != "FailedCreate") return {};
  const std::string& message = condition.message();
  return Gap{Gap::Reason::FailedCreate, Gap::Could::Harm,
             tr("The cluster refuses the pods of {}, and Berth does not see why{}", controller->title(),
                message.empty() ? tr(".") : tr(": {}", message)),
             tr("Mend what its ReplicaFailure condition names, and dump the cluster again.")};
}

}  // namespace berth::gaps
