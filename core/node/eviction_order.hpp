#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "api/pod.hpp"
#include "node/event.hpp"
#include "node/pressure.hpp"

namespace berth {

/// A kubelet evicts one pod, and then waits this long to see whether that was enough.
inline constexpr Duration eviction_interval = 10s;

/// What a simulated pod uses of a `SignalInfo::resource`: its annotation `berth/memory-usage` or
/// `berth/disk-usage`, or else its request, or else a little. It has a process for each container.
std::int64_t simulated_usage(const Pod& pod, std::string_view resource);

/// The pods that may be evicted for `resource`, in the kubelet's order: those that use more than
/// they request, then the lowest priority, then the furthest above the request.
std::vector<Ptr<Pod>> eviction_order(std::span<const Ptr<Pod>> pods, std::string_view resource);

/// "The node was low on resource: memory. …", for the status of an evicted pod.
std::string eviction_message(const Pod& pod, const Shortage& shortage);
/// The event about the Node that comes with each attempt.
KubeletEvent reclaim_event(const Shortage& shortage);

}  // namespace berth
