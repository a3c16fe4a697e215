#include "advice/questions.hpp"

#include <fmt/core.h>

#include "advice/caveats.hpp"
#include "advice/explanation.hpp"
#include "advice/find_pod.hpp"
#include "advice/fixes/fixes.hpp"
#include "api/error.hpp"
#include "api/lists.hpp"
#include "api/text.hpp"
#include "cluster/snapshot.hpp"

namespace berth {
namespace {

std::vector<std::string> notes_for(const Loaded& files, const ClusterOptions& options,
                                   const Snapshot& snapshot, std::span<const Ptr<Pod>> pods,
                                   std::vector<std::string> doubts) {
  std::vector<std::string> notes = files.notes;
  append(notes, options.scheduler->notes);
  append(notes, snapshot.notes);
  append(notes, doubts);
  append(notes, caveats_about(pods, snapshot.objects()));
  return notes;
}

std::string say_decision(const Decision& decision) {
  if (decision.preemption) {
    return "preempts " + join_some(map_to(decision.preemption->victims,
                                          [](const Victim& victim) { return victim.pod->id(); }),
                                   3);
  }
  return decision.tied > 1 ? fmt::format("a tie between {} nodes", decision.tied) : decision.message;
}

std::string schedule_text(std::span<const Snapshot::Attempted> attempts, std::int64_t placed) {
  if (attempts.empty()) return "No pod is waiting for a node.\n";
  std::vector<std::vector<std::string>> rows{{"POD", "NODE", "NOTE"}};
  for (const auto& [pod, decision] : attempts) {
    rows.push_back({pod->id(), decision.node.empty() ? "<pending>" : decision.node});
    if (std::string note = say_decision(decision); !note.empty()) rows.back().push_back(std::move(note));
  }
  std::string text = align_columns(rows, 2) +
                     fmt::format("\n{} of {} placed.", placed, count_of(std::ssize(attempts), "pod"));
  if (placed < std::ssize(attempts)) {
    text += fmt::format(" `berth explain {} --after-scheduling` says why that one is not.",
                        attempts[static_cast<std::size_t>(placed)].pod->id());
  }
  return text + "\n";
}

}  // namespace

Answer explain(const Loaded& files, const ClusterOptions& options, const PodQuestion& question) {
  Snapshot snapshot(files, options.scheduler, options.seed);
  auto doubts = doubtful_residents(files, snapshot.store());
  if (question.after_scheduling) snapshot.schedule();
  Ptr<Pod> pod;
  try {
    pod = find_pod(snapshot.store(), question.name, question.ns);
  } catch (Error& error) {
    if (!snapshot.refusals.empty()) error.problems.front().mend = join(snapshot.refusals, "\n  ");
    throw;
  }
  const Assessment assessment = snapshot.assess(*pod);
  const bool has_node = pod->node_name.empty()
                            ? !assessment.decision.node.empty()
                            : snapshot.objects().find(Kind::Node, "", pod->node_name) != nullptr;
  const auto fixes = smallest_fixes(*pod, assessment, snapshot.store(), options);
  Answer answer{has_node, explanation_text(*pod, assessment) + fixes_text(fixes),
                explanation_json(*pod, assessment)};
  answer.json.set("fixes", fixes_json(fixes));
  answer.add_notes(notes_for(files, options, snapshot, {&pod, 1}, std::move(doubts)));
  return answer;
}

Answer schedule(const Loaded& files, const ClusterOptions& options, const std::function<double()>& seconds) {
  Snapshot snapshot(files, options.scheduler, options.seed);
  auto doubts = doubtful_residents(files, snapshot.store());
  const double began = seconds ? seconds() : 0;
  const auto attempts = snapshot.schedule();
  const Value took = seconds ? Value(seconds() - began) : Value();

  const std::int64_t placed =
      ranges::count_if(attempts, [](const Snapshot::Attempted& each) { return !each.decision.node.empty(); });
  const auto decisions = map_to(
      attempts, [](const Snapshot::Attempted& each) { return decision_json(*each.pod, each.decision); });
  Answer answer{placed == std::ssize(attempts) && snapshot.refusals.empty(),
                schedule_text(attempts, placed),
                {{"decisions", Value::array(decisions)},
                 {"placed", placed},
                 {"pending", std::ssize(attempts) - placed},
                 {"refusals", Value::array_of(snapshot.refusals)},
                 {"schedulingSeconds", took}}};
  for (const std::string& refusal : snapshot.refusals) answer.text += refusal + "\n";
  answer.add_notes(
      notes_for(files, options, snapshot, map_to(attempts, &Snapshot::Attempted::pod), std::move(doubts)));
  return answer;
}

}  // namespace berth
