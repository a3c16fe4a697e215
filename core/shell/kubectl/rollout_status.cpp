#include "shell/kubectl/deletion.hpp"
#include "shell/verbs.hpp"

namespace berth::shell {
namespace {

struct Progress {
  std::string text;
  bool done = false;
};

bool is_observed(const Object& object) {
  return object.json["status"]["observedGeneration"].integer() >=
         object.json["metadata"]["generation"].integer();
}

Progress deployment_progress(const Object& object) {
  if (!is_observed(object)) return {"Waiting for deployment spec update to be observed..."};
  if (object.condition("Progressing").reason() == "ProgressDeadlineExceeded") {
    throw Error(fmt::format("deployment \"{}\" exceeded its progress deadline", object.name));
  }
  const Value& status = object.json["status"];
  const std::int64_t wanted = object.json["spec"]["replicas"].integer();
  const std::int64_t updated = status["updatedReplicas"].integer();
  const std::int64_t old = status["replicas"].integer() - updated;
  const std::int64_t available = status["availableReplicas"].integer();
  const std::string waiting = fmt::format("Waiting for deployment \"{}\" rollout to finish:", object.name);
  if (updated < wanted)
    return {fmt::format("{} {} out of {} new replicas have been updated...", waiting, updated, wanted)};
  if (old > 0) return {fmt::format("{} {} old replicas are pending termination...", waiting, old)};
  if (available < updated)
    return {fmt::format("{} {} of {} updated replicas are available...", waiting, available, updated)};
  return {fmt::format("deployment \"{}\" successfully rolled out", object.name), true};
}

Progress daemon_set_progress(const Object& object) {
  if (!is_observed(object)) return {"Waiting for daemon set spec update to be observed..."};
  const Value& status = object.json["status"];
  const std::int64_t wanted = status["desiredNumberScheduled"].integer();
  const std::int64_t updated = status["updatedNumberScheduled"].integer();
  const std::int64_t available = status["numberAvailable"].integer();
  const std::string waiting = fmt::format("Waiting for daemon set \"{}\" rollout to finish:", object.name);
  if (updated < wanted)
    return {fmt::format("{} {} out of {} new pods have been updated...", waiting, updated, wanted)};
  if (available < wanted)
    return {fmt::format("{} {} of {} updated pods are available...", waiting, available, wanted)};
  return {fmt::format("daemon set \"{}\" successfully rolled out", object.name), true};
}

Progress stateful_set_progress(const Object& object) {
  if (!is_observed(object)) return {"Waiting for statefulset spec update to be observed..."};
  const Value& status = object.json["status"];
  const Value& rolling = object.json["spec"]["updateStrategy"]["rollingUpdate"];
  const std::int64_t wanted = object.json["spec"]["replicas"].integer();
  const std::int64_t updated = status["updatedReplicas"].integer();
  if (const std::int64_t unready = wanted - status["readyReplicas"].integer(); unready > 0) {
    return {fmt::format("Waiting for {} pods to be ready...", unready)};
  }
  if (!rolling.is_null()) {
    const std::int64_t due = wanted - rolling["partition"].integer();
    if (updated >= due)
      return {fmt::format("partitioned roll out complete: {} new pods have been updated...", updated), true};
    return {
        fmt::format("Waiting for partitioned roll out to finish: {} out of {} new pods have been updated...",
                    updated, due)};
  }
  const std::string& revision = status["updateRevision"].text();
  if (status["currentRevision"].text() != revision) {
    return {fmt::format("waiting for statefulset rolling update to complete {} pods at revision {}...",
                        updated, revision)};
  }
  return {fmt::format("statefulset rolling update complete {} pods at revision {}...",
                      status["currentReplicas"].integer(), revision),
          true};
}

Progress progress_of(const Object& object) {
  if (object.json["spec"]["updateStrategy"]["type"].text() == "OnDelete") {
    throw Error("rollout status is only available for RollingUpdate strategy type");
  }
  if (object.kind == Kind::Deployment) return deployment_progress(object);
  if (object.kind == Kind::DaemonSet) return daemon_set_progress(object);
  if (object.kind == Kind::StatefulSet) return stateful_set_progress(object);
  throw Error(fmt::format("no status viewer has been implemented for {}", info(object.kind).name));
}

void follow(Call& call, const Object& workload) {
  std::string said;
  const auto is_over = [&] {
    if (is_gone(call.cluster(), workload)) throw Error("object has been deleted");
    const Progress progress = progress_of(*call.cluster().world().find(workload));
    if (progress.text != said) call.say("{}", progress.text);
    said = progress.text;
    return progress.done;
  };
  if (is_over() || !call.args.on("watch", true)) return;
  const auto timeout = call.args.duration("timeout");
  if (call.await(is_over, timeout > 0s ? timeout : std::nullopt)) return;
  if (timeout > 0s) throw Error("timed out waiting for the condition");
  throw Verbatim(
      "berth: kubectl would wait for ever, since this rollout cannot go on. Ask why about a pod that is "
      "Pending.");
}

}  // namespace

void verbs::rollout_status(Call& call) {
  if (call.args.words.empty() && !call.args.has("filename")) throw Error("required resource not specified");
  for_each(call, objects_at(call, routes_for(call, call.args.words)),
           [&](const Object& object) { follow(call, object); });
}

}  // namespace berth::shell
