#include "rest/discovery.hpp"

#include <fmt/core.h>

#include "api/lists.hpp"
#include "api/text.hpp"
#include "api/workload.hpp"
#include "rest/call.hpp"
#include "rest/openapi.hpp"

namespace berth::rest {
namespace {

/// In Kubernetes' order, which is that of `kubectl get all`.
constexpr std::array<std::string_view, 7> groups{
    "apps", "batch", "policy", "storage.k8s.io", "scheduling.k8s.io", "coordination.k8s.io", "node.k8s.io"};

Value version() {
  return {{"major", "1"}, {"minor", "34"}, {"gitVersion", "v1.34.3+berth"}, {"platform", "berth"}};
}

Value group_named(std::string_view name) {
  const Value only{{"groupVersion", fmt::format("{}/v1", name)}, {"version", "v1"}};
  return {{"name", name}, {"versions", Value::array({only})}, {"preferredVersion", only}};
}

Value resource_of(const KindInfo& kind) {
  Value verbs =
      Value::array({"create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"});
  if (kind.kind == Kind::Namespace) std::erase(verbs.edit_items(), Value("deletecollection"));
  const bool in_all =
      is_workload(kind.kind) || contains(std::array{Kind::Pod, Kind::Service, Kind::CronJob}, kind.kind);
  return {{"name", kind.plural},
          {"singularName", lower_case(kind.name)},
          {"namespaced", kind.namespaced},
          {"kind", kind.name},
          {"verbs", verbs},
          {"shortNames", kind.short_name.empty() ? Value() : Value::array({kind.short_name})},
          {"categories", in_all ? Value::array({"all"}) : Value()}};
}

Value resource_of(const KindInfo& kind, const Subresource& part) {
  return {{"name", fmt::format("{}/{}", kind.plural, part.name)},
          {"singularName", ""},
          {"namespaced", kind.namespaced},
          {"kind", part.kind.empty() ? kind.name : part.kind},
          {"group", unless_empty(part.group)},
          {"version", part.group.empty() ? Value() : "v1"},
          {"verbs", Value::array_of(part.verbs)}};
}

Value resources_at(std::string_view root) {
  std::vector<Value> resources;
  std::string_view api_version;
  for (const KindInfo& kind : all_kinds()) {
    if (root_of(kind) != root) continue;
    api_version = kind.api_version;
    resources.push_back(resource_of(kind));
    for (const Subresource& part : subresources()) {
      if (contains(part.of, kind.kind)) resources.push_back(resource_of(kind, part));
    }
  }
  if (resources.empty()) return {};
  sort_by(resources, [](const Value& resource) { return resource["name"].text(); });
  return {{"apiVersion", "v1"},
          {"kind", "APIResourceList"},
          {"groupVersion", api_version},
          {"resources", Value::array(std::move(resources))}};
}

}  // namespace

Value discover(std::string_view path) {
  constexpr std::string_view openapi = "/openapi/v3/";
  constexpr std::string_view apis = "/apis/";
  if (path.ends_with('/')) path.remove_suffix(1);
  if (path == "/version") return version();
  if (path == "/openapi/v3") return openapi_index();
  if (path.starts_with(openapi)) return openapi_document(path.substr(openapi.size()));
  if (path == "/api") return {{"kind", "APIVersions"}, {"versions", Value::array({"v1"})}};
  if (path == "/apis") {
    return {{"apiVersion", "v1"},
            {"kind", "APIGroupList"},
            {"groups", Value::array(map_to(groups, group_named))}};
  }
  if (path.starts_with(apis) && contains(groups, path.substr(apis.size()))) {
    Value group = group_named(path.substr(apis.size()));
    group.set("apiVersion", "v1");
    group.set("kind", "APIGroup");
    return group;
  }
  return resources_at(path);
}

}  // namespace berth::rest
