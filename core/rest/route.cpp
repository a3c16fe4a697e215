#include "rest/route.hpp"

#include <fmt/core.h>

#include "api/custom_resources.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace berth {
namespace {

/// `parts` is a plural, and then perhaps a name and a subresource.
std::optional<Route> route_in(const ObjectSet& objects, std::string_view api_version, std::string ns,
                              std::span<const std::string> parts) {
  const std::vector<Kind> kinds = served_kinds(objects);
  const auto served = ranges::find_if(kinds, [&](Kind each) {
    return info(each).plural == parts.front() && info(each).api_version == api_version;
  });
  if (served == kinds.end() || parts.size() > 3) return std::nullopt;
  const KindInfo* kind = &info(*served);
  if (!kind->namespaced && !ns.empty()) return std::nullopt;
  // Only a collection spans namespaces.
  if (kind->namespaced && ns.empty() && parts.size() > 1) return std::nullopt;
  return Route{kind->kind, std::move(ns), parts.size() > 1 ? parts[1] : "", parts.size() > 2 ? parts[2] : ""};
}

}  // namespace

std::optional<Route> parse_route(std::string_view path, const ObjectSet& objects) {
  if (path.ends_with('/')) path.remove_suffix(1);
  const bool grouped = path.starts_with("/apis/");
  if (!grouped && !path.starts_with("/api/")) return std::nullopt;
  const auto all = split(path.substr(1), "/");
  const std::size_t root = grouped ? 3 : 2;
  if (all.size() <= root || contains(all, "")) return std::nullopt;
  const std::string api_version = join(std::span(all).subspan(1, root - 1), "/");
  const auto parts = std::span(all).subspan(root);
  const bool is_inside_namespace =
      parts.size() > 2 && parts[0] == "namespaces" && parts[2] != "status" && parts[2] != "finalize";
  return is_inside_namespace ? route_in(objects, api_version, parts[1], parts.subspan(2))
                             : route_in(objects, api_version, "", parts);
}

std::string path_of(const Route& route) {
  const KindInfo& kind = info(route.kind);
  std::string path = root_of(kind);
  if (kind.namespaced && !route.ns.empty()) path += "/namespaces/" + route.ns;
  path += fmt::format("/{}", kind.plural);
  if (!route.name.empty()) path += "/" + route.name;
  if (!route.subresource.empty()) path += "/" + route.subresource;
  return path;
}

std::string root_of(const KindInfo& kind) {
  return fmt::format("/{}/{}", kind.group().empty() ? "api" : "apis", kind.api_version);
}

}  // namespace berth
