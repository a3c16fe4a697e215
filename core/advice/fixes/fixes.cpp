#include "advice/fixes/fixes.hpp"

#include <fmt/core.h>

#include <deque>
#include <set>

#include "advice/fixes/commands.hpp"
#include "advice/stories.hpp"
#include "api/devices/resource_claim.hpp"
#include "api/intake/admission.hpp"
#include "base/command_text.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/machines/twin.hpp"

namespace berth {
namespace {

constexpr std::size_t most_fixes = 4;
constexpr std::size_t most_targets = 20;
constexpr int most_trials = 500;
/// A node that fails in more ways than this has no small fix.
constexpr std::size_t most_failures = 30;

/// What it takes for the scheduler to look at the pod at all.
Edits edits_to_queue(const Pod& pod, const Decision& decision) {
  Edits edits;
  if (decision.outcome == Decision::Outcome::Foreign)
    edits.push_back({tr("use the default scheduler"),
                     [](Value& spec) { spec.set("schedulerName", "default-scheduler"); }});
  if (!pod.spec->gates.empty())
    edits.push_back({tr("remove the scheduling gates"), [](Value& spec) { spec.erase("schedulingGates"); }});
  return edits;
}

bool changes_the_pod(const Edits& edits) {
  return ranges::any_of(edits, [](const Edit& edit) { return bool(edit.on_spec); });
}

SpecChange spec_change_of(const Edits& edits) {
  return [&](Value& spec) {
    for (const Edit& edit : edits) {
      if (edit.on_spec) edit.on_spec(spec);
    }
  };
}

SpecChange claim_change_of(const Edits& edits, const std::string& claim) {
  return [&](Value& spec) {
    for (const Edit& edit : edits) {
      if (edit.claim == claim) edit.on_claim(spec);
    }
  };
}

std::set<std::string> gist_of(const Edits& edits) {
  std::set<std::string> gist;
  for (const Edit& edit : edits) gist.insert(edit.gist.empty() ? edit.description : edit.gist);
  return gist;
}

/// Tries changes out on a private copy of the cluster.
class Search {
 public:
  Search(const Pod& pod, const Cluster& cluster)
      : pod_(pod),
        store_(cluster.store()),
        objects_(cluster.objects()),
        scheduler_(cluster.scheduler()),
        is_admissible_(admitted(made_anew(pod, [](Value&) {}))) {}

  /// Breadth first over all the nodes at once, so that it ends with the fewest changes on any of them.
  std::vector<Fix> fewest_changes(const std::vector<Ptr<Node>>& nodes, const Edits& first) {
    for (const auto& node : nodes) open_.push_back({node, first});
    std::vector<Fix> fixes;
    std::set<std::set<std::string>> gists;
    std::size_t fewest = SIZE_MAX;
    for (int trials = 0; trials < most_trials && !open_.empty() && fixes.size() < most_fixes; ++trials) {
      const Attempt attempt = std::move(open_.front());
      open_.pop_front();
      if (attempt.edits.size() > fewest) break;
      const std::string node = run(attempt);
      if (node.empty()) continue;
      fewest = attempt.edits.size();
      if (gists.insert(gist_of(attempt.edits)).second) fixes.push_back(fix_from(attempt, node));
    }
    return fixes;
  }

  /// The new node gets the same devices and DaemonSet pods as its model.
  std::optional<Fix> another_node(const Node& model) {
    std::string name = "new-node";
    for (int number = 2; objects_.find<Node>("", name); ++number) name = fmt::format("new-node-{}", number);
    std::vector<ObjectPtr> added{make_object(Kind::Node, twin_of(model, name))};
    for (Value& slice : slices_like(model, *as<Node>(added.front()), objects_))
      added.push_back(make_object(Kind::ResourceSlice, std::move(slice)));
    for (const auto& neighbour : store_.pods_on(model.name)) {
      if (!neighbour->owner || neighbour->owner->kind != Kind::DaemonSet) continue;
      Value json = neighbour->json;
      json.edit("metadata").set("name", neighbour->name + "-" + name);
      json.edit("spec").set("nodeName", name);
      added.push_back(make_object(Kind::Pod, std::move(json)));
    }
    for (const ObjectPtr& object : added) replace(nullptr, object);
    const std::string node = scheduler_.decide(objects_, pod_).node;
    for (auto each = added.rbegin(); each != added.rend(); ++each) replace(*each, nullptr);
    if (node.empty()) return std::nullopt;
    return Fix{tr("add a node like {}", model.name),
               command_text({"node", "add", name, "--like", model.name}),
               node,
               {},
               objects_.find<Node>("", model.name)};
  }

  /// A daemon has only its own node to go to, so the others there have to make room.
  std::optional<Fix> higher_priority() {
    const auto raise = [](Value& spec) {
      spec.erase("priority");
      spec.erase("preemptionPolicy");
      spec.set("priorityClassName", "system-node-critical");
    };
    const Edits edits{{tr("give it the priority class system-node-critical, so that it preempts"), raise}};
    const auto pod = edited_pod(edits);
    const auto preemption = pod ? scheduler_.decide(objects_, *pod).preemption : std::nullopt;
    if (!preemption) return std::nullopt;
    return fix_from({nullptr, edits}, preemption->node);
  }

 private:
  struct Attempt {
    Ptr<Node> node;
    Edits edits;
  };

  void replace(const ObjectPtr& before, const ObjectPtr& after) {
    if (after) {
      objects_.put(after);
    } else {
      objects_.erase(before->kind, before->ns, before->name);
    }
    scheduler_.observe(objects_, before, after);
  }

  /// Null if the API server would refuse it.
  Ptr<Pod> admitted(Value json) const {
    try {
      return std::make_shared<Pod>(admit_create(Kind::Pod, std::move(json), objects_));
    } catch (const Error&) {
      return nullptr;
    }
  }

  Ptr<Pod> edited_pod(const Edits& edits) const {
    if (!changes_the_pod(edits)) return std::make_shared<Pod>(pod_);
    Value json = made_anew(pod_, spec_change_of(edits));
    return is_admissible_ ? admitted(std::move(json)) : std::make_shared<Pod>(std::move(json));
  }

  /// Each claim that the edits change: as it is, and as they leave it.
  std::vector<std::pair<ObjectPtr, ObjectPtr>> edited_claims(const Edits& edits) const {
    std::vector<std::pair<ObjectPtr, ObjectPtr>> claims;
    for (const auto& claim : resource_claims_of(pod_, store_.objects())) {
      Value json = claim->json;
      claim_change_of(edits, claim->name)(json.edit("spec"));
      if (json != claim->json) claims.emplace_back(claim, make_object(Kind::ResourceClaim, std::move(json)));
    }
    return claims;
  }

  /// Returns the pod's node. If it gets none, the edits that might help next are queued.
  std::string run(const Attempt& attempt) {
    const auto pod = edited_pod(attempt.edits);
    if (!pod) return "";
    Value json = attempt.node->json;
    for (const Edit& edit : attempt.edits) {
      if (edit.on_node) edit.on_node(json);
    }
    const auto node = std::make_shared<const Node>(std::move(json));
    if (strands_a_neighbour(*attempt.node, *node)) return "";
    const auto claims = edited_claims(attempt.edits);
    for (const auto& [before, after] : claims) replace(before, after);
    replace(attempt.node, node);
    const auto failures = scheduler_.failures_on(objects_, *pod, node->name);
    const ProposeEdits propose = failures.empty() ? nullptr : failures.front().propose_edits;
    if (propose && failures.size() <= most_failures)
      queue_next(attempt, propose({*pod, *node, free_on(*node), objects_}));
    std::string chosen = failures.empty() ? scheduler_.decide(objects_, *pod).node : "";
    replace(node, attempt.node);
    for (const auto& [before, after] : claims) replace(after, before);
    return chosen;
  }

  /// Whether a change of labels would keep a pod that runs on the node from coming back to it.
  bool strands_a_neighbour(const Node& before, const Node& after) const {
    return before.labels != after.labels &&
           ranges::any_of(store_.pods_on(before.name), [&](const Ptr<Pod>& neighbour) {
             return neighbour->spec->selects(before.name, before.labels) &&
                    !neighbour->spec->selects(after.name, after.labels);
           });
  }

  void queue_next(const Attempt& attempt, Edits candidates) {
    auto tried = map_to(attempt.edits, &Edit::description);
    for (Edit& edit : candidates) {
      if (contains(tried, edit.description)) continue;
      tried.push_back(edit.description);
      open_.emplace_back(attempt).edits.push_back(std::move(edit));
    }
  }

  ResourceList free_on(const Node& node) const {
    ResourceList free = node.allocatable;
    for (const auto& neighbour : store_.pods_on(node.name)) {
      if (neighbour->finished()) continue;
      for (const auto& [name, amount] : neighbour->spec->requests) free.set(name, free[name] - amount);
    }
    return free;
  }

  Fix fix_from(const Attempt& attempt, const std::string& node) const {
    const Edits& edits = attempt.edits;
    std::vector<std::string> lines = map_to(edits, &Edit::command);
    std::erase(lines, "");
    for (const auto& [claim, edited] : edited_claims(edits))
      lines.push_back(command_to_change_claim(pod_, *claim, claim_change_of(edits, claim->name), objects_));
    if (changes_the_pod(edits)) lines.push_back(command_to_change(pod_, spec_change_of(edits), objects_));
    return {join(map_to(edits, &Edit::description), tr(", and ")), join(lines, "\n"), node, edits,
            attempt.node};
  }

  const Pod& pod_;
  const Store& store_;
  /// An attempt changes these two through `replace`, and takes that back before it returns.
  ObjectSet objects_;
  Scheduler scheduler_;
  /// It is not if the dump leaves out a class that it names. Admission then says nothing about an edit.
  bool is_admissible_;
  /// What has yet to be tried, the fewest edits first.
  std::deque<Attempt> open_;
};

std::string say_how_many_place_it(std::size_t fixes) {
  if (fixes == 1) return tr("This places it (it was tried):");
  if (fixes == 2) return tr("Either of these places it (both were tried):");
  return tr("Any of these places it (each was tried):");
}

/// A few nodes of each story, and the nearest miss first.
std::vector<Ptr<Node>> targets_in(const Assessment& assessment) {
  const auto stories = stories_of(assessment);
  std::vector<Ptr<Node>> nodes;
  for (const NodeVerdict* verdict : in_reading_order(assessment)) {
    if (verdict->feasible && nodes.empty()) nodes.push_back(verdict->node);
  }
  for (const Story& story : stories) nodes.push_back(story.groups.front().front()->node);
  for (const Story& story : stories) {
    for (const Story::SameEvidence& group : std::span(story.groups).subspan(1))
      nodes.push_back(group.front()->node);
  }
  nodes.resize(std::min(nodes.size(), most_targets));
  return nodes;
}

}  // namespace

std::vector<Fix> smallest_fixes(const Pod& pod, const Assessment& assessment, const Cluster& cluster) {
  const Decision& decision = assessment.decision;
  if (!pod.awaits_node() || !decision.node.empty() || decision.preemption || decision.awaits_victims)
    return {};
  const auto targets = targets_in(assessment);
  Search search(pod, cluster);
  // No change is smaller than an uncordon.
  auto cordoned_first = targets;
  sort_by(cordoned_first, [](const Ptr<Node>& node) { return !node->unschedulable; });
  std::vector<Fix> fixes = search.fewest_changes(cordoned_first, edits_to_queue(pod, decision));
  if (pod.owner && pod.owner->kind == Kind::DaemonSet) {
    if (auto fix = search.higher_priority()) fixes.push_back(std::move(*fix));
  }
  for (const auto& model : targets) {
    // Where a machine has died, another may not start.
    if (model->condition("Ready").status() == "Unknown") continue;
    if (auto fix = search.another_node(*model)) {
      fixes.push_back(std::move(*fix));
      break;
    }
  }
  return fixes;
}

std::string fix_entry(const Fix& fix) {
  return one_line(fix.description + " -> " + fix.node) + "\n" + indented(fix.command, "    ");
}

Section fixes_section(const std::vector<Fix>& fixes) {
  constexpr std::size_t most_lines = 16;
  const std::string heading = say_how_many_place_it(fixes.size());
  return {Section::Place::WayOut, heading, map_to(fixes, fix_entry), most_lines};
}

Value fixes_json(const std::vector<Fix>& fixes) {
  return Value::array(map_to(fixes, [](const Fix& fix) {
    return Value{{"description", fix.description}, {"command", fix.command}, {"node", fix.node}};
  }));
}

}  // namespace berth
