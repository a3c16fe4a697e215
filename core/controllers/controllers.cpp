#include "controllers/controllers.hpp"

namespace berth {

using MakeController = std::unique_ptr<Controller>();
MakeController node_lifecycle_controller, taint_eviction_controller, pod_collector, garbage_collector,
    namespace_controller, deployment_controller, replica_set_controller, replication_controller,
    stateful_set_controller, daemon_set_controller, job_controller, volume_controller, budget_controller,
    lasting_affinity_controller;

std::vector<std::unique_ptr<Controller>> make_controllers(bool required_during_execution) {
  std::vector<std::unique_ptr<Controller>> controllers;
  for (MakeController* make : {node_lifecycle_controller, taint_eviction_controller, pod_collector,
                               garbage_collector, namespace_controller, deployment_controller,
                               replica_set_controller, replication_controller, stateful_set_controller,
                               daemon_set_controller, job_controller, volume_controller, budget_controller}) {
    controllers.push_back(make());
  }
  if (required_during_execution) controllers.push_back(lasting_affinity_controller());
  return controllers;
}

}  // namespace berth
