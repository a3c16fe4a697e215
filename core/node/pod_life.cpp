#include "node/pod_life.hpp"

#include <fmt/core.h>

#include "api/conditions.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"
#include "node/pod_plan.hpp"

namespace berth {
namespace {

using enum PodStage::Name;

/// How long after its start a kubelet first measures a pod's use of disk.
constexpr Duration disk_check_delay = 10s;

KubeletEvent about(const Container& container, std::string reason, std::string message) {
  const std::string_view list = container.role == Container::Role::Main ? "containers" : "initContainers";
  return {false, std::move(reason), std::move(message), fmt::format("spec.{}{{{}}}", list, container.name)};
}

std::vector<KubeletEvent> start_events(const Pod& pod) {
  std::vector<KubeletEvent> events;
  for (const Container& each : pod.spec->containers) {
    events.push_back(
        about(each, "Pulled", fmt::format("Container image \"{}\" already present on machine", each.image)));
    events.push_back(about(each, "Created", "Created container: " + each.name));
    events.push_back(about(each, "Started", "Started container " + each.name));
  }
  return events;
}

std::vector<KubeletEvent> stop_events(const Pod& pod) {
  std::vector<KubeletEvent> events;
  for (const Container& each : pod.spec->containers) {
    if (pod.phase == Phase::Running && each.role != Container::Role::Init) {
      events.push_back(about(each, "Killing", "Stopping container " + each.name));
    }
  }
  return events;
}

void set_address(Value& status, std::string_view one, std::string_view all, const Value& ip) {
  if (ip.is_null()) return;
  status.set(one, ip);
  status.set(all, Value::array({Value{{"ip", ip}}}));
}

void mark_admitted(Value& status, const Pod& pod, const PodHost& host, Time now) {
  status.set("startTime", format_time(now));
  set_address(status, "hostIP", "hostIPs", host.ip);
  if (const Value& generation = pod.json["metadata"]["generation"]; !generation.is_null()) {
    status.set("observedGeneration", generation);
  }
}

void give_pod_ip(Value& status, const Pod& pod, const PodHost& host) {
  if (status.has("podIP")) return;
  set_address(status, "podIP", "podIPs",
              pod.json["spec"]["hostNetwork"].boolean() ? host.ip : Value(host.new_pod_ip()));
}

bool is_simulated(const Pod& pod) {
  return pod.runtime == Runtime::Simulated || !pod.annotation(pod_annotation::ready).is_null() ||
         !pod.annotation(pod_annotation::run_for).is_null();
}

bool is_in_trouble(const Value& container) {
  const Value& state = container["state"];
  const std::string& reason = state["waiting"]["reason"].text();
  return container["restartCount"].integer() > 0 || state["terminated"]["exitCode"].integer() != 0 ||
         (!reason.empty() && reason != "ContainerCreating" && reason != "PodInitializing");
}

/// The control plane marks the pods of a silent node as not ready, and leaves ContainersReady alone.
PodStep restore_readiness(const Pod& pod, Time now) {
  if (pod.ready || !pod.condition_holds("ContainersReady") || !passes_readiness_gates(pod)) return {};
  Value status = pod.json["status"];
  set_condition(status, {"Ready", "True"}, now);
  return {status};
}

std::optional<Time> deadline_of(const Pod& pod) {
  const Value& seconds = pod.json["spec"]["activeDeadlineSeconds"];
  if (seconds.is_null() || !pod.started) return std::nullopt;
  return *pod.started + std::chrono::seconds(std::min<std::int64_t>(seconds.integer(), INT32_MAX));
}

std::optional<Time> after(Time time, std::optional<Duration> delay) {
  return delay ? std::optional(time + *delay) : std::nullopt;
}

void wake_by(PodStep& step, std::optional<Time> at, std::string_view what) {
  if (at && (!step.wake || *at < step.wake->at)) step.wake = PodStep::Wake{*at, what};
}

}  // namespace

bool is_stuck(const Pod& pod, Time taken) {
  constexpr Duration patience = 5min;
  const Value& status = pod.json["status"];
  return ranges::any_of(status["containerStatuses"].items(), is_in_trouble) ||
         ranges::any_of(status["initContainerStatuses"].items(), is_in_trouble) ||
         (pod.phase != Phase::Pending && pod.runtime == Runtime::None) ||
         running_since(pod).value_or(taken) + time_to_ready(pod).value_or(0s) + patience < taken;
}

PodStep PodLife::step(const Pod& pod, const PodHost& host, Time now) {
  if (pod.deleted) return terminate(pod, now);
  if (pod.finished()) return {};
  if (awaits_admission(pod)) return admit(pod, host, now);
  if (pod.phase == Phase::Pending) return is_stuck(pod, dumped_) ? PodStep() : start(pod, host, now);
  const Time since = running_since(pod).value_or(now);
  if (is_simulated(pod)) return run(pod, since, now);
  if (pod.ready || pod.condition_holds("ContainersReady") || is_stuck(pod, dumped_))
    return restore_readiness(pod, now);
  const Time readies = std::max(since + time_to_ready(pod).value_or(0s), dumped_ + start_delay);
  return now < readies ? PodStep{.wake = PodStep::Wake{readies, marked("becomes ready")}}
                       : run(pod, since, now);
}

bool PodLife::is_at_rest(const Pod& pod) {
  if (pod.deleted) return false;
  return pod.finished() || (pod.phase == Phase::Running && pod.ready && !is_simulated(pod));
}

PodStep PodLife::admit(const Pod& pod, const PodHost& host, Time now) {
  Value status = writer_.at(pod, {Creating}, now);
  mark_admitted(status, pod, host, now);
  return {.status = std::move(status),
          .events = annotation_warnings(pod),
          .wake = PodStep::Wake{now + start_delay}};
}

PodStep PodLife::start(const Pod& pod, const PodHost& host, Time now) {
  if (now < *pod.started + start_delay) return {.wake = PodStep::Wake{*pod.started + start_delay}};
  // A status holds whole seconds, and later steps count from what it holds.
  PodStep step = run(pod, std::chrono::floor<std::chrono::seconds>(now), now);
  give_pod_ip(step.status, pod, host);
  auto events = start_events(pod);
  append(events, step.events);
  step.events = std::move(events);
  return step;
}

PodStep PodLife::run(const Pod& pod, Time since, Time now) {
  const auto exits = after(since, time_to_exit(pod));
  const auto deadline = deadline_of(pod);
  const bool ends_in_time = exits && deadline && *exits <= *deadline && !restarts_on_exit(pod);
  if (deadline && now >= *deadline && !ends_in_time) {
    return kill(pod, "DeadlineExceeded", "Pod was active on the node longer than the specified deadline",
                now);
  }
  if (outgrows_its_disk_limit(pod) && now >= since + disk_check_delay) {
    const std::string limit = pod.spec->total_limits()["ephemeral-storage"].text();
    return kill(
        pod, "Evicted",
        fmt::format("Pod ephemeral local storage usage exceeds the total limit of containers {}. ", limit),
        now);
  }
  if (const auto exited = backing_off_since(pod)) return back_off(pod, since, *exited, now);
  if (!exits || now < *exits) return go_on(pod, since, pod.restarts(), now);
  if (restarts_on_exit(pod)) return back_off(pod, since, now, now);
  return {writer_.at(pod, {Exited, since, exit_code(pod), pod.restarts()}, now)};
}

PodStep PodLife::go_on(const Pod& pod, Time since, std::int64_t restarts, Time now) {
  const auto readies = after(since, time_to_ready(pod));
  const bool has_been_ready = restarts == pod.restarts() && pod.condition_holds("ContainersReady");
  const bool is_ready = readies && (now >= *readies || has_been_ready);
  PodStep step{writer_.at(pod, {is_ready ? Ready : Running, since, 0, restarts}, now)};
  if (step.status == pod.json["status"]) step.status = {};
  if (!is_ready) wake_by(step, readies, marked("becomes ready"));
  wake_by(step, after(since, time_to_exit(pod)),
          restarts_on_exit(pod) ? marked("exits") : marked("finishes"));
  wake_by(step, deadline_of(pod), marked("reaches its deadline"));
  if (outgrows_its_disk_limit(pod))
    wake_by(step, since + disk_check_delay, marked("is evicted for its use of disk"));
  return step;
}

PodStep PodLife::back_off(const Pod& pod, Time since, Time exited, Time now) {
  const auto resumes = after(exited, restart_back_off(pod, pod.restarts()));
  if (resumes && now >= *resumes)
    return go_on(pod, std::chrono::floor<std::chrono::seconds>(now), pod.restarts() + 1, now);
  PodStep step;
  if (!backing_off_since(pod)) {
    step.status = writer_.at(pod, {BackingOff, since, exit_code(pod), pod.restarts()}, now);
    const Container& container = pod.spec->containers.back();
    KubeletEvent& event =
        step.events.emplace_back(about(container, "BackOff",
                                       fmt::format("Back-off restarting failed container {} in pod {}_{}({})",
                                                   container.name, pod.name, pod.ns, pod.uid)));
    event.is_warning = true;
  }
  wake_by(step, resumes, marked("restarts"));
  wake_by(step, deadline_of(pod), marked("reaches its deadline"));
  return step;
}

PodStep PodLife::terminate(const Pod& pod, Time now) {
  const Value& metadata = pod.json["metadata"];
  const std::chrono::seconds grace(
      std::clamp<std::int64_t>(metadata["deletionGracePeriodSeconds"].integer(), 0, UINT32_MAX));
  const Time stops = std::min(*pod.deleted - grace + time_to_stop(pod), *pod.deleted);
  PodStep step;
  // A deletion raises the generation, which tells the first look at it from later ones.
  const bool is_news =
      metadata.has("generation") && metadata["generation"] != pod.json["status"]["observedGeneration"];
  if (is_news) step.events = stop_events(pod);

  if (now < stops && pod.phase == Phase::Running) {
    if (is_news) step.status = pod.json["status"];
    step.wake = PodStep::Wake{stops, marked("stops")};
  } else {
    // Only a finalizer keeps the pod for long enough that anyone reads how it ended.
    if (!pod.finished() && !metadata["finalizers"].empty()) {
      step.status =
          writer_.at(pod, {Exited, running_since(pod).value_or(now), exit_by_sigterm, pod.restarts()}, now);
    }
    step.remove = true;
  }
  if (is_news && !step.status.is_null()) step.status.set("observedGeneration", metadata["generation"]);
  return step;
}

PodStep PodLife::kill(const Pod& pod, std::string_view reason, const std::string& message, Time now) {
  PodStep step{
      writer_.at(pod, {Exited, running_since(pod).value_or(now), exit_by_sigkill, pod.restarts()}, now),
      {{reason == "Evicted", std::string(reason), message}}};
  step.status.set("reason", reason);
  step.status.set("message", message);
  append(step.events, stop_events(pod));
  return step;
}

PodStep PodLife::evict(const Pod& pod, const std::string& message, Time now) {
  PodStep step = kill(pod, "Evicted", message, now);
  set_condition(step.status, {"DisruptionTarget", "True", "TerminationByKubelet", message}, now);
  step.remove = pod.deleted.has_value();
  return step;
}

PodStep PodLife::reject(const Pod& pod, const Rejection& rejection, Time now) {
  return {Value{{"message", "Pod was rejected: " + rejection.message},
                {"observedGeneration", pod.json["metadata"]["generation"]},
                {"phase", "Failed"},
                {"qosClass", pod.json["status"]["qosClass"]},
                {"reason", rejection.reason},
                {"startTime", format_time(now)}},
          {{true, rejection.reason, rejection.message}}};
}

Value PodLife::running_status(const Pod& pod, const PodHost& host, Time since) {
  Value status = writer_.at(pod, {time_to_ready(pod) ? Ready : Running, since}, since);
  mark_admitted(status, pod, host, since);
  give_pod_ip(status, pod, host);
  return status;
}

}  // namespace berth
