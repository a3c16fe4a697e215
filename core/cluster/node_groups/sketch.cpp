#include "cluster/node_groups/sketch.hpp"

#include "base/lists.hpp"
#include "controllers/binding.hpp"

namespace berth {
namespace {

Registry without_expendable_pods(Registry api, const AutoscalerSettings& settings) {
  for (const auto& pod : api.objects().list<Pod>()) {
    if (pod->spec->priority < settings.expendable_below) api.store.erase(*pod);
  }
  api.store.forget(api.store.log().size());
  return api;
}

/// "" is no node.
Ptr<Pod> moved_to(const Pod& pod, const std::string& node) {
  Value json = pod.json;
  json.edit("spec").set("nodeName", node);
  if (!pod.nominated_node.empty()) json.edit("status").erase("nominatedNodeName");
  return std::make_shared<Pod>(std::move(json), &pod);
}

}  // namespace

Sketch::Sketch(Registry api, const Ptr<SchedulerConfig>& config, const NodeGroups& groups, const Cloud& cloud)
    : api_(without_expendable_pods(std::move(api), groups.settings)),
      cloud_(cloud),
      scheduler_(api_.objects(), config, api_.features, api_.seed) {
  scheduler_.never_recount();
  for (const Arrival& arrival : cloud.arrivals) start(arrival.blueprint, arrival.name);
}

void Sketch::for_a_moment(const std::function<void()>& attempt) {
  scheduler();
  Registry before = api_;
  const std::int64_t names_before = names_given_;
  const std::size_t seen_before = seen_.size();
  attempt();
  scheduler();
  api_ = std::move(before);
  names_given_ = names_before;
  for (; seen_.size() > seen_before; seen_.pop_back())
    scheduler_.observe(objects(), seen_.back().after, seen_.back().before);
}

std::string Sketch::add(const Blueprint& blueprint, const std::string& group) {
  std::string name = new_node_name(group, objects(), cloud_, names_given_);
  start(blueprint, name);
  return name;
}

void Sketch::start(const Blueprint& blueprint, const std::string& name) {
  blueprint.start(api_, name);
  for (Value& pod : blueprint.daemon_pods(name, objects())) api_.store.put(Kind::Pod, std::move(pod));
}

std::vector<Ptr<Pod>> Sketch::remove(const Node& node) {
  std::vector<Ptr<Pod>> homeless;
  for (const auto& pod : store().pods_on(node.name)) {
    const bool needs_another = pod->active() && !belongs_to_its_node(*pod);
    if (needs_another && has_claims(*pod)) {
      homeless.push_back(unbind(api_, *pod));
      continue;
    }
    tell_scheduler(pod, nullptr);
    if (needs_another) homeless.push_back(moved_to(*pod, ""));
  }
  api_.store.erase(node);
  return homeless;
}

std::vector<Ptr<Pod>> Sketch::fail(const Node& node) {
  std::vector<Ptr<Pod>> homeless = remove(node);
  Value dead = node.json;
  dead.edit("spec").edit("taints").push(Taint{std::string(system_taint::unreachable), ""}.json());
  // For the pods that tolerate every taint.
  dead.edit("status").edit("allocatable").set("pods", "0");
  api_.store.put(Kind::Node, std::move(dead));
  return homeless;
}

bool Sketch::place(const Pod& pod) { return bind(pod, scheduler().best_fit(objects(), pod)); }

bool Sketch::place_among(const Pod& pod, std::span<const std::string> nodes) {
  return !nodes.empty() && bind(pod, scheduler().first_fit(objects(), pod, nodes));
}

bool Sketch::bind(const Pod& pod, const std::string& node) {
  if (node.empty()) return false;
  // Only a pod that `moved_to` has made has this field, and the store knows nothing of its move.
  if (pod.json["spec"].has("nodeName")) {
    tell_scheduler(nullptr, moved_to(pod, node));
  } else {
    bind_pod(api_, scheduler_, pod, node);
  }
  return true;
}

bool Sketch::has_claims(const Pod& pod) const {
  return !pod.claims.empty() || !pod.device_uses().empty() || objects().count(Kind::DeviceClass) > 0;
}

void Sketch::tell_scheduler(const ObjectPtr& before, const ObjectPtr& after) {
  scheduler().observe(objects(), before, after);
  seen_.push_back({.before = before, .after = after});
}

Assessment Sketch::assess(const Pod& pod) { return scheduler().assess(objects(), pod); }

std::vector<Failure> Sketch::failures_on(const Pod& pod, const std::string& node) {
  return scheduler().failures_on(objects(), pod, node);
}

Scheduler& Sketch::scheduler() {
  for (const Change& change : store().log()) {
    scheduler_.observe(objects(), change.before, change.after);
    seen_.push_back(change);
  }
  api_.store.forget(store().log().size());
  return scheduler_;
}

Ptr<Pod> unbind(Registry& api, const Pod& pod) {
  for (const Pod::DeviceUse& use : pod.device_uses()) {
    const ObjectPtr claim = api.objects().find(Kind::ResourceClaim, pod.ns, use.claim_name);
    if (claim && claim->json["status"]["reservedFor"].items().size() <= 1)
      api.write_status(*claim, Value::map());
  }
  Value json = pod.json;
  json.edit("spec").erase("nodeName");
  json.set("status",
           {{"phase", "Pending"}, {"resourceClaimStatuses", pod.json["status"]["resourceClaimStatuses"]}});
  // To the scheduler, it is then a new pod.
  api.store.erase(pod);
  return as<Pod>(api.store.put(Kind::Pod, std::move(json), &pod));
}

}  // namespace berth
