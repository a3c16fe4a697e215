#include "cluster/dumps/intake.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "api/conditions.hpp"
#include "api/custom_resources.hpp"
#include "api/intake/admission.hpp"
#include "api/storage.hpp"
#include "api/workload.hpp"
#include "base/error.hpp"
#include "base/limits.hpp"
#include "cluster/dumps/stand_ins.hpp"
#include "controllers/plans/job_pods.hpp"

namespace berth {
namespace {

using namespace std::chrono;

constexpr Time default_start = sys_days(2026y / 1 / 1);

/// Completes what was written by hand.
class Finisher {
 public:
  Finisher(const Loaded& files, Registry& api) : files_(files), api_(api), now_(format_time(api.now)) {
    running_ = {{"phase", "Running"}, {"startTime", now_}};
    set_condition(running_, {"PodScheduled", "True"}, api.now);
    set_condition(running_, {"Ready", "True"}, api.now);
  }

  void finish(const ObjectPtr& object) {
    if (is_workload(object->kind)) check_size(*object);
    const bool lacks_status = object->kind == Kind::Pod && runs_by_implication(*as<Pod>(object));
    if (!object->uid.empty() && object->created && !lacks_status) return;
    Value json = object->json;
    Value& metadata = json.edit("metadata");
    if (!object->created) metadata.set("creationTimestamp", now_);
    if (object->uid.empty()) metadata.set("uid", uid_for(*object));
    if (lacks_status) mark_running(json.edit("status"));
    if (object->kind == Kind::PersistentVolume && as<Volume>(object)->phase == Volume::Phase::Pending) {
      json.edit("status").set("phase", "Available");
    }
    api_.store.put(object->kind, std::move(json), object.get());
  }

 private:
  void check_size(const Object& workload) const {
    try {
      check_replicas(workload.json, api_.objects());
    } catch (Error& error) {
      error.subject = workload.title();
      throw;
    }
  }

  /// A pod that names a node is running and ready there, unless its status says otherwise.
  bool runs_by_implication(const Pod& pod) const {
    if (pod.ready || pod.node_name.empty() || !pod.condition("Ready").is_absent() ||
        !files_.objects.find(Kind::Node, "", pod.node_name))
      return false;
    return pod.phase == Phase::Running || !pod.json["status"].has("phase") || !files_.origin(pod)->had_status;
  }

  void mark_running(Value& status) const {
    status.set("phase", running_["phase"]);
    if (!status.has("startTime")) status.set("startTime", now_);
    if (!status.has("conditions")) return status.set("conditions", running_["conditions"]);
    set_condition(status, {"Ready", "True"}, api_.now);
  }

  /// An `ownerReferences` entry has to give a uid, and its owner then gets that one.
  std::string uid_for(const Object& object) {
    if (is_workload(object.kind) || !is_modelled(object.kind)) {
      if (!promised_uids_) gather_promises();
      if (const auto promised = promised_uids_->find(object.title()); promised != promised_uids_->end())
        return promised->second;
    }
    return api_.new_uid(object.kind, object.ns, object.name);
  }

  void gather_promises() {
    auto& promised = promised_uids_.emplace();
    for (const ObjectPtr& object : files_.order) {
      if (const auto& owner = object->owner)
        promised[owner->kind_name + " " + object->ns + "/" + owner->name] = owner->uid;
    }
  }

  const Loaded& files_;
  Registry& api_;
  Value now_;
  Value running_;
  /// By title. A dump has no need of them.
  std::optional<std::map<std::string, std::string>> promised_uids_;
};

void check_total(const ObjectSet& objects) {
  std::int64_t total = 0;
  for (const KindInfo& kind : modelled_kinds()) {
    if (!is_workload(kind.kind)) continue;
    for (const auto& workload : objects.list<Workload>(kind.kind)) {
      if (!workload->owner)
        total += workload->kind == Kind::Job ? job_width(*as<Job>(workload), JobProgress(*as<Job>(workload)))
                                             : workload->replicas;
      if (total <= limits::pods && workload->replicas <= limits::pods) continue;
      throw Error(fmt::format("with {}, the workloads ask for more than {} pods, which is Berth's limit",
                              workload->title(), limits::pods));
    }
  }
}

void add_if_missing(Registry& api, Kind kind, const Value& json) {
  if (!api.objects().find(kind, "", json["metadata"]["name"].text())) api.create(kind, json);
}

}  // namespace

void add_namespace(Registry& api, std::string_view name) {
  if (api.objects().find(Kind::Namespace, "", name)) return;
  api.create(Kind::Namespace, {{"apiVersion", "v1"}, {"kind", "Namespace"}, {"metadata", {{"name", name}}}});
}

bool define_if_missing(Registry& api, Kind kind) {
  if (!info(kind).is_custom_resource) return false;
  const auto serves_it = [&](Kind served) {
    return served == kind && info(served).api_version == info(kind).api_version;
  };
  if (ranges::any_of(served_kinds(api.objects()), serves_it)) return false;

  Value json = definition_for(kind);
  const std::string name = info(kind).qualified_plural();
  if (const ObjectPtr known = api.objects().find(Kind::CustomResourceDefinition, "", name)) {
    if (!known->is_inferred()) return false;
    json = known->json;
    json.edit("spec")
        .edit("versions")
        .push({{"name", info(kind).version()}, {"served", true}, {"storage", false}});
  } else {
    json.edit("metadata").set("creationTimestamp", format_time(api.now));
    json.edit("metadata").set("uid", api.new_uid(Kind::CustomResourceDefinition, "", name));
  }
  api.store.put(Kind::CustomResourceDefinition, std::move(json));
  return true;
}

Registry take_in(const Loaded& files, const Saved& saved, std::optional<Time> start, std::uint64_t seed,
                 std::vector<std::string>& notes) {
  Registry api(start.value_or(files.newest.value_or(default_start)), seed);
  api.features = files.features;
  api.store = Store(files.objects);
  api.store.skip_to(saved.version);
  Finisher finisher(files, api);
  std::set<std::string_view> namespaces{"default", "kube-node-lease", "kube-public", "kube-system"};
  for (const ObjectPtr& object : files.objects.all()) {
    finisher.finish(object);
    if (!object->ns.empty()) namespaces.insert(object->ns);
  }
  check_total(api.objects());
  add_stand_ins(api, notes);
  for (const ObjectPtr& object : saved.objects.all()) api.store.restore(object);
  for (const Kind kind : files.objects.kinds()) define_if_missing(api, kind);
  for (const std::string_view name : namespaces) add_namespace(api, name);
  for (const Value& priority_class : system_priority_classes())
    add_if_missing(api, Kind::PriorityClass, priority_class);
  return api;
}

}  // namespace berth
