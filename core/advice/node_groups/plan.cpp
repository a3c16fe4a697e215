#include "advice/node_groups/plan.hpp"

#include <fmt/core.h>

#include <numeric>

#include "advice/gaps/finder.hpp"
#include "advice/node_groups/plan_search.hpp"
#include "advice/pending.hpp"
#include "advice/placement_gaps.hpp"
#include "advice/stopped_cluster.hpp"
#include "advice/stories.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "controllers/plans/daemon_pods.hpp"

namespace berth {
namespace {

using namespace planning;

/// The nearest miss of a pod that fits nowhere, on a machine that is alive. Absent if it has none.
std::optional<Failure> nearest_failure(const Assessment& assessment) {
  const auto is_alive = [](const Node& node) { return !node.allocatable["pods"].is_zero(); };
  const std::optional<NodeFailure> miss = nearest_miss(assessment, is_alive);
  if (!miss) return std::nullopt;
  return miss->failure;
}

/// In the words of docs/node-groups.md.
std::string what_binds(const Failure& failure) {
  if (failure.evidence.resource == "pods") return tr("pod count");
  if (!failure.evidence.resource.empty()) return failure.evidence.resource;
  if (failure.plugin == "PodTopologySpread") return tr("spread");
  return failure.plugin == "InterPodAffinity" ? tr("anti-affinity") : std::string(failure.plugin);
}

std::string say_stranded(const Stranded& stranded, const std::optional<Failure>& failure) {
  return tr("{}{}: {}", stranded.loss.empty() ? "" : tr("without {}, ", stranded.loss), stranded.subject,
            failure ? say(failure->evidence) : tr("no node is left for it"));
}

std::int64_t nodes_in(const Sizes& sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), std::int64_t{0});
}

class PlanReport {
 public:
  explicit PlanReport(Trials& trials)
      : trials_(trials),
        search_(trials),
        finder_(std::make_shared<gaps::Background>(trials.start()), trials.question.accepted),
        all_(search_.sizes.size()) {
    std::iota(all_.begin(), all_.end(), 0);
  }

  /// `refusals` has a sentence for each pod that is refused whatever the plan.
  Answer write(const std::vector<std::string>& refusals) && {
    for (const std::string& refusal : refusals) add_refusal(refusal);
    prove_the_whole();
    judge_uncounted_pods();
    std::vector<std::vector<std::string>> rows{
        {tr("GROUP"), tr("NOW"), tr("PLAN"), tr("BINDS"), tr("WITH ONE FEWER")}};
    for (const std::size_t at : all_) {
      rows.push_back(describe_group(at));
      while (rows.back().back().empty()) rows.back().pop_back();
    }
    const std::string summary = summarize();
    json_.set("summary", summary);
    std::vector<Section> sections{
        {Section::Place::Cause, "", table_lines(rows), 16},
        {Section::Place::Cause, "", {say_bound()}},
        {Section::Place::Cause, tr("No number of nodes within the groups' bounds helps these:"),
         map_to(troubles_, one_line), 8}};
    const bool is_out_of_reach = is_refused_ || is_past_the_total();
    Answer answer{is_out_of_reach ? Answer::Status::No : placement_status(finder_, stuck_), summary,
                  std::move(sections), std::move(json_)};
    answer.add_gaps(tr("Berth cannot tell how many nodes are enough."), finder_.counted(),
                    finder_.uncounted());
    return answer;
  }

 private:
  /// Runs the plan once more, for its gaps and for what it leaves stranded.
  void prove_the_whole() {
    Cluster cluster = trials_.resized(search_.sizes);
    finder_.cover_all_workloads();
    cluster.watch_decisions([&](const Ptr<Pod>& pod, const Decision& decision) {
      const auto given = cluster.input().find<Pod>(pod->ns, pod->name);
      if (trials_.counts(*pod))
        touch_decision(finder_, *pod, !given || given->uid != pod->uid, decision, cluster.store());
    });
    trials_.prove(cluster, all_, [&](const Stranded& stranded, Sketch& sketch) {
      if (contains(stuck_, stranded.subject)) return true;
      stuck_.push_back(stranded.subject);
      troubles_.push_back(say_stranded(stranded, nearest_failure(sketch.assess(*stranded.pod))));
      json_.edit("stranded")
          .push({{"workload", stranded.subject},
                 {"loss", unless_empty(stranded.loss)},
                 {"why", troubles_.back()}});
      return true;
    });
    for (const std::string& refusal : refusals_in(cluster)) add_refusal(refusal);
    for (const ObjectPtr& object : cluster.input().all()) {
      if (object->uid.empty() && !is_modelled(object->kind)) finder_.change(*object, cluster.store());
    }
  }

  /// No trial waits for a gated pod or a DaemonSet's.
  void judge_uncounted_pods() {
    const ObjectSet& objects = trials_.start().objects();
    for (const auto& pod : pending_pods(objects)) {
      const std::string subject = gaps::subject_of(*pod, objects);
      if (!pod->spec->gates.empty()) {
        finder_.count({Gap::Reason::Gate,
                       Gap::Could::Harm,
                       tr("The plan leaves no room for pods that a scheduling gate holds."),
                       tr("Ask again with the gate taken out of the template."),
                       {subject}});
      }
      const auto node = belongs_to_its_node(*pod) ? objects.find<Node>("", daemon_node_of(*pod)) : nullptr;
      const auto is_too_much = [&](const ResourceList::Entry& each) {
        return each.amount > node->allocatable[each.name];
      };
      if (node && is_usable(*node) && ranges::any_of(pod->spec->requests, is_too_much))
        add_refusal(tr("{}: its pod asks for more than a node that it is to run on has", subject));
    }
  }

  void add_refusal(const std::string& sentence) {
    is_refused_ = true;
    if (contains(troubles_, sentence)) return;
    troubles_.push_back(sentence);
    json_.edit("stranded").push({{"why", sentence}});
  }

  std::vector<std::string> describe_group(std::size_t at) {
    const NodeGroup& group = trials_.groups.all[at];
    const std::int64_t size = search_.sizes[at];
    std::string binds = size > 0 ? "minSize" : "";
    std::string why;
    if (size > group.min_size) {
      Sizes fewer = search_.sizes;
      --fewer[at];
      binds.clear();
      const auto holds_it = [&](const Family& family) { return contains(family, at); };
      search_.holds(fewer, *ranges::find_if(trials_.families, holds_it),
                    [&](const Stranded& stranded, Sketch& sketch) {
                      const auto failure = nearest_failure(sketch.assess(*stranded.pod));
                      const bool is_last = !failure || !admits_by_labels(*failure);
                      binds = is_last ? tr("last node") : what_binds(*failure);
                      why = say_stranded(stranded, is_last ? std::nullopt : failure);
                      return false;
                    });
    }
    Value zones = Value::map();
    for (const auto& [name, blueprint] : trials_.lineup(at, size)) {
      const std::string& zone =
          zone_of(blueprint ? *blueprint->node : *trials_.start().objects().find<Node>("", name));
      if (!zone.empty()) zones.set(zone, zones[zone].integer() + 1);
    }
    json_.edit("groups").push({{"name", group.name},
                               {"nodes", size},
                               {"now", group.nodes.size()},
                               {"zones", zones},
                               {"binds", unless_empty(binds)},
                               {"withOneFewer", unless_empty(why)}});
    return {group.name, std::to_string(group.nodes.size()), std::to_string(size), binds, why};
  }

  /// Whether the node is one that the pod could use at all.
  static bool admits_by_labels(const Failure& failure) {
    return failure.plugin != "NodeAffinity" && failure.plugin != "TaintToleration";
  }

  bool is_past_the_total() const {
    const std::int64_t most = trials_.groups.settings.max_nodes_total;
    return most > 0 && nodes_in(search_.sizes) > most;
  }

  std::string summarize() {
    const Sizes present = trials_.present_sizes();
    constexpr std::array<std::string_view, 3> demands{"", marked(" to survive the loss of any node"),
                                                      marked(" to survive the loss of any zone")};
    const std::string opening = troubles_.empty() ? tr("It")
                                                  : tr("No size helps {}. Otherwise, it",
                                                       count_of(std::ssize(troubles_), "workload"));
    std::string summary =
        tr("{} takes {}{}, and the cluster has {}{}.", opening, count_of(nodes_in(search_.sizes), "node"),
           translated(demands[static_cast<std::size_t>(trials_.question.survive)]), nodes_in(present),
           say_unusable());
    if (is_past_the_total())
      summary +=
          tr(" That is past the autoscaler's --max-nodes-total={}.", trials_.groups.settings.max_nodes_total);
    json_.set("nodes", nodes_in(search_.sizes));
    if (!search_.has_prices) return summary;
    json_.set("hourlyPrice", search_.cost_of(search_.sizes, all_));
    return summary + tr(" The plan costs {:.2f} an hour, against {:.2f}.",
                        search_.cost_of(search_.sizes, all_), search_.cost_of(present, all_));
  }

  std::string say_unusable() const {
    std::int64_t unusable = 0;
    for (const NodeGroup& group : trials_.groups.all)
      unusable += ranges::count_if(group.nodes, [](const Ptr<Node>& node) { return !is_usable(*node); });
    return unusable == 0 ? "" : tr(", with {} cordoned or not ready", unusable);
  }

  std::string say_bound() {
    json_.set("lowerBound", search_.fewest_nodes);
    json_.set("complete", search_.is_complete);
    json_.set("tried", trials_.tried);
    return tr("By arithmetic, no plan has fewer than {}. The scheduler ran {}{}.",
              count_of(search_.fewest_nodes, "node"), count_of(trials_.tried, "plan"),
              search_.is_complete ? tr(", and none that is smaller or cheaper holds")
                                  : tr(", and there may be a better one"));
  }

  Trials& trials_;
  Search search_;
  gaps::Finder finder_;
  Family all_;
  Value json_{{"groups", Value::array()}, {"stranded", Value::array()}};
  /// The subjects that are stranded, and a sentence for each and for each refusal.
  std::vector<std::string> stuck_;
  std::vector<std::string> troubles_;
  bool is_refused_ = false;
};

}  // namespace

PlanQuestion::Survive survival_named(std::string_view word) {
  constexpr std::array<std::string_view, 3> names{"", "node", "zone"};
  if (!contains(names, word)) throw Error("--survive takes node or zone");
  return named(names, word, PlanQuestion::Survive::Nothing);
}

Answer plan(const Loaded& files, const ClusterOptions& options, const PlanQuestion& question) {
  require_distinct_groups(files.objects);
  Cluster start = stopped_cluster(files, options);
  std::vector<std::string> refusals;
  for (const auto& [pod, cause] : refusals_of_written_pods(files, start)) {
    refusals.push_back(say_refused_pod(pod, cause));
    start.api().store.erase(*start.world().find(pod));
  }
  start.react_up_to(Duty::Pods);
  Trials trials(std::move(start), question);
  if (trials.groups.all.empty()) throw Error("the input has no nodes and no NodeGroup");
  for (const NodeGroup& group : trials.groups.all) {
    if (group.blueprints.empty() && group.is_stated())
      throw Error(fmt::format("the NodeGroup {} selects no node, and has no template", group.name));
    const auto has_no_zone = [](const Blueprint& blueprint) { return blueprint.zone().empty(); };
    if (question.survive == PlanQuestion::Survive::Zone && ranges::any_of(group.blueprints, has_no_zone))
      throw Error(fmt::format("the group {} has a node without the label {}", group.name, zone_label));
  }
  Answer answer = PlanReport(trials).write(refusals);
  answer.name_version(files.features);
  return answer;
}

}  // namespace berth
