#include "advice/questions.hpp"

#include <fmt/core.h>

#include "advice/caveats.hpp"
#include "advice/explanation.hpp"
#include "advice/find_pod.hpp"
#include "advice/fixes/fixes.hpp"
#include "advice/pending_answer.hpp"
#include "advice/placement_gaps.hpp"
#include "advice/stopped_cluster.hpp"
#include "advice/stories.hpp"
#include "base/command_text.hpp"
#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth {
namespace {

std::vector<std::string> notes_for(const Loaded& files, const Cluster& cluster,
                                   std::span<const Ptr<Pod>> pods, const std::vector<std::string>& doubts) {
  std::vector<std::string> notes = files.notes;
  append(notes, cluster.options().scheduler->notes);
  append(notes, cluster.notes());
  append(notes, doubts);
  append(notes, caveats_about(pods, cluster.objects()));
  return notes;
}

std::string say_decision(const Decision& decision) {
  if (decision.preemption) {
    const auto id_of = [](const Victim& victim) { return victim.pod->id(); };
    return "preempts " + join_some(map_to(decision.preemption->victims, id_of), 3);
  }
  return decision.tied > 1 ? fmt::format("a tie between {} nodes", decision.tied) : decision.message;
}

/// `attempts` has the placed pods first.
std::string say_placed(std::span<const Attempt> attempts, std::int64_t placed) {
  if (attempts.empty()) return tr("No pod is waiting for a node.");
  std::string count = tr("{} of {} placed.", placed, count_of(std::ssize(attempts), "pod"));
  if (placed == std::ssize(attempts)) return count;
  const std::string pod = attempts[static_cast<std::size_t>(placed)].pod->id();
  return count + " " +
         tr("`{}` says why that one is not.", command_text({"berth", "explain", pod, "--after-scheduling"}));
}

Section decisions_section(std::span<const Attempt> attempts, Cluster& cluster) {
  constexpr std::size_t most_lines = 26;
  if (attempts.empty()) return {Section::Place::Cause};
  Rows rows{{"POD", "NODE", "NOTE"}};
  std::vector<Ptr<Pod>> pending;
  for (const auto& [pod, decision] : attempts) {
    rows.push_back({pod->id(), decision.node.empty() ? "<pending>" : decision.node});
    if (std::string note = say_decision(decision); !note.empty()) rows.back().push_back(std::move(note));
    if (decision.node.empty()) pending.push_back(pod);
  }
  const auto counted = [](const PendingCause& cause) {
    return one_line(say_pending(cause)) + "\n  " + one_line(cause.workloads.front().example());
  };
  const Lines digest = rows.size() > most_lines ? map_to(pending_causes(pending, cluster), counted) : Lines();
  return {Section::Place::Cause, "", table_lines(rows), most_lines, digest};
}

gaps::Finder finder_for(const Cluster& cluster, const std::vector<Gap::Reason>& accepted) {
  return {std::make_shared<gaps::Background>(cluster), accepted};
}

/// Whether no API server has admitted it: Berth made it, or a person wrote it.
bool is_new(const Pod& pod, const ObjectSet& input) {
  const auto given = input.find<Pod>(pod.ns, pod.name);
  return !given || given->uid != pod.uid;
}

/// `schedule` is about all that a person wrote, so each such object counts as changed.
void touch_manifests(gaps::Finder& finder, const Loaded& files, const Store& store) {
  finder.cover_all_workloads();
  for (const ObjectPtr& object : files.order) {
    if (object->uid.empty() && object->kind != Kind::Pod) finder.change(*object, store);
  }
  const auto is_made_here = [&](const Ptr<Pod>& pod) { return is_new(*pod, files.objects); };
  for (const ObjectPtr& written : files.new_templates) {
    const ObjectPtr workload = store.objects().find(written->kind, written->ns, written->name);
    if (!workload || ranges::any_of(pods_under(store, *workload), is_made_here)) continue;
    finder.count({Gap::Reason::IdleTemplate,
                  Gap::Could::Harm,
                  "A manifest changes the template of a workload that starts no pod from it yet.",
                  "Ask `berth what-if apply` about that manifest.",
                  {workload->title()}});
  }
  if (ranges::any_of(files.order, [](const ObjectPtr& object) { return is_modelled(object->kind); })) return;
  finder.count({Gap::Reason::UnreadInput, Gap::Could::Harm, "The input holds no object that Berth models.",
                "Give it nodes, and pods or workloads."});
}

/// What `schedule`, and `explain` with no pod, make their answers from.
struct Placing {
  Answer::Status status() const {
    return refusals.empty() ? placement_status(finder, stuck) : Answer::Status::No;
  }

  /// Adds the refusals, the gaps and the notes.
  void finish(Answer& answer, const Loaded& files) {
    answer.sections.push_back({Section::Place::Cause, "", map_to(refusals, one_line), 6});
    answer.json.set("refusals", Value::array_of(refusals));
    answer.name_version(cluster.features());
    answer.add_gaps(tr("Berth cannot tell whether every pod gets a node."), finder.counted(),
                    finder.uncounted());
    append(doubts, notes_on_missing_pods(cluster));
    answer.add_notes(notes_for(files, cluster, map_to(attempts, &Attempt::pod), doubts));
  }

  Cluster cluster;
  std::vector<std::string> doubts;
  gaps::Finder finder;
  /// A sentence for each pod or workload in the scope that the API server, or the node that it names,
  /// refuses.
  std::vector<std::string> refusals = {};
  /// For the pods in the scope, the placed ones first.
  std::vector<Attempt> attempts = {};
  /// The subjects of the pods that get no node.
  std::vector<std::string> stuck = {};
  /// From the loaded cluster to the last decision.
  double seconds_taken = 0;
};

/// Creates the missing pods, and places all that can be placed. It answers only for those in the scope.
Placing place_pods_of(const Loaded& files, const ClusterOptions& options,
                      const std::vector<Gap::Reason>& accepted, const Scope& scope,
                      const std::function<double()>& seconds) {
  Cluster start = stopped_cluster(files, options);
  auto doubts = notes_on_misplaced_pods(files, start.store());
  gaps::Finder finder = finder_for(start, accepted);
  Placing placing{std::move(start), std::move(doubts), std::move(finder)};
  Cluster& cluster = placing.cluster;
  const auto is_in_scope = [&](const Pod& pod) { return scope.selects_with_related(pod, cluster.objects()); };

  scope.require_any_of(cluster.objects());
  for (const auto& [key, cause] : refusals_of_written_pods(files, cluster)) {
    const auto pod = cluster.world().find<Pod>(key);
    if (is_in_scope(*pod)) placing.refusals.push_back(say_refused_pod(*pod, cause));
    cluster.api().store.erase(*pod);
  }
  cluster.react_up_to(Duty::Pods);
  const double began = seconds ? seconds() : 0;
  placing.attempts = place_all(cluster, [&] { placing.seconds_taken = seconds ? seconds() - began : 0; });
  std::erase_if(placing.attempts, [&](const Attempt& attempt) { return !is_in_scope(*attempt.pod); });

  touch_manifests(placing.finder, files, cluster.store());
  for (const auto& [pod, decision] : placing.attempts) {
    touch_decision(placing.finder, *pod, is_new(*pod, files.objects), decision, cluster.store());
    if (decision.node.empty()) placing.stuck.push_back(gaps::subject_of(*pod, cluster.objects()));
  }
  append(placing.refusals, refusals_in(cluster, scope));
  return placing;
}

/// For a pod that a template makes, and puts on a node that exists.
std::optional<std::string> say_why_its_kubelet_refuses(const Pod& pod, const Cluster& cluster) {
  const auto workload = workload_of(pod, cluster.objects());
  const bool has_node = cluster.objects().find<Node>("", pod.node_name) != nullptr;
  if (!workload || !has_node || !is_new(pod, cluster.input())) return std::nullopt;
  return say_why_its_node_refuses(*workload, cluster);
}

void turn_down(Answer& answer, const std::string& summary, const std::string& transition) {
  answer.status = Answer::Status::No;
  answer.overrule(summary, {Section::Place::Doubt}, transition);
  answer.json.set("verdict", name_of(answer.status));
}

}  // namespace

Answer explain(const Pod& pod, const Assessment& assessment, const std::vector<Fix>& fixes,
               const Cluster& cluster, const std::vector<Gap::Reason>& accepted) {
  const ObjectSet& objects = cluster.objects();
  const ObjectSet& input = cluster.input();
  gaps::Finder finder = finder_for(cluster, accepted);
  const bool has_node = pod.node_name.empty() ? !assessment.decision.node.empty()
                                              : objects.find<Node>("", pod.node_name) != nullptr;
  std::vector<std::string> stuck;
  if (!has_node) stuck.push_back(gaps::subject_of(pod, objects));
  // Where a pod of the input runs is a fact, and no forecast.
  const auto given = input.find<Pod>(pod.ns, pod.name);
  const bool is_forecast =
      pod.active() && (pod.node_name.empty() || !given || given->node_name != pod.node_name);
  Answer::Status status = has_node ? Answer::Status::Yes : Answer::Status::No;
  if (is_forecast) {
    touch_decision(finder, pod, is_new(pod, input), assessment.decision, cluster.store());
    status = placement_status(finder, stuck);
  }

  Answer answer{status, summary_of(pod, assessment), explanation_sections(pod, assessment),
                explanation_json(pod, assessment)};
  answer.sections.push_back(fixes_section(fixes));
  answer.json.set("fixes", fixes_json(fixes));
  answer.name_version(cluster.features());
  answer.add_gaps(tr("Berth cannot tell where {} goes.", pod.id()), finder.counted(), finder.uncounted());
  return answer;
}

Answer explain(const Loaded& files, const ClusterOptions& options, const PodQuestion& question) {
  Cluster cluster = stopped_cluster(files, options);
  const auto doubts = notes_on_misplaced_pods(files, cluster.store());
  const auto refusals = refusals_of_written_pods(files, cluster);
  if (question.after_scheduling) cluster.react();
  Ptr<Pod> pod;
  try {
    pod = await_pod(cluster, question.name, question.ns);
  } catch (Error& error) {
    std::vector<std::string> causes = refusals_in(cluster);
    append(causes, notes_on_missing_pods(cluster));
    if (!causes.empty()) error.problems.front().mend = join(causes, "\n  ");
    throw;
  }
  const Assessment assessment = cluster.assess(*pod);
  const auto fixes = smallest_fixes(*pod, assessment, cluster);
  Answer answer = explain(*pod, assessment, fixes, cluster, question.accepted);
  if (const auto refusal = refusals.find(*pod); refusal != refusals.end()) {
    turn_down(answer, say_refused_pod(*pod, refusal->second), tr("If it were created:"));
  } else if (const auto rejection = say_why_its_kubelet_refuses(*pod, cluster)) {
    turn_down(answer, *rejection + ".", tr("If its kubelet took it:"));
  }
  answer.add_notes(notes_for(files, cluster, {&pod, 1}, doubts));
  return answer;
}

Answer explain_pending(const Loaded& files, const ClusterOptions& options,
                       const std::vector<Gap::Reason>& accepted, const Scope& scope) {
  Placing placing = place_pods_of(files, options, accepted, scope, {});
  std::vector<Ptr<Pod>> pending;
  for (const auto& [pod, decision] : placing.attempts) {
    if (decision.node.empty()) pending.push_back(placing.cluster.world().find<Pod>(*pod));
  }
  Answer answer = pending_answer(placing.status(), pending, placing.cluster);
  if (const auto placed = placing.attempts.size() - pending.size(); placed > 0)
    answer.add_notes(
        {tr("{} that had no node would get one.", count_of(static_cast<std::int64_t>(placed), "pod"))});
  placing.finish(answer, files);
  return answer;
}

Answer explain_pending(Cluster& cluster, const std::vector<Gap::Reason>& accepted, const Scope& scope) {
  auto pending = pending_pods(cluster.objects());
  std::erase_if(pending,
                [&](const Ptr<Pod>& pod) { return !scope.selects_with_related(*pod, cluster.objects()); });
  gaps::Finder finder = finder_for(cluster, accepted);
  std::vector<std::string> stuck;
  for (const auto& pod : pending) {
    finder.touch(gaps::Touch::TurnedDown, *pod, cluster.store());
    stuck.push_back(gaps::subject_of(*pod, cluster.objects()));
  }
  Answer answer = pending_answer(placement_status(finder, stuck), pending, cluster);
  answer.name_version(cluster.features());
  answer.add_gaps(tr("Berth cannot tell whether every pod gets a node."), finder.counted(),
                  finder.uncounted());
  return answer;
}

Answer schedule(const Loaded& files, const ClusterOptions& options, const std::vector<Gap::Reason>& accepted,
                const Scope& scope, const std::function<double()>& seconds) {
  Placing placing = place_pods_of(files, options, accepted, scope, seconds);
  const std::vector<Attempt>& attempts = placing.attempts;
  const std::int64_t placed = std::ssize(attempts) - std::ssize(placing.stuck);
  const auto decisions =
      map_to(attempts, [](const Attempt& each) { return decision_json(*each.pod, each.decision); });
  Answer answer{placing.status(),
                say_placed(attempts, placed),
                {decisions_section(attempts, placing.cluster)},
                {{"decisions", Value::array(decisions)},
                 {"placed", placed},
                 {"pending", placing.stuck.size()},
                 {"schedulingSeconds", seconds ? Value(placing.seconds_taken) : Value()}}};
  placing.finish(answer, files);
  return answer;
}

}  // namespace berth
