#include "advice/find_pod.hpp"

#include <fmt/core.h>

#include "api/error.hpp"
#include "api/lists.hpp"
#include "api/text.hpp"
#include "api/workload.hpp"

namespace berth {
namespace {

std::vector<ObjectPtr> objects_named(const ObjectSet& objects, Kind kind, const std::string& ns,
                                     const std::string& name) {
  if (ObjectPtr exact = objects.find(kind, ns.empty() ? "default" : ns, name)) return {exact};
  auto all = objects.list(kind, ns);
  std::erase_if(all, [&](const ObjectPtr& object) { return object->name != name; });
  return all;
}

[[noreturn]] void refuse(const ObjectSet& objects, const std::string& name, const std::string& ns) {
  std::vector<std::string> names;
  std::vector<std::string> pending;
  for (const auto& pod : objects.list<Pod>(ns)) {
    names.push_back(pod->name);
    if (pod->awaits_node()) pending.push_back(pod->id());
  }
  Problem problem{.cause = fmt::format("there is no pod or workload \"{}\"{}", name,
                                       ns.empty() ? "" : " in namespace " + ns)};
  if (const auto meant = closest(name, names)) {
    problem.mend = fmt::format("Did you mean {}?", *meant);
  } else if (!pending.empty()) {
    problem.mend = fmt::format("These are pending: {}.", join_some(pending, 5));
  }
  throw Error(std::move(problem), Error::Reason::NotFound);
}

}  // namespace

const KindInfo* kind_called(std::string_view word) {
  const std::string name = lower_case(word.substr(0, word.find('.')));
  const std::string_view group = word.substr(std::min(name.size() + 1, word.size()));
  for (const KindInfo& kind : all_kinds()) {
    const bool is_named =
        name == kind.plural || name == lower_case(kind.name) || (name == kind.short_name && !name.empty());
    if (is_named && (kind.group().starts_with(group) || group == fmt::format("v1.{}", kind.group())))
      return &kind;
  }
  return nullptr;
}

std::vector<Ptr<Pod>> pods_under(const Store& store, const Object& workload) {
  std::vector<Ptr<Pod>> pods;
  for (const ObjectPtr& dependent : store.dependents(workload.uid)) {
    if (dependent->kind == Kind::Pod) pods.push_back(as<Pod>(dependent));
    if (dependent->kind == Kind::ReplicaSet && workload.kind == Kind::Deployment)
      append(pods, pods_under(store, *dependent));
  }
  return pods;
}

Ptr<Pod> find_pod(const Store& store, std::string name, std::string ns) {
  std::vector kinds{Kind::Pod, Kind::Deployment, Kind::StatefulSet,          Kind::DaemonSet,
                    Kind::Job, Kind::ReplicaSet, Kind::ReplicationController};
  const auto parts = split(name, "/");
  name = parts.back();
  for (const std::string& part : std::span(parts).first(parts.size() - 1)) {
    const KindInfo* kind = kind_called(part);
    kind&& contains(kinds, kind->kind) && !store.objects().find(Kind::Pod, part, name)
        ? void(kinds = {kind->kind})
        : void(ns = part);
  }
  for (const Kind kind : kinds) {
    const auto found = objects_named(store.objects(), kind, ns, name);
    if (found.empty()) continue;
    if (found.size() > 1) {
      throw Error(Problem{.cause = fmt::format("\"{}\" is in more than one namespace", name),
                          .mend = fmt::format("Say which: {}.", join_some(map_to(found, &Object::id), 5))});
    }
    if (kind == Kind::Pod) return as<Pod>(found.front());
    const auto pods = pods_under(store, *found.front());
    if (pods.empty()) throw Error(found.front()->title() + " has no pods");
    const auto pending = ranges::find_if(pods, &Pod::awaits_node);
    return pending == pods.end() ? pods.front() : *pending;
  }
  refuse(store.objects(), name, ns);
}

}  // namespace berth
