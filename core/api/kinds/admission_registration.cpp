#include "api/kinds/descriptor.hpp"

namespace berth::kinds {
namespace {

constexpr std::string_view webhooks_shape = R"(
  webhooks: {clientConfig: {service: {name: true, namespace: true}}, failurePolicy: true,
             matchConditions: {name: true}, name: true,
             namespaceSelector: *selector, objectSelector: *selector, rules: *rules})";

constexpr std::string_view policy_shape =
    "spec: {matchConstraints: {namespaceSelector: *selector, objectSelector: *selector, resourceRules: "
    "*rules}}";

}  // namespace

KindInfo mutating_webhook_configuration() {
  return {
      .name = "MutatingWebhookConfiguration",
      .api_version = "admissionregistration.k8s.io/v1",
      .plural = "mutatingwebhookconfigurations",
      .namespaced = false,
      .bearing = Bearing::Obeyed,
      .snapshot = webhooks_shape,
  };
}

KindInfo validating_webhook_configuration() {
  return {
      .name = "ValidatingWebhookConfiguration",
      .api_version = "admissionregistration.k8s.io/v1",
      .plural = "validatingwebhookconfigurations",
      .namespaced = false,
      .bearing = Bearing::Obeyed,
      .snapshot = webhooks_shape,
  };
}

KindInfo mutating_admission_policy() {
  return {
      .name = "MutatingAdmissionPolicy",
      .api_version = "admissionregistration.k8s.io/v1beta1",
      .plural = "mutatingadmissionpolicies",
      .namespaced = false,
      .bearing = Bearing::Consulted,
      .snapshot = policy_shape,
  };
}

KindInfo validating_admission_policy() {
  return {
      .name = "ValidatingAdmissionPolicy",
      .api_version = "admissionregistration.k8s.io/v1",
      .plural = "validatingadmissionpolicies",
      .namespaced = false,
      .bearing = Bearing::Consulted,
      .snapshot = policy_shape,
  };
}

KindInfo validating_admission_policy_binding() {
  return {
      .name = "ValidatingAdmissionPolicyBinding",
      .api_version = "admissionregistration.k8s.io/v1",
      .plural = "validatingadmissionpolicybindings",
      .namespaced = false,
      .bearing = Bearing::Harmless,
  };
}

}  // namespace berth::kinds
