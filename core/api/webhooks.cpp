#include "api/webhooks.hpp"

#include <fmt/core.h>

#include "api/pod.hpp"
#include "base/lists.hpp"

namespace berth {
namespace {

bool lists_any(const Value& list, std::initializer_list<std::string_view> words) {
  return ranges::any_of(list.items(), [&](const Value& item) { return contains(words, item.text()); });
}

bool selects_or_is_absent(const Value& selector, const Labels& labels) {
  return selector.is_null() || Selector::from(selector).matches(labels);
}

bool has_endpoints(const Service& service, const ObjectSet& objects) {
  return ranges::any_of(objects.list<Pod>(service.ns), [&](const Ptr<Pod>& pod) {
    return pod->ready && pod->active() && service.selector.matches(pod->labels);
  });
}

const Value& service_reference(const Value& webhook) {
  static const Value none;
  return webhook["failurePolicy"].text() == "Ignore" ? none : webhook["clientConfig"]["service"];
}

}  // namespace

bool Webhook::covers(const Object& object, std::string_view subresource, const ObjectSet& objects) const {
  const KindInfo& kind = info(object.kind);
  const std::string plural(kind.plural);
  const std::string below = subresource.empty() ? "" : "/" + std::string(subresource);
  const auto names_it = [&](const Value& rule) {
    const bool has_resource =
        lists_any(rule["resources"], {plural + below, "*" + below, plural + "/*", "*/*"});
    const bool sees_updates = object.kind != Kind::Pod && lists_any(rule["operations"], {"UPDATE"});
    return has_resource && (sees_updates || lists_any(rule["operations"], {"CREATE", "*"})) &&
           lists_any(rule["apiGroups"], {kind.group(), "*"}) &&
           rule["scope"].text() != (kind.namespaced ? "Cluster" : "Namespaced");
  };
  if (ranges::none_of(json[json.has("rules") ? "rules" : "resourceRules"].items(), names_it)) return false;
  if (!selects_or_is_absent(json["objectSelector"], object.labels)) return false;
  if (!kind.namespaced) return true;
  const ObjectPtr ns = objects.find(Kind::Namespace, "", object.ns);
  return selects_or_is_absent(json["namespaceSelector"],
                              ns ? ns->labels : Labels{{"kubernetes.io/metadata.name", object.ns}});
}

Ptr<Service> Webhook::vital_service(const ObjectSet& objects) const {
  const Value& reference = service_reference(json);
  const auto service = objects.find<Service>(reference["namespace"].text(), reference["name"].text());
  return service && !service->selector.matches_nothing() ? service : nullptr;
}

bool Webhook::may_lack_its_service(const ObjectSet& objects) const {
  const Value& reference = service_reference(json);
  const std::string& ns = reference["namespace"].text();
  return !ns.empty() && !objects.find<Service>(ns, reference["name"].text()) &&
         !objects.list<Service>(ns).empty();
}

std::string Webhook::failure(const ObjectSet& objects) const {
  const Value& reference = service_reference(json);
  if (reference.is_null()) return "";
  const std::string& name = reference["name"].text();
  const std::string& ns = reference["namespace"].text();
  const auto failed = [&](const std::string& cause) {
    return fmt::format(
        R"(Internal error occurred: failed calling webhook "{}": failed to call webhook: Post "https://{}.{}.svc:{}{}?timeout={}s": {})",
        json["name"].text(), name, ns, reference["port"].integer(443), reference["path"].text(),
        json["timeoutSeconds"].integer(10), cause);
  };
  // Every cluster has the Service `kubernetes`, so files that hold it list them all.
  if (!objects.find<Service>(ns, name) && objects.find<Service>("default", "kubernetes"))
    return failed(fmt::format("service \"{}\" not found", name));
  const auto service = vital_service(objects);
  if (!service || has_endpoints(*service, objects)) return "";
  return failed(fmt::format("no endpoints available for service \"{}\"", name));
}

std::vector<Webhook> webhooks_in(const ObjectSet& objects) {
  std::vector<Webhook> webhooks;
  for (const Kind kind : {Kind::MutatingWebhookConfiguration, Kind::ValidatingWebhookConfiguration}) {
    for (const ObjectPtr& configuration : objects.list(kind)) {
      for (const Value& entry : configuration->json["webhooks"].items())
        webhooks.push_back({"the webhook " + entry["name"].text(), configuration, entry});
    }
  }
  for (const Kind kind : {Kind::MutatingAdmissionPolicy, Kind::ValidatingAdmissionPolicy}) {
    for (const ObjectPtr& policy : objects.list(kind))
      webhooks.push_back({"the " + policy->title(), policy, policy->json["spec"]["matchConstraints"]});
  }
  return webhooks;
}

std::vector<Webhook> webhooks_on(const Object& object, std::string_view subresource,
                                 const ObjectSet& objects) {
  std::vector<Webhook> webhooks = webhooks_in(objects);
  std::erase_if(webhooks, [&](const Webhook& each) { return !each.covers(object, subresource, objects); });
  return webhooks;
}

}  // namespace berth
