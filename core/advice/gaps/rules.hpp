// The rules that find gaps in what an answer does with a pod. finder.cpp has the table that says when each is
// asked.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "advice/gaps/background.hpp"

namespace berth::gaps {

/// What an answer does with a pod.
enum class Touch : std::uint8_t {
  /// It goes through admission.
  Made,
  Placed,
  /// The scheduler finds it no node.
  TurnedDown,
  // Only in a run does time pass, so only a run has these.
  Ready,
  /// It is still Pending, or still not ready, when the run ends.
  LeftPending,
  LeftUnready,
  /// A drain waits for it for ever.
  Blocked,
  /// It is evicted or deleted, or its machine is lost.
  Removed,
};

struct Scene {
  const ObjectSet& objects() const { return store.objects(); }
  Ptr<Pod> sibling() const { return background.running_sibling(pod, subject); }
  bool is_evicted() const;

  /// The cluster at the moment of the touch.
  const Store& store;
  Background& background;
  Touch touch;
  const Pod& pod;
  /// As `subject_of` gives it.
  std::string subject;
  /// The node that it has, or that it is placed on. Null if there is none.
  Ptr<Node> node;
};

using Rule = std::optional<Gap>(const Scene& scene);

// admission.cpp: whether the pod is made at all.
Rule creation_fails;

// webhooks.cpp
Rule webhook_has_not_seen_it, webhook_may_be_down, webhook_guards_eviction;
/// For an object that the answer itself makes or changes.
std::optional<Gap> webhook_guards_change(const Object& object, const ObjectSet& objects);

// placement.cpp: whether it goes where Berth puts it.
Rule cluster_calls_it_unschedulable, another_scheduler_decides, extender_has_a_say, platform_differs;

// replacements.cpp: whether it comes back, and as what.
Rule controller_is_unknown, owner_may_lack_scale, operator_holds_budget, gate_may_open, finalizer_may_go,
    job_policy_is_in_doubt;

// volumes.cpp
Rule volume_is_missing, capacity_may_lack, driver_is_absent, attachment_fails;

// devices.cpp
Rule devices_are_missing, holder_is_unknown, selector_is_beyond_berth, device_may_be_withheld,
    admin_access_may_be_refused;
/// Whether it has claims, or an extended resource that a class serves.
bool needs_devices(const Pod& pod, const ObjectSet& objects);

// autoscalers.cpp
Rule pod_autoscaler_resizes, node_autoscaler_may_help, node_may_be_past_the_maximum;
Gap unknown_maximum_of(const std::string& group);

// input_gaps.cpp
/// The gaps of the input that this touch runs into.
std::vector<const Gap*> input_gaps_in(const Scene& scene);

/// Whether the node's pods, with `more`, ask for more of one of its resources than the node has.
bool overfills(const Node& node, const Store& store, const ResourceList& more);

}  // namespace berth::gaps
