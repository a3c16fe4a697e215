#include "api/harmless_kinds.hpp"

#include <array>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace berth {
namespace {

struct HarmlessKinds {
  std::string_view group;
  /// Separated by spaces. Empty for every kind of the group.
  std::string_view names = {};
};

constexpr auto harmless_kinds = std::to_array<HarmlessKinds>({
    {"", "ComponentStatus Endpoints PodTemplate"},
    {"admissionregistration.k8s.io", "MutatingAdmissionPolicyBinding"},
    {"apiregistration.k8s.io"},
    {"certificates.k8s.io"},
    {"coordination.k8s.io"},
    {"discovery.k8s.io"},
    {"events.k8s.io"},
    {"extensions", "Ingress NetworkPolicy"},
    {"flowcontrol.apiserver.k8s.io"},
    {"metrics.k8s.io"},
    {"networking.k8s.io"},
    {"snapshot.storage.k8s.io"},
    {"storage.k8s.io", "VolumeAttributesClass"},
    // What charts commonly bring along.
    {"bitnami.com", "SealedSecret"},
    {"cert-manager.io"},
    {"cilium.io", "CiliumClusterwideNetworkPolicy CiliumEndpoint CiliumIdentity CiliumNetworkPolicy"},
    {"cloud.google.com", "BackendConfig"},
    {"external-secrets.io"},
    {"gateway.networking.k8s.io",
     "GRPCRoute GatewayClass HTTPRoute ReferenceGrant TCPRoute TLSRoute UDPRoute"},
    {"keda.sh", "ClusterTriggerAuthentication TriggerAuthentication"},
    {"monitoring.coreos.com",
     "AlertmanagerConfig PodMonitor Probe PrometheusRule ScrapeConfig ServiceMonitor"},
    {"networking.gke.io", "FrontendConfig ManagedCertificate"},
    {"networking.istio.io"},
    {"route.openshift.io"},
    {"secrets-store.csi.x-k8s.io"},
    {"security.istio.io"},
    {"source.toolkit.fluxcd.io"},
    {"traefik.io"},
});

}  // namespace

bool is_listed_as_harmless(std::string_view group, std::string_view name) {
  return ranges::any_of(harmless_kinds, [&](const HarmlessKinds& kinds) {
    return kinds.group == group && (kinds.names.empty() || contains(split(kinds.names, " "), name));
  });
}

}  // namespace berth
