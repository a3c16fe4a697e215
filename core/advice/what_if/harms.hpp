// An outcome as findings.
#pragma once

#include "advice/findings/finding.hpp"
#include "advice/findings/policy.hpp"
#include "advice/pending.hpp"
#include "advice/what_if/outcome.hpp"

namespace berth::forecast {

using Harm = Finding::Harm;

/// One for each workload and budget that fell below its floor, the longest first.
Findings outages_in(const Outcome& outcome);

/// All that goes wrong in a run that has come to rest, the worst first. Each rule is named after its harm.
Findings harms_of(const Outcome& outcome, Run& run);

/// Settles the findings of a what-if, and turns its status to No if the policy fails an outage among them.
/// Its verdict stays, and so does a status of No: what is accepted has still happened, and has cut the run
/// short.
void hold_to_policy(Answer& answer, const Review& review, const ObjectSet& objects);

/// The fields to blame where a pod is Pending for this reason, in the object that a person would edit.
std::vector<FieldOf> suspects_for(const Pod& pod, const PendingReason& reason, const ObjectSet& objects);

}  // namespace berth::forecast
