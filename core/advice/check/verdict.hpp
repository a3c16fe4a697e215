// What `check` and `check --change` share.
#pragma once

#include "advice/answer.hpp"
#include "advice/findings/policy.hpp"
#include "advice/gaps/finder.hpp"

namespace berth::forecast {

/// No if the policy fails a finding that no gap could spare, and otherwise Unknown if a gap could matter.
Answer::Status status_under(const Policy& policy, const Findings& findings, const gaps::Finder& finder);

/// Without nodes, only lint has anything to judge.
void doubt_without_nodes(const Cluster& cluster, gaps::Finder& finder);

}  // namespace berth::forecast
