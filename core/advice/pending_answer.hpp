#pragma once

#include "advice/answer.hpp"
#include "advice/pending.hpp"

namespace berth {

/// "60 pods of 20 workloads: no node has enough cpu".
std::string say_pending(const PendingCause& cause);

/// The pods by cause, each cause with a fix for its first workload.
Answer pending_answer(Answer::Status status, std::span<const Ptr<Pod>> pods, Cluster& cluster);

}  // namespace berth
