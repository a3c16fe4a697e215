#pragma once

#include "advice/answer.hpp"
#include "advice/what_if/what_if.hpp"

namespace berth {

struct CheckQuestion {
  /// The gaps of which the user takes Berth's reading.
  std::vector<Gap::Reason> accepted = {};
  Review review = {};
  Workers workers = {};
};

/// `berth check`: whether the cluster is ready for maintenance. `lint` is what lint finds in it.
Answer check(Cluster cluster, Findings lint, const CheckQuestion& question);

/// `berth check --change`: what gets worse. `change` is the `what-if apply` that makes it.
Answer check_change(Cluster cluster, const WhatIf& change);

}  // namespace berth
