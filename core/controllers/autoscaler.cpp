#include "api/autoscaler.hpp"

#include <fmt/core.h>

#include <map>

#include "base/error.hpp"
#include "base/wording.hpp"
#include "controllers/controller.hpp"
#include "controllers/simulated_load.hpp"

namespace berth {
namespace {

constexpr Duration autoscaler_period = 15s;

/// What a workload's simulated use of CPU asks for.
struct Demand {
  std::int64_t replicas;
  std::optional<std::int64_t> utilization;
};

/// Absent where the autoscaler has no metric to go by, as in every dump.
std::optional<Demand> demand_on(const Object& target, const Autoscaler& autoscaler) {
  if (!is_workload(target.kind)) return std::nullopt;
  const auto& workload = static_cast<const Workload&>(target);
  const auto use = millicores_per_pod(workload);
  if (!use) return std::nullopt;
  const std::int64_t request = std::min<std::int64_t>(
      PodSpec(Template(workload.pod_template()).spec, workload.ns).requests["cpu"].millis(), INT32_MAX);
  const std::int64_t percent = std::clamp<std::int64_t>(autoscaler.cpu_utilization.value_or(0), 0, INT32_MAX);
  const std::int64_t goal = std::min<std::int64_t>(
      autoscaler.cpu_amount ? autoscaler.cpu_amount->millis() : request * percent / 100, INT32_MAX);
  if (goal <= 0) return std::nullopt;

  const std::int64_t load = *use * workload.counts.ready;
  const std::int64_t at_goal = goal * workload.replicas;
  const bool is_within_tolerance = std::abs(load - at_goal) * 10 <= at_goal;
  return Demand{is_within_tolerance ? workload.replicas : (load + goal - 1) / goal,
                autoscaler.cpu_amount ? std::nullopt : std::optional(*use * 100 / request)};
}

/// Keeps each autoscaled workload within its bounds, and sizes it to its simulated load.
class AutoscalerController final : public Clonable<AutoscalerController> {
 public:
  void observe(const World& world, const Change& change) override {
    const Object& object = change.object();
    if (is_autoscaler(object.kind)) {
      has_any_ = true;
      queue.add(object);
    } else if (has_any_ && (is_workload(object.kind) || !object.kind.is_built_in())) {
      if (const auto autoscaler = autoscaler_of(object, world.objects())) queue.add(*autoscaler->object);
    }
  }

  void sync(World& world, const Key& key) override {
    queue.cancel(key);
    const ObjectPtr object = world.find(key);
    const ObjectPtr target = object ? Autoscaler(object).target_in(world.objects()) : nullptr;
    const auto autoscaler = target ? autoscaler_of(*target, world.objects()) : std::nullopt;
    if (!autoscaler || autoscaler->object != object) return;
    const std::int64_t current = replicas_of(*target);
    // Deliberate: Kubernetes leaves a workload alone that has been scaled to nothing.
    if (current == 0 && key.kind == Kind::HorizontalPodAutoscaler) return;

    const auto demand = demand_on(*target, *autoscaler);
    std::int64_t desired = std::clamp(current, autoscaler->least, autoscaler->most);
    std::string reason = desired > current ? "Current number of replicas below Spec.MinReplicas"
                                           : "Current number of replicas above Spec.MaxReplicas";
    if (demand && desired == current) {
      desired = paced(world, *autoscaler, current,
                      std::clamp(demand->replicas, autoscaler->least, autoscaler->most));
      reason = desired > current ? "cpu resource utilization (percentage of request) above target"
                                 : "All metrics below target";
    }
    if (desired != current) rescale(world, *object, *target, desired, reason);
    if (key.kind == Kind::HorizontalPodAutoscaler)
      world.api.write_status(
          *object, autoscaler->status_with(current, desired, demand ? demand->utilization : std::nullopt));
  }

 private:
  struct History {
    Time may_grow_at = {};
    std::optional<Time> low_since = {};
  };

  /// It grows at most to twice its size, or by four pods, in a period. It shrinks once the load has stayed
  /// low.
  std::int64_t paced(const World& world, const Autoscaler& autoscaler, std::int64_t current,
                     std::int64_t wanted) {
    History& history = histories_[autoscaler.object->uid];
    if (wanted >= current) history.low_since.reset();
    if (wanted == current) return current;
    if (wanted < current && !history.low_since) history.low_since = world.now();
    const Time due = history.low_since ? *history.low_since + autoscaler.stabilization : history.may_grow_at;
    if (world.now() < due) {
      queue.add_at(due, *autoscaler.object, wanted < current ? marked("scales down") : marked("scales up"));
      return current;
    }
    history.may_grow_at = world.now() + autoscaler_period;
    return std::min(wanted, std::max(2 * current, current + 4));
  }

  static void rescale(World& world, const Object& autoscaler, const Object& target, std::int64_t replicas,
                      const std::string& reason) {
    constexpr std::string_view source = "horizontal-pod-autoscaler";
    try {
      world.api.update(target.kind, with_replicas(target, replicas));
      world.record(autoscaler, {Event::Type::Normal, "SuccessfulRescale",
                                fmt::format("New size: {}; reason: {}", replicas, reason), source});
    } catch (const Error& error) {
      world.refusals[autoscaler] = {error.problems.front().cause};
      world.record(autoscaler, {Event::Type::Warning, "FailedRescale", error.problems.front().cause, source});
    }
  }

  bool has_any_ = false;
  /// By the autoscaler's uid.
  std::map<std::string, History> histories_;
};

}  // namespace

std::unique_ptr<Controller> autoscaler_controller() { return std::make_unique<AutoscalerController>(); }

}  // namespace berth
