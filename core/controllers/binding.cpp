#include "controllers/binding.hpp"

#include "controllers/claims/claim_binding.hpp"

namespace berth {

void bind_pod(Registry& api, Scheduler& scheduler, const Pod& pod, const std::string& node) {
  write_reservations(api, scheduler.reserve(api.objects(), pod, node));
  // Kubernetes waits here for the volume controller and the provisioners, which take no time in Berth.
  complete_reserved_claims(api, pod);
  // A reservation may have written the pod itself.
  api.bind(*api.objects().find<Pod>(pod.ns, pod.name), node);
}

void write_reservations(Registry& api, std::vector<Reservation> reservations) {
  for (auto& [object, json] : reservations) {
    if (api.objects().find(object->kind, object->ns, object->name)) {
      api.write(*object, std::move(json));
    } else {
      api.write_new(object->kind, std::move(json), object.get());
    }
  }
}

}  // namespace berth
