#include "cluster/dumps/assumptions.hpp"

#include <fmt/core.h>

#include <unordered_set>

#include "api/node.hpp"
#include "api/workload.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "controllers/plans/job_pods.hpp"
#include "node/node_status.hpp"
#include "node/pod_life.hpp"

namespace berth {
namespace {

/// A working kubelet posts its status every five minutes, and renews its Lease far more often.
constexpr Duration old_heartbeat = 10min;

bool has_foreign_finalizer(const Pod& pod) {
  return ranges::any_of(pod.json["metadata"]["finalizers"].items(),
                        [](const Value& each) { return each.text() != job_finalizer; });
}

class Survey {
 public:
  Survey(const Loaded& files, const ObjectSet& held)
      : files_(files.objects), held_(held), taken_(files.newest.value_or(Time())) {
    for (const auto& node : files_.list<Node>()) look_at(*node);
    for (const auto& pod : files_.list<Pod>()) look_at(*pod);
    for (const ObjectPtr& job : files_.list(Kind::Job)) {
      if (job->json["status"].empty())
        note("A Job's pods run for 10 s, or for as long as their command sleeps", *job);
    }
  }

  std::vector<std::string> sentences() const {
    return map_to(assumptions_, [](const Assumption& each) {
      return fmt::format("{}: {}.", each.text, join_some(each.subjects, 3));
    });
  }

 private:
  struct Assumption {
    std::string_view text;
    std::vector<std::string> subjects;
  };

  void note(std::string_view text, const Object& subject) {
    auto known = ranges::find_if(assumptions_, [&](const Assumption& each) { return each.text == text; });
    if (known == assumptions_.end()) known = assumptions_.insert(known, {text, {}});
    known->subjects.push_back(subject.id());
  }

  void look_at(const Node& node) {
    nodes_.insert(node.name);
    if (!node.ready()) return note("Nodes that are not Ready stay so", node);
    const ObjectPtr lease = files_.find(Kind::Lease, node_lease_namespace, node.name);
    const auto heard = std::max(node.condition("Ready").last_heartbeat(),
                                lease ? parse_time(lease->json["spec"]["renewTime"].text()) : std::nullopt);
    if (heard && *heard + old_heartbeat < taken_)
      note("Nodes that are Ready are taken to be alive, though their heartbeats are old", node);
  }

  void look_at(const Pod& pod) {
    if (pod.deleted && has_foreign_finalizer(pod)) note("Nothing removes these pods' finalizers", pod);
    if (!pod.active()) return;
    if (pod.owner) look_at_owner(pod);
    if (pod.node_name.empty()) return;
    if (!nodes_.contains(pod.node_name)) {
      note("Pods whose node is not in the files are collected after a minute", pod);
    } else if (!pod.ready && pod.started && !pod.condition_holds("ContainersReady")) {
      note(is_stuck(pod, taken_) ? "Pods that are failing, or long overdue, never become ready"
                                 : "Pods that are starting are taken to become ready",
           pod);
    }
  }

  void look_at_owner(const Pod& pod) {
    const auto kind = pod.owner->kind;
    if (kind == Kind::Node) return;
    if (kind == Kind::Job && pod.phase == Phase::Running && pod.runtime == Runtime::Real)
      note("Pods of Jobs that are running never finish", pod);
    // Replicas come one after another, and are alike.
    const bool is_first = std::exchange(references_, pod.owner_references) != pod.owner_references;
    if (is_first)
      owner_ = kind && is_workload(*kind) ? held_.find<Workload>(*kind, pod.ns, pod.owner->name) : nullptr;
    if (!owner_ && !pod.is_kept_by_an_operator())
      note(
          "Pods that run to an end under an operator, or whose controller is not in the files, are not "
          "replaced",
          pod);
  }

  const ObjectSet& files_;
  const ObjectSet& held_;
  Time taken_;
  std::unordered_set<std::string_view> nodes_;
  /// Of the last pod that had any.
  Value references_;
  Ptr<Workload> owner_;
  std::vector<Assumption> assumptions_;
};

}  // namespace

std::vector<std::string> assumptions_about(const Loaded& files, const ObjectSet& held) {
  return Survey(files, held).sentences();
}

}  // namespace berth
