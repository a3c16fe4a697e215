#include "advice/node_groups/autoscale.hpp"

#include <fmt/core.h>

#include "advice/gaps/finder.hpp"
#include "advice/node_groups/node_review.hpp"
#include "advice/pending.hpp"
#include "advice/placement_gaps.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/node_groups/node_autoscaler.hpp"
#include "cluster/node_groups/scale_up.hpp"

namespace berth {
namespace {

/// What is said of the first of several things, by what they have in common.
class Tally {
 public:
  void add(const std::string& likeness, std::int64_t count, const std::string& example) {
    const auto known = ranges::find_if(groups_, [&](const Group& each) { return each.likeness == likeness; });
    if (known == groups_.end()) {
      groups_.push_back({likeness, example, count});
    } else {
      known->count += count;
    }
  }

  /// The largest first.
  Lines entries(std::string (*say_count)(std::int64_t)) const {
    std::vector<Group> groups = groups_;
    sort_by(groups, [](const Group& each) { return -each.count; });
    return map_to(groups, [&](const Group& each) {
      return one_line(say_count(each.count) + tr(": ") + each.likeness) + "\n  " + one_line(each.example);
    });
  }

 private:
  struct Group {
    std::string likeness;
    std::string example;
    std::int64_t count = 0;
  };

  std::vector<Group> groups_;
};

/// Entries that have a blank line between them.
Lines spaced(Lines entries) {
  for (std::size_t at = 1; at < entries.size(); ++at) entries[at].insert(0, "\n");
  return entries;
}

/// One answer, built part by part.
class AutoscaleReport {
 public:
  AutoscaleReport(const Cluster& cluster, NodeGroups groups, const std::vector<Gap::Reason>& accepted)
      : cluster_(cluster),
        groups_(std::move(groups)),
        sketch_(cluster.world().api, cluster.options().scheduler, groups_, cluster.node_autoscaler().cloud),
        finder_(std::make_shared<gaps::Background>(cluster), accepted) {}

  Answer write() && {
    std::vector<NodeReview> reviews;
    for (const auto& node : cluster_.objects().list<Node>())
      reviews.push_back(review_node(sketch_, groups_, node));
    json_.set("groups", Value::array(map_to(groups_.all, group_json)));
    finder_.cover_all_workloads();
    grow();
    say_removals(reviews);

    const auto removable = ranges::count_if(reviews, &NodeReview::is_removable);
    std::string summary = tr("The autoscaler adds {}. {} of {} could go.",
                             added_ == 0 ? tr("no node") : count_of(added_, "node"), removable,
                             count_of(std::ssize(reviews), "node"));
    if (const auto left = std::ssize(json_["pending"].items()); left > 0)
      summary =
          tr_plural(left, "{} stays Pending. {}", "{} stay Pending. {}", count_of(left, "pod"), summary);
    json_.set("summary", summary);
    Answer answer{placement_status(finder_, stuck_), summary, std::move(sections_), std::move(json_)};
    answer.add_gaps(tr("Berth cannot tell what the autoscaler does."), finder_.counted(),
                    finder_.uncounted());
    return answer;
  }

 private:
  static Value group_json(const NodeGroup& group) {
    const bool has_bounds = group.scaler == NodeGroup::Scaler::ClusterAutoscaler && group.has_known_bounds;
    return {{"name", group.name},
            {"nodes", group.size()},
            {"autoscaled", group.scaler != NodeGroup::Scaler::None},
            {"minSize", has_bounds ? Value(group.min_size) : Value()},
            {"maxSize", has_bounds ? Value(group.max_size) : Value()}};
  }

  void touch(gaps::Touch what, const Pod& pod) { finder_.touch(what, pod, cluster_.store()); }

  /// Scan after scan, until no group can help.
  void grow() {
    auto pods = cluster_.objects().list<Pod>();
    std::erase_if(pods, [&](const Ptr<Pod>& pod) { return !is_worth_a_node(*pod, groups_.settings); });
    pods = still_unschedulable(sketch_, std::move(pods));
    Lines growth;
    while (!pods.empty()) {
      const ScaleUp scale_up = choose_scale_up(sketch_, groups_, pods);
      if (!scale_up.chosen) break;
      growth.push_back(say_scale_up(scale_up));
      carry_out(sketch_, *scale_up.chosen);
      NodeGroup& grown = groups_.all[scale_up.chosen->group - groups_.all.data()];
      for (const Blueprint* machine : scale_up.chosen->machines) grown.count_upcoming(*machine);
      const std::set helped(scale_up.chosen->pods.begin(), scale_up.chosen->pods.end());
      std::erase_if(pods, [&](const Ptr<Pod>& pod) { return helped.contains(pod); });
    }
    sections_.push_back({Section::Place::Cause, "", spaced(growth)});
    say_stuck(pods);
  }

  std::string say_scale_up(const ScaleUp& scale_up) {
    const Expansion& chosen = *scale_up.chosen;
    const NodeGroup& group = *chosen.group;
    const std::int64_t more = std::ssize(chosen.machines);
    const auto pods = map_to(chosen.pods, &Pod::id);
    added_ += more;
    if (!group.has_known_bounds) finder_.count(gaps::unknown_maximum_of(group.name));
    std::string text = one_line(
        tr("{} grows from {} to {}{}, for {}.", group.name, group.size(), group.size() + more,
           chosen.machine_type.empty() ? "" : tr(" with {}", chosen.machine_type), join_some(pods, 2)));
    Value others = Value::array();
    for (const Expansion& other : scale_up.passed_over) {
      if (!other.machines.empty()) doubt_the_expander();
      text += "\n  " + one_line(tr("Not {}: {}", other.group->name, other.objection));
      others.push({{"group", other.group->name}, {"why", other.objection}});
    }
    json_.edit("scaleUp").push({{"group", group.name},
                                {"add", more},
                                {"machineType", machine_type_of(*chosen.machines.front()->node)},
                                {"pods", Value::array_of(pods)},
                                {"passedOver", others}});
    return text;
  }

  void doubt_the_expander() {
    const std::string& expander = groups_.settings.expander;
    if (contains(std::array{"least-waste", "least-nodes", "most-pods"}, expander)) return;
    finder_.count({Gap::Reason::NodeAutoscaler, Gap::Could::Harm,
                   tr("Several groups could grow, and Berth has no expander {}.", expander),
                   tr("Berth takes the group with the least waste, and lists the others.")});
  }

  void say_stuck(const std::vector<Ptr<Pod>>& pods) {
    std::map<std::string, std::vector<Ptr<Pod>>> by_subject;
    for (const auto& pod : pods) by_subject[gaps::subject_of(*pod, cluster_.objects())].push_back(pod);
    if (pods.empty()) return;
    const auto samples = map_to(by_subject, [](const auto& entry) { return entry.second.front(); });
    const auto by_group = map_to(groups_.all, [&](const NodeGroup& group) {
      const bool has_scaler = group.scaler != NodeGroup::Scaler::None;
      return has_scaler ? objections_of(sketch_, groups_, group, samples)
                        : std::vector<std::string>(samples.size(), tr("it has no autoscaler"));
    });
    Lines entries;
    for (const auto& [subject, own] : by_subject) {
      const std::size_t sample = stuck_.size();
      stuck_.push_back(subject);
      touch(gaps::Touch::TurnedDown, *own.front());
      touch(gaps::Touch::LeftPending, *own.front());
      std::string part = one_line(tr("No group helps {}.", join_some(map_to(own, &Pod::id), 2)));
      Value objections = Value::array();
      for (const NodeGroup& group : groups_.all) {
        const std::string& why = by_group[&group - groups_.all.data()][sample];
        part += "\n  " + one_line(tr("Not {}: {}", group.name, why));
        objections.push({{"group", group.name}, {"why", why}});
      }
      entries.push_back(std::move(part));
      for (const auto& pod : own)
        json_.edit("pending").push({{"pod", pod->id()}, {"passedOver", objections}});
    }
    sections_.push_back({Section::Place::Cause, "", spaced(entries), 14, count_stuck(pods)});
  }

  Lines count_stuck(const std::vector<Ptr<Pod>>& pods) const {
    Cluster cluster = cluster_;
    Tally tally;
    for (const PendingCause& each : pending_causes(pods, cluster))
      tally.add(each.cause(), std::ssize(each.pods()), each.workloads.front().example());
    return tally.entries([](std::int64_t count) { return tr("No group helps {}", count_of(count, "pod")); });
  }

  void say_removals(std::vector<NodeReview>& reviews) {
    for (const NodeReview& review : reviews) json_.edit("nodes").push(review_json(review));
    sort_by(reviews,
            [](const NodeReview& review) { return std::pair(review.obstacles.size(), review.utilization); });
    std::vector<std::string> removable;
    Lines staying;
    Tally tally;
    for (const NodeReview& review : reviews) {
      if (review.is_removable()) {
        removable.push_back(review.node->name);
        touch_pods_on(*review.node);
        continue;
      }
      staying.push_back(say_review(review));
      const Blocker& first = review.obstacles.front().blocker;
      tally.add(std::string(name_of(first.reason)), 1, review.node->name + tr(": ") + first.text);
    }
    if (!removable.empty()) {
      const std::string line = tr("Could go, each if the others stay: {}.", join_some(removable, 8));
      sections_.push_back({Section::Place::Cause, "", {one_line(line)}});
    }
    const auto say_count = [](std::int64_t count) {
      return tr_plural(count, "{} stays", "{} stay", count_of(count, "node"));
    };
    sections_.push_back({Section::Place::Cause, "", spaced(staying), 24, tally.entries(say_count)});
  }

  void touch_pods_on(const Node& node) {
    for (const auto& pod : cluster_.store().pods_on(node.name)) {
      if (pod->active() && !belongs_to_its_node(*pod)) touch(gaps::Touch::Removed, *pod);
    }
  }

  static std::string say_review(const NodeReview& review) {
    std::string text = one_line(tr("{} stays:", review.node->name));
    for (const auto& [blocker, mend] : review.obstacles) {
      text += "\n  " + one_line(fmt::format("{}: {}", name_of(blocker.reason), blocker.text));
      if (!mend.empty()) text += "\n    " + one_line(tr("Mend: {}", mend));
    }
    return text;
  }

  static Value review_json(const NodeReview& review) {
    std::vector<std::string> reasons;
    Value blockers = Value::array();
    for (const auto& [blocker, mend] : review.obstacles) {
      if (!contains(reasons, name_of(blocker.reason))) reasons.emplace_back(name_of(blocker.reason));
      blockers.push({{"reason", name_of(blocker.reason)},
                     {"culprit", blocker.culprit ? Value(blocker.culprit->title()) : Value()},
                     {"why", blocker.text},
                     {"mend", unless_empty(mend)}});
    }
    return {
        {"name", review.node->name},           {"group", review.group ? Value(review.group->name) : Value()},
        {"utilization", review.utilization},   {"removable", review.is_removable()},
        {"reasons", Value::array_of(reasons)}, {"blockers", blockers}};
  }

  const Cluster& cluster_;
  NodeGroups groups_;
  Sketch sketch_;
  gaps::Finder finder_;
  Value json_{{"scaleUp", Value::array()}, {"pending", Value::array()}, {"nodes", Value::array()}};
  std::vector<Section> sections_;
  std::int64_t added_ = 0;
  /// The subjects of the pods that no group helps.
  std::vector<std::string> stuck_;
};

}  // namespace

Answer autoscale(const Cluster& cluster, const std::vector<Gap::Reason>& accepted) {
  require_distinct_groups(cluster.objects());
  NodeGroups groups = cluster.node_groups();
  if (groups.all.empty()) throw Error("the input has no nodes and no NodeGroup");
  std::vector<std::string> notes;
  if (!groups.has_scaler()) {
    notes.emplace_back(tr(
        "The input shows no autoscaled group. This is what cluster-autoscaler would do with its defaults."));
    for (NodeGroup& group : groups.all) {
      group.scaler = NodeGroup::Scaler::ClusterAutoscaler;
      group.has_known_bounds = false;
    }
  }
  Answer answer = AutoscaleReport(cluster, std::move(groups), accepted).write();
  answer.name_version(cluster.features());
  answer.add_notes(notes);
  return answer;
}

}  // namespace berth
