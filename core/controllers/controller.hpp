#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "api/features.hpp"
#include "controllers/work_queue.hpp"
#include "store/events.hpp"
#include "store/registry.hpp"

namespace berth {

/// Whether a Node came, went or changed what it offers to pods.
bool changes_a_nodes_offer(const Change& change);

/// The API server's refusal of something that a controller asked it to make.
struct Refusal {
  std::string cause;
  /// As it was asked for. Null unless it was a pod.
  Value pod = {};
};

/// How a server, which has requests to answer, takes the controllers' work a piece at a time. In any other
/// cluster a turn is never over.
struct Pace {
  /// A controller that works through many objects asks this before each. If it holds, the controller leaves
  /// the rest, and gets the same key again in its next turn.
  bool must_pause() {
    if (is_turn_over && !has_paused) has_paused = is_turn_over();
    return has_paused;
  }

  /// Set only during a turn that may be cut short.
  std::function<bool()> is_turn_over = {};
  bool has_paused = false;
  /// The clock has moved on, or is about to, with work left from an earlier instant.
  bool is_behind = false;
};

/// What the controllers of one cluster share.
struct World {
  Time now() const { return api.now; }
  const ObjectSet& objects() const { return api.objects(); }
  Features features() const { return api.features; }
  template <class View = Object>
  Ptr<View> find(const Key& key) const {
    return objects().find<View>(key.kind, key.ns, key.name);
  }
  void record(const Object& about, Event event) {
    if (!is_clock_stopped && !is_forecast) events.record(api, about, std::move(event));
  }

  Registry api;
  /// As in ClusterOptions.
  bool is_clock_stopped = false;
  /// It runs only to answer a question, and nobody looks at it on the way. So it records no Event, and tries
  /// an unschedulable pod again only where that could place it, and not to bring its message up to date.
  bool is_forecast = false;
  /// An object with a version up to this one is as the files gave it.
  std::int64_t given_version = 0;
  /// By workload, why the API server refused the last pod that it tried to make.
  std::map<Key, Refusal> refusals = {};
  /// Makes a controller's new pod like those that it has in the files, with what the cluster's webhooks
  /// added.
  std::function<void(Value& pod, const Object& controller)> follow_precedent = {};
  EventRecorder events = {};
  /// The nodes whose simulated kubelet is running and in touch. They count as heartbeating at every
  /// moment, with no timer, so that a cluster at rest has nothing to do however long it sleeps.
  SharedSet<std::string> heartbeating = {};
  /// How often a pod was turned down without a step of its own, because its twin just had been.
  std::int64_t twins_turned_down = 0;
  /// The pods that several controllers make at one instant queue in an order that the seed decides.
  bool has_races = false;
  /// The fewest nodes that were open to a pod whose tie or race the seed decided, if it has decided any.
  std::optional<int> narrowest_tie = {};
  Pace pace = {};
};

/// What a controller is for. A cluster whose clock is stopped can let them act up to one of these, and no
/// further.
enum class Duty : std::uint8_t {
  /// It works out what the files leave unsaid, such as a budget's status, and touches no pod.
  Accounts,
  /// It settles which workloads there are, and how large.
  Sizes,
  /// It makes and deletes pods. The daemons of a node come before its other pods.
  Daemons,
  Pods,
  /// It places pods, or runs them.
  Placement,
  /// It starts work by the calendar, which would keep a question from ever coming to rest.
  Calendar,
  /// It acts on failures and timers, which a stopped clock has none of.
  Upkeep,
};

/// Moves the cluster towards what its objects ask for. It holds no pointer into the cluster, so a
/// copy of it belongs to a fork.
class Controller {
 public:
  virtual ~Controller() = default;
  virtual std::unique_ptr<Controller> clone() const = 0;

  /// Sees every change, in order, before the next `sync`. It only takes notes and fills its queue.
  virtual void observe(const World& world, const Change& change) = 0;
  virtual void sync(World& world, const Key& key) = 0;

  WorkQueue queue;
  /// Its line in list.inc sets this.
  Duty duty = Duty::Upkeep;
};

/// Gives a controller its `clone`.
template <class Self>
class Clonable : public Controller {
 public:
  std::unique_ptr<Controller> clone() const final {
    return std::make_unique<Self>(static_cast<const Self&>(*this));
  }
};

}  // namespace berth
