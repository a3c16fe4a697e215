#include "advice/find_pod.hpp"

#include <fmt/core.h>

#include "api/custom_resources.hpp"
#include "api/custom_workloads.hpp"
#include "api/workload.hpp"
#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace berth {
namespace {

std::vector<ObjectPtr> objects_named(const ObjectSet& objects, Kind kind, const std::string& ns,
                                     const std::string& name) {
  if (ObjectPtr exact = objects.find(kind, ns.empty() ? "default" : ns, name)) return {exact};
  auto all = objects.list(kind, ns);
  std::erase_if(all, [&](const ObjectPtr& object) { return object->name != name; });
  return all;
}

[[noreturn]] void refuse(const ObjectSet& objects, std::span<const Kind> kinds, const std::string& name,
                         const std::string& ns) {
  std::vector<std::string> names;
  std::vector<std::string> pending;
  for (const Kind kind : kinds) {
    for (const ObjectPtr& object : objects.list(kind, ns)) {
      names.push_back(object->name);
      if (kind == Kind::Pod && as<Pod>(object)->awaits_node()) pending.push_back(object->id());
    }
  }
  const std::string_view what = kinds.size() == 1            ? info(kinds.front()).name
                                : contains(kinds, Kind::Pod) ? "pod or workload"
                                                             : "workload";
  Problem problem{
      .cause = fmt::format("there is no {} \"{}\"{}", what, name, ns.empty() ? "" : " in namespace " + ns)};
  if (const auto meant = closest(name, names)) {
    problem.mend = fmt::format("Did you mean {}?", *meant);
  } else if (!pending.empty()) {
    problem.mend = fmt::format("These are pending: {}.", join_some(pending, 5));
  }
  throw Error(std::move(problem), Error::Reason::NotFound);
}

}  // namespace

const KindInfo* kind_called(std::string_view word, const ObjectSet& objects) {
  const std::string name = lower_case(word.substr(0, word.find('.')));
  const std::string_view group = word.substr(std::min(name.size() + 1, word.size()));
  for (const Kind served : served_kinds(objects)) {
    const KindInfo& kind = info(served);
    const bool is_named =
        name == kind.plural || name == lower_case(kind.name) || contains(kind.short_names, name);
    const bool is_in_group =
        kind.group().starts_with(group) || group == fmt::format("{}.{}", kind.version(), kind.group());
    if (is_named && is_in_group) return &kind;
  }
  return nullptr;
}

Ptr<Workload> workload_of(const Object& pod, const ObjectSet& objects) {
  if (!pod.owner || !pod.owner->kind || !is_workload(*pod.owner->kind)) return nullptr;
  const auto owner = objects.find<Workload>(*pod.owner->kind, pod.ns, pod.owner->name);
  // A dump may have a ReplicaSet that owns itself.
  const bool is_between = owner && owner->kind == Kind::ReplicaSet && pod.kind != Kind::ReplicaSet;
  const auto above = is_between ? workload_of(*owner, objects) : nullptr;
  return above ? above : owner;
}

ObjectPtr keeper_of(const Pod& pod, const ObjectSet& objects) {
  if (pod.is_kept_by_an_operator()) return outline_of_owner(pod);
  return workload_of(pod, objects);
}

std::vector<Ptr<Pod>> pods_under(const Store& store, const Object& workload) {
  std::vector<Ptr<Pod>> pods;
  for (const ObjectPtr& dependent : store.dependents(workload.uid)) {
    if (dependent->kind == Kind::Pod) pods.push_back(as<Pod>(dependent));
    const bool is_between = workload.kind == Kind::Deployment
                                ? dependent->kind == Kind::ReplicaSet
                                : !workload.kind.is_built_in() && is_workload(dependent->kind);
    if (is_between) append(pods, pods_under(store, *dependent));
  }
  return pods;
}

ObjectPtr find_named(const ObjectSet& objects, std::span<const Kind> kinds, const std::string& path,
                     std::string ns) {
  const auto parts = split(path, "/");
  const std::string& name = parts.back();
  for (const std::string& part : std::span(parts).first(parts.size() - 1)) {
    const KindInfo* kind = kind_called(part, objects);
    // A namespace may be called "jobs".
    if (kind && contains(kinds, kind->kind) && !objects.find(Kind::Pod, part, name)) {
      kinds = {&kind->kind, 1};
    } else {
      ns = part;
    }
  }
  for (const Kind kind : kinds) {
    const auto found = objects_named(objects, kind, ns, name);
    if (found.size() == 1) return found.front();
    if (found.empty()) continue;
    throw Error(Problem{.cause = fmt::format("\"{}\" is in more than one namespace", name),
                        .mend = fmt::format("Say which: {}.", join_some(map_to(found, &Object::id), 5))});
  }
  refuse(objects, kinds, name, ns);
}

std::vector<Kind> custom_workload_kinds_in(const ObjectSet& objects) {
  std::vector<Kind> kinds = objects.kinds();
  std::erase_if(kinds, [](Kind kind) { return !is_custom_workload(kind); });
  return kinds;
}

Ptr<Pod> find_pod(const Store& store, const std::string& path, const std::string& ns) {
  std::vector kinds{Kind::Pod, Kind::Deployment, Kind::StatefulSet,          Kind::DaemonSet,
                    Kind::Job, Kind::ReplicaSet, Kind::ReplicationController};
  append(kinds, custom_workload_kinds_in(store.objects()));
  const ObjectPtr found = find_named(store.objects(), kinds, path, ns);
  if (found->kind == Kind::Pod) return as<Pod>(found);
  const auto pods = pods_under(store, *found);
  if (pods.empty()) throw Error(found->title() + " has no pods");
  const auto pending = ranges::find_if(pods, &Pod::awaits_node);
  return pending == pods.end() ? pods.front() : *pending;
}

}  // namespace berth
