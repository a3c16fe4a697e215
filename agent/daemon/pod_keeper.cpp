#include "daemon/pod_keeper.hpp"

#include <fmt/core.h>

#include <set>

#include "base/hash.hpp"
#include "base/lists.hpp"
#include "daemon/wanted_node.hpp"
#include "node/eviction_order.hpp"
#include "node/node_status.hpp"

namespace berth::daemon {
namespace {

using client::Response;
using client::wall_time;

std::string path_of(const Pod& pod) { return fmt::format("/api/v1/namespaces/{}/pods/{}", pod.ns, pod.name); }

bool is_simulated(const Pod& pod, const Facts& facts) {
  return !facts.is_real_cluster ||
         (facts.settings.simulates_pods && tolerates(pod.spec->tolerations, no_runtime));
}

bool is_kept_by(const Pod& pod, std::initializer_list<std::string_view> kinds) {
  return pod.owner && contains(kinds, pod.owner->kind_name);
}

/// A replica that the scheduler chose this node for only because it tolerates every taint.
bool has_strayed(const Pod& pod) {
  const auto names_no_runtime = [](const Toleration& each) { return each.key == no_runtime.key; };
  return is_kept_by(pod, {"ReplicaSet", "ReplicationController", "StatefulSet"}) &&
         pod.condition_holds("PodScheduled") && ranges::none_of(pod.spec->tolerations, names_no_runtime);
}

/// A DaemonSet counts each of its nodes against `maxUnavailable` until the pod there has the Ready condition,
/// and looks at nothing else. The pod stays Pending with no address, so no Service sends it traffic.
Value excused_status(const Pod& pod, const std::string& message) {
  Value status = pod.json["status"];
  set_condition(status, {"Ready", "True", "NoRuntime", message + " No rollout has to wait for this pod."},
                wall_time());
  return status;
}

}  // namespace

PodKeeper::PodKeeper(client::Client& client, const Facts& facts, Journal& journal, Events& events,
                     std::function<void()> close_node)
    : client_(client),
      facts_(facts),
      journal_(journal),
      events_(events),
      close_node_(std::move(close_node)),
      timer_(client.io()),
      watcher_(client,
               client::with_parameter("/api/v1/pods", "fieldSelector",
                                      "spec.nodeName=" + facts.settings.node_name),
               {[this](std::span<const Value> pods) { see_all(pods); },
                [this](const Value& pod, bool is_deleted) {
                  if (is_deleted) {
                    entries_.erase(pod["metadata"]["uid"].text());
                  } else {
                    see(pod);
                  }
                  work();
                },
                [this](const Response& response) { journal_.complain(Topic::Pods, response.failure); }}) {}

void PodKeeper::set_node(Ptr<Node> node) {
  const bool had_node = node_ != nullptr;
  node_ = std::move(node);
  if (!had_node) {
    for (auto& entry : entries_) entry.second.due = Clock::now();
  }
  work();
}

void PodKeeper::see(const Value& json) {
  Entry& entry = entries_[json["metadata"]["uid"].text()];
  if (!client::advances(entry.version, json)) return;
  entry.pod = std::make_shared<const Pod>(json, entry.pod.get());
  look_again(*entry.pod, 0s);
}

void PodKeeper::see_all(std::span<const Value> pods) {
  journal_.recover(Topic::Pods);
  // As in a kubelet, the oldest is admitted first.
  std::vector<Value> by_age(pods.begin(), pods.end());
  sort_by(by_age, [](const Value& pod) { return pod["metadata"]["creationTimestamp"].text(); });
  auto before = std::exchange(entries_, {});
  for (const Value& pod : by_age) {
    const std::string& uid = pod["metadata"]["uid"].text();
    entries_[uid].is_warned = before[uid].is_warned;
    see(pod);
  }
  work();
}

std::vector<Ptr<Pod>> PodKeeper::pods() const {
  return map_to(entries_, [](const auto& entry) { return entry.second.pod; });
}

void PodKeeper::work() {
  while (!is_writing_ && !evict()) {
    Entry* next = nullptr;
    for (auto& [uid, entry] : entries_) {
      if (entry.due && (!next || *entry.due < *next->due)) next = &entry;
    }
    if (!next) return timer_.cancel();
    if (const auto wait = *next->due - Clock::now(); wait > 0s)
      return timer_.set(std::chrono::ceil<Duration>(wait), [this] { work(); });
    next->due.reset();
    carry_out(next->pod, step_for(*next));
  }
}

bool PodKeeper::evict() {
  const auto& shortage = facts_.judgement.shortage;
  // Until the Node has the condition, the scheduler would send the pod's replacement straight back.
  if (!shortage || !node_ || !node_->condition_holds(condition_type(shortage->threshold.pressure)) ||
      Clock::now() < next_eviction_)
    return false;
  auto order = eviction_order(pods(), info(shortage->threshold.signal).resource);
  std::erase_if(order, [&](const Ptr<Pod>& pod) { return !is_simulated(*pod, facts_); });
  if (order.empty()) return false;
  next_eviction_ = Clock::now() + eviction_interval;
  const Ptr<Pod>& victim = order.front();
  journal_.warn(fmt::format("Evicting {}: {}.", victim->id(), shortage->threshold.text()),
                {"BERTH_POD=" + victim->id()});
  events_.record(*node_, std::array{reclaim_event(*shortage)});
  carry_out(victim, life_.evict(*victim, eviction_message(*victim, *shortage), wall_time()));
  return true;
}

PodStep PodKeeper::step_for(Entry& entry) {
  const Pod& pod = *entry.pod;
  if (!is_simulated(pod, facts_)) return turn_away(entry);
  if (!node_) return {.remove = pod.deleted.has_value()};
  const auto rejection = awaits_admission(pod) ? rejection_of(pod, *node_, pods()) : std::nullopt;
  if (rejection) return PodLife::reject(pod, *rejection, wall_time());
  const PodHost host{node_->json["status"]["addresses"].item_with("type", "InternalIP")["address"],
                     [this] { return new_pod_ip(); }};
  return life_.step(pod, host, wall_time());
}

PodStep PodKeeper::turn_away(Entry& entry) {
  const Pod& pod = *entry.pod;
  if (pod.deleted || pod.finished()) return {.remove = pod.deleted.has_value()};
  const std::string message =
      fmt::format("Node {} is a Berth agent, which runs no containers.", pod.node_name);
  // An earlier run simulated it, and nothing may go on claiming that it runs.
  if (pod.runtime == Runtime::Simulated) return life_.evict(pod, message, wall_time());
  // Without a Node, nothing here is ready and nothing can be closed.
  if (node_ && has_strayed(pod)) return send_back(pod, message);
  if (node_ && is_kept_by(pod, {"DaemonSet"}) && !pod.condition_holds("Ready"))
    return {.status = excused_status(pod, message)};
  if (std::exchange(entry.is_warned, true)) return {};
  return {.events = {{true, "NoRuntime", message + " This pod will not start here."}}};
}

/// The node is the emptiest there is, so the pod's replacement would come straight back unless it is closed.
PodStep PodKeeper::send_back(const Pod& pod, const std::string& message) {
  if (!facts_.is_closed) close_node_();
  if (Quantity::from(node_->json["status"]["allocatable"]["pods"]) != Quantity()) {
    look_again(pod, 50ms);
    return {};
  }
  close_node_();
  return {.events = {{true, "NoRuntime", message + " This pod is deleted, to be made again elsewhere."}},
          .remove = true};
}

/// From 198.18.0.0/15, which is set aside for tests, so that a Service sends no traffic to a real machine.
std::string PodKeeper::new_pod_ip() const {
  std::set<std::string> taken;
  for (const Ptr<Pod>& pod : pods()) taken.insert(pod->json["status"]["podIP"].text());
  const std::uint64_t first = stable_hash(facts_.settings.node_name) << 8U;
  for (std::uint64_t number = first + 2;; ++number) {
    std::string ip =
        fmt::format("198.{}.{}.{}", 18 + (number >> 16U) % 2, (number >> 8U) % 256, number % 256);
    if (!taken.contains(ip)) return ip;
  }
}

void PodKeeper::carry_out(const Ptr<Pod>& pod, PodStep step) {
  if (!step.status.is_null()) {
    Value json = pod->json;
    json.set("status", std::exchange(step.status, {}));
    return send(pod, {"PUT", path_of(*pod) + "/status", json}, [this, pod, step](const Value& written) {
      if (entries_.contains(pod->uid)) see(written);
      carry_out(pod, step);
    });
  }
  events_.record(*pod, step.events);
  if (step.remove) {
    const Value at_once{{"gracePeriodSeconds", 0}, {"preconditions", Value{{"uid", pod->uid}}}};
    send(pod, {"DELETE", path_of(*pod), at_once}, [](const Value&) {});
  }
  if (step.wake) look_again(*pod, std::clamp<Duration>(step.wake->at - wall_time(), 1ms, 1h));
}

void PodKeeper::look_again(const Pod& pod, Duration within) {
  const auto entry = entries_.find(pod.uid);
  if (entry == entries_.end()) return;
  entry->second.due = std::min(entry->second.due.value_or(Clock::time_point::max()), Clock::now() + within);
}

void PodKeeper::send(const Ptr<Pod>& pod, const client::Request& request,
                     std::function<void(const Value&)> then) {
  is_writing_ = true;
  client_.send(request, [this, pod, then = std::move(then)](const Response& response) {
    is_writing_ = false;
    if (response.ok()) {
      journal_.recover(Topic::Pods);
      then(response.body);
    } else if (const auto entry = entries_.find(pod->uid); entry != entries_.end()) {
      if (response.status != 404 && response.status != 409) journal_.complain(Topic::Pods, response.failure);
      look_again(*pod, entry->second.backoff.next(response.retry_after));
    }
    work();
  });
}

}  // namespace berth::daemon
