#include "cluster/cluster.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "cluster/dumps/assumptions.hpp"
#include "cluster/dumps/intake.hpp"
#include "cluster/dumps/precedents.hpp"
#include "cluster/machines/instant_kubelets.hpp"
#include "cluster/machines/kubelets.hpp"
#include "cluster/node_groups/node_autoscaler.hpp"
#include "cluster/scheduling.hpp"
#include "controllers/controllers.hpp"

namespace berth {
namespace {

constexpr Duration settling_time = 5s;

/// What one call may take, in steps. Finished pods earn nothing, or a runaway that piles them up would
/// earn its own allowance.
constexpr std::int64_t least_allowance = 100'000;
constexpr std::int64_t allowance_for_each_object = 30;
/// About as much work as a step.
constexpr std::int64_t listings_in_a_step = 200;
constexpr std::int64_t twins_in_a_step = 10;

int size_of(const ObjectPtr& object) {
  const bool counts = object && (object->kind == Kind::Node ||
                                 (object->kind == Kind::Pod && !static_cast<const Pod&>(*object).finished()));
  return counts ? 1 : 0;
}

/// The cluster adds these three behind the controllers of the list.
template <class Own>
constexpr int place_from_the_end = 0;
template <>
constexpr int place_from_the_end<NodeAutoscaler> = 3;
template <>
constexpr int place_from_the_end<Scheduling> = 2;
template <>
constexpr int place_from_the_end<Kubelets> = 1;

template <class Own>
Own& own_controller(const std::vector<std::unique_ptr<Controller>>& controllers) {
  return static_cast<Own&>(*controllers[controllers.size() - place_from_the_end<Own>]);
}

}  // namespace

Cluster::Cluster(const Loaded& files, ClusterOptions options, const Saved& saved)
    : options_(std::move(options)),
      input_(std::make_shared<ObjectSet>(files.objects)),
      dumped_templates_(std::make_shared<std::map<Key, Value>>(files.dumped_templates)),
      gaps_(std::make_shared<Gaps>(files.gaps)),
      world_{take_in(files, saved, options_.start, options_.seed, notes_), options_.is_clock_stopped},
      controllers_(make_controllers()) {
  options_.start = now();
  world_.given_version = store().version();
  if (files.objects.count(Kind::Pod) > 0) {
    api().store.forget(store().log().size());
    const auto precedents = std::make_shared<Precedents>(files, store());
    world_.follow_precedent = [precedents](Value& pod, const Object& controller) {
      precedents->follow(pod, controller);
    };
  }
  if (options_.is_clock_stopped) {
    start_stopped(files);
    return;
  }
  controllers_.push_back(std::make_unique<NodeAutoscaler>(options_.scheduler, options_.simulates_new_nodes));
  controllers_.push_back(std::make_unique<Scheduling>(options_.scheduler, features(), options_.seed));
  controllers_.push_back(
      std::make_unique<Kubelets>(options_.simulates_new_nodes, features(), files.newest.value_or(Time())));
  append(notes_, assumptions_about(files, objects()));
  resume(saved);
  start(files);
}

Cluster::Cluster(const Cluster& other)
    : options_(other.options_),
      notes_(other.notes_),
      input_(other.input_),
      dumped_templates_(other.dumped_templates_),
      gaps_(other.gaps_),
      world_(other.world_),
      controllers_(map_to(other.controllers_, &Controller::clone)),
      announced_(other.announced_),
      meter_(other.meter_) {}

Cluster::Cluster(Cluster&& other) noexcept = default;

Cluster& Cluster::operator=(Cluster other) noexcept {
  options_ = std::move(other.options_);
  notes_ = std::move(other.notes_);
  input_ = std::move(other.input_);
  dumped_templates_ = std::move(other.dumped_templates_);
  gaps_ = std::move(other.gaps_);
  world_ = std::move(other.world_);
  controllers_ = std::move(other.controllers_);
  announced_ = other.announced_;
  meter_ = other.meter_;
  return *this;
}

Cluster::~Cluster() = default;

void Cluster::add_gaps(const Gaps& more) {
  Gaps all = *gaps_;
  all.add(more);
  gaps_ = std::make_shared<Gaps>(std::move(all));
}

void Cluster::resume(const Saved& saved) {
  for (const std::string& name : saved.simulated_nodes)
    kubelets().adopt(world_, *objects().find<Node>("", name));
  auto events = saved.objects.list(Kind::Event);
  sort_by(events, &Object::created);
  for (const ObjectPtr& event : events) world_.events.adopt(api(), *event);
}

void Cluster::start(const Loaded& files) {
  for (const auto& node : files.objects.list<Node>()) kubelets().adopt(world_, *node);
  for (const auto& pod : objects().list<Pod>()) {
    const bool lacks_containers = pod->ready && pod->runtime == Runtime::None && passes_readiness_gates(*pod);
    if (lacks_containers && files.objects.find(Kind::Node, "", pod->node_name)) {
      api().write_status(*pod, kubelets().running_status(world_, *pod, pod->started.value_or(now())));
    }
  }
  // The controllers meet each object once, as it now is.
  api().store.restart_log();
  announce_changes();
  scheduling().scheduler.rebuild_if_stale(objects());
}

void Cluster::start_stopped(const Loaded& files) {
  std::erase_if(controllers_, [](const auto& controller) { return controller->duty >= Duty::Calendar; });
  sort_by(controllers_, &Controller::duty);
  controllers_.push_back(std::make_unique<NodeAutoscaler>(options_.scheduler, false));
  controllers_.push_back(std::make_unique<Scheduling>(options_.scheduler, features(), options_.seed));
  controllers_.push_back(std::make_unique<InstantKubelets>());
  api().store.restart_log();
  announce_changes();

  // The status that the files give a budget holds until one of its pods changes.
  const auto has_stated_status = [&](const Key& key) {
    const ObjectPtr budget = key.kind == Kind::PodDisruptionBudget ? world_.find(key) : nullptr;
    return budget && files.origin(*budget)->had_status;
  };
  for (const auto& controller : controllers_) {
    if (controller->duty == Duty::Accounts) controller->queue.drop(has_stated_status);
  }

  std::vector<Ptr<Pod>> pending;
  for (const ObjectPtr& object : files.order) {
    if (object->kind == Kind::Pod && as<Pod>(object)->awaits_node())
      pending.push_back(world_.find<Pod>(*object));
  }
  sort_with(pending, [](const Ptr<Pod>& pod, const Ptr<Pod>& other) { return goes_before(*pod, *other); });
  scheduling().restart_queue(pending);
  scheduling().scheduler.rebuild_if_stale(objects());
}

void Cluster::stop_the_calendar() {
  std::erase_if(controllers_, [](const auto& controller) { return controller->duty == Duty::Calendar; });
  node_autoscaler().keep_idle_nodes();
}

NodeAutoscaler& Cluster::node_autoscaler() { return own_controller<NodeAutoscaler>(controllers_); }

const NodeAutoscaler& Cluster::node_autoscaler() const {
  return own_controller<NodeAutoscaler>(controllers_);
}

NodeGroups Cluster::node_groups() const { return {store(), node_autoscaler().cloud}; }

Kubelets& Cluster::kubelets() { return own_controller<Kubelets>(controllers_); }

const Kubelets& Cluster::kubelets() const { return own_controller<Kubelets>(controllers_); }

Scheduling& Cluster::scheduling() { return own_controller<Scheduling>(controllers_); }

const Scheduler& Cluster::scheduler() const { return own_controller<Scheduling>(controllers_).scheduler; }

void Cluster::announce_changes() {
  const auto& log = store().log();
  for (; announced_ < log.size(); ++announced_) {
    const Change& change = log[announced_];
    if (change.kind() == Kind::Event) continue;
    meter_.size += size_of(change.after) - size_of(change.before);
    meter_.greatest_size = std::max(meter_.greatest_size, meter_.size);
    for (const auto& controller : controllers_) controller->observe(world_, change);
    if (witness) witness(change);
    if (change.after || info(change.kind()).bearing != Bearing::Unknown) continue;
    Gaps others = *gaps_;
    others.forget(change.before->title());
    gaps_ = std::make_shared<Gaps>(std::move(others));
  }
  if (!options_.keeps_log) forget_changes(announced_);
}

void Cluster::forget_changes(std::size_t count) {
  count = std::min(count, announced_);
  api().store.forget(count);
  announced_ -= count;
}

/// Each controller clears its queue before the next begins, so a burst of changes to one
/// workload's pods costs that workload one sync.
void Cluster::work(Duty last) {
  announce_changes();
  bool was_busy = true;
  while (was_busy) {
    was_busy = false;
    for (const auto& controller : controllers_) {
      if (controller->duty <= last && clear_queue_of(*controller)) was_busy = true;
    }
  }
}

bool Cluster::clear_queue_of(Controller& controller) {
  const std::int64_t steps_before = meter_.steps;
  controller.queue.release(now());
  while (const auto key = controller.queue.take()) {
    controller.sync(world_, *key);
    announce_changes();
    ++meter_.steps;
    if (world_.pace.has_paused) controller.queue.add(*key);
    if (world_.pace.must_pause()) break;
    const std::int64_t allowance = least_allowance + allowance_for_each_object * meter_.greatest_size;
    if (effort() - meter_.effort_before_call < allowance) continue;
    throw WorkLimitError(
        {.cause = fmt::format("the cluster does not come to rest: at {} it has done all the work that "
                              "one call may do, and is still busy",
                              format_time(now())),
         .mend = "Let less time pass at once, and look at the events for what keeps happening."});
  }
  return meter_.steps > steps_before;
}

std::int64_t Cluster::effort() const {
  return meter_.steps + store().listed() / listings_in_a_step + world_.twins_turned_down / twins_in_a_step;
}

void Cluster::begin_call(Duty last) {
  meter_.effort_before_call = effort();
  meter_.greatest_size = meter_.size;
  work(last);
}

void Cluster::end_call() {
  world_.events.publish(api());
  announce_changes();
}

bool Cluster::step(Time limit) {
  const auto next = next_timer();
  if (!next || *next > limit) return false;
  api().now = std::max(*next, now());
  work();
  return true;
}

void Cluster::react() { react_up_to(Duty::Upkeep); }

void Cluster::react_up_to(Duty last) {
  begin_call(last);
  end_call();
}

bool Cluster::give_turn_to(Duty duty) {
  announce_changes();
  bool was_busy = false;
  for (const auto& controller : controllers_) {
    if (controller->duty == duty && clear_queue_of(*controller)) was_busy = true;
  }
  return was_busy;
}

bool Cluster::work_a_round(const std::function<std::function<bool()>()>& start_turn) {
  announce_changes();
  meter_.effort_before_call = effort();
  bool was_busy = false;
  for (const auto& controller : controllers_) {
    world_.pace.is_turn_over = start_turn();
    if (clear_queue_of(*controller)) was_busy = true;
    world_.pace.has_paused = false;
  }
  world_.pace.is_turn_over = {};
  end_call();
  return was_busy;
}

void Cluster::renew_leases() {
  kubelets().renew_leases(world_);
  announce_changes();
}

void Cluster::advance_to(Time time) {
  run_until([] { return false; }, time);
}

void Cluster::settle() {
  begin_call();
  const Time limit = now() + settling_time;
  while (step(limit)) continue;
  end_call();
}

bool Cluster::run_until(const std::function<bool()>& done, std::optional<Time> deadline) {
  begin_call();
  bool is_done = done();
  while (!is_done && step(deadline.value_or(Time::max()))) is_done = done();
  if (!is_done && deadline) api().now = std::max(*deadline, now());
  end_call();
  return is_done;
}

std::optional<Time> Cluster::next_timer() const {
  std::optional<Time> soonest;
  for (const auto& controller : controllers_) {
    if (const auto next = controller->queue.next_timer()) soonest = std::min(*next, soonest.value_or(*next));
  }
  return soonest;
}

bool Cluster::has_timer(Time limit, const std::function<bool(const Key&)>& counts) const {
  return ranges::any_of(controllers_,
                        [&](const auto& controller) { return controller->queue.has_timer(limit, counts); });
}

std::vector<Countdown> Cluster::countdowns() const {
  std::vector<Countdown> all;
  for (const auto& controller : controllers_) append(all, controller->queue.countdowns());
  sort_by(all, &Countdown::at);
  return all;
}

Assessment Cluster::assess(const Pod& pod) {
  announce_changes();
  return scheduling().scheduler.assess(objects(), pod);
}

Decision Cluster::decide(const Pod& pod) {
  announce_changes();
  return scheduling().scheduler.decide(objects(), pod);
}

std::optional<NodeFailure> Cluster::last_rejection(const Pod& pod) {
  announce_changes();
  return scheduling().scheduler.last_rejection(objects(), pod);
}

const DeviceIndex& Cluster::devices() {
  announce_changes();
  return scheduling().scheduler.devices(objects());
}

void Cluster::watch_decisions(std::function<void(const Ptr<Pod>&, const Decision&)> on_decision) {
  scheduling().on_decision = std::move(on_decision);
}

void Cluster::reseed(std::uint64_t seed) {
  options_.seed = api().seed = seed;
  scheduling().scheduler.reseed(seed);
}

}  // namespace berth
