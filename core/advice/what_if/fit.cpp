#include <fmt/core.h>

#include "advice/placement_gaps.hpp"
#include "advice/stories.hpp"
#include "advice/what_if/actions.hpp"
#include "api/intake/decode.hpp"
#include "base/limits.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/dumps/intake.hpp"
#include "controllers/binding.hpp"
#include "controllers/claims/claim_binding.hpp"
#include "controllers/claims/resource_claims.hpp"
#include "controllers/plans/pod_template.hpp"
#include "controllers/plans/stateful_pods.hpp"

namespace berth::forecast {
namespace {

/// A demand of the pod, and the nodes on which it is the nearest thing in the way.
struct Obstacle {
  Failure failure;
  std::vector<std::string> nodes;
};

/// Creates those of `claims` that do not exist, and binds or provisions them if they do not wait for a pod.
void make_claims(Registry& api, const std::vector<Value>& claims) {
  for (const Value& json : claims) {
    if (api.objects().find<Claim>(json["metadata"]["namespace"].text(), json["metadata"]["name"].text()))
      continue;
    const auto claim = as<Claim>(api.create(Kind::PersistentVolumeClaim, json));
    if (!bind_claim(api, *claim, api.objects().list<Volume>())) provision(api, *claim);
  }
}

/// Adds replicas to a private copy of the cluster, one by one and with no preemption, until one does not fit.
class Filling {
 public:
  Filling(const Baseline& baseline, const Manifests& manifests, const Document& model)
      : finder(baseline.new_finder()),
        api_(baseline.start.world().api),
        follow_precedent_(baseline.start.world().follow_precedent),
        scheduler_(api_.objects(), baseline.start.options().scheduler, api_.features, api_.seed) {
    for (const Gap& gap : manifests.gaps) finder.count(gap);
    api_.store.forget(api_.store.log().size());
    for (const Document& manifest : manifests.documents) {
      if (manifest.kind != Kind::Pod && !is_workload(manifest.kind)) apply_manifest(api_, manifest);
    }
    Document renamed = model;
    if (model.kind == Kind::Pod) renamed.json.edit("metadata").erase("name");
    if (model.kind == Kind::Pod) renamed.json.edit("metadata").set("generateName", "replica-");
    model_ = model.kind == Kind::Pod ? make_object(Kind::Pod, renamed.json) : apply_manifest(api_, renamed);
    add_namespace(api_, model_->ns);
    pod_ = std::move(renamed.json);
  }

  /// Returns the pod that did not fit, or null where admission or Berth's own limit ends it.
  Ptr<Pod> fill() {
    for (Ptr<Pod> pod; api_.objects().count(Kind::Pod) < limits::pods; ++placed) {
      const Ptr<Pod> previous = pod;
      pod = next_admitted(pod.get());
      if (!pod) return nullptr;
      if (!pod->node_name.empty())
        throw Error("the pod names its node, so the scheduler has no say in how many fit");
      make_claims(api_, missing_ephemeral_claims(*pod, api_.objects()));
      const std::string node = scheduler().decide(api_.objects(), *pod).node;
      if (node.empty()) {
        touch_last(previous.get(), *pod);
        return pod;
      }
      if (!by_node.contains(node)) finder.touch(gaps::Touch::Placed, *pod, api_.store, node);
      bind_pod(api_, scheduler_, *pod, node);
      ++by_node[node];
    }
    return nullptr;
  }

  /// The nodes that took replicas tell what ran out, so theirs come first.
  std::vector<Obstacle> obstacles_to(const Pod& pod) {
    const Assessment assessment = scheduler().assess(api_.objects(), pod);
    auto obstacles =
        map_to(assessment.refusals, [](const Failure& failure) { return Obstacle{failure, {}}; });
    if (!obstacles.empty()) return obstacles;
    auto verdicts = in_reading_order(assessment);
    sort_by(verdicts, [&](const NodeVerdict* verdict) { return !by_node.contains(verdict->node->name); });
    for (const NodeVerdict* verdict : verdicts) {
      if (verdict->failures.empty()) continue;
      const Failure& failure = verdict->failures.front();
      auto known = ranges::find_if(obstacles, [&](const Obstacle& each) {
        return each.failure.evidence.wanted == failure.evidence.wanted;
      });
      if (known == obstacles.end()) known = obstacles.insert(known, {failure, {}});
      known->nodes.push_back(verdict->node->name);
    }
    if (obstacles.empty()) throw Error(assessment.decision.message);
    sort_by(obstacles, [&](const Obstacle& each) {
      return -ranges::count_if(each.nodes, [&](const std::string& node) { return by_node.contains(node); });
    });
    return obstacles;
  }

  const ObjectSet& objects() const { return api_.objects(); }

  std::int64_t placed = 0;
  std::map<std::string, std::int64_t> by_node;
  gaps::Finder finder;
  /// Why the API server turned the next replica down, if it did.
  std::string refusal;

 private:
  /// If admission lets the last replica that fits through, it lets all through.
  void touch_last(const Pod* fitting, const Pod& refused) {
    api_.store.erase(refused);
    if (fitting) finder.touch(gaps::Touch::Made, *fitting, api_.store);
    finder.touch(gaps::Touch::TurnedDown, refused, api_.store);
  }

  Ptr<Pod> next_admitted(const Pod* like) {
    try {
      Value json = next_pod();
      if (follow_precedent_ && model_->kind != Kind::Pod) follow_precedent_(json, *model_);
      return with_claims(as<Pod>(api_.create(Kind::Pod, std::move(json), DryRun::No, like)));
    } catch (const Error& error) {
      if (error.reason != Error::Reason::Forbidden && error.reason != Error::Reason::InternalError) throw;
      refusal = error.problems.front().cause;
      return nullptr;
    }
  }

  Ptr<Pod> with_claims(const Ptr<Pod>& pod) {
    try {
      return make_resource_claims(api_, pod);
    } catch (const Error& error) {
      // The scheduler says that the template is missing.
      if (error.reason != Error::Reason::NotFound) throw;
      return api_.objects().find<Pod>(pod->ns, pod->name);
    }
  }

  Value next_pod() {
    if (model_->kind == Kind::Pod) return pod_;
    const Workload& workload = *as<Workload>(model_);
    if (workload.kind == Kind::Deployment)
      return pod_from_template(workload, replica_set_for(workload, 0)["spec"]["template"]);
    if (workload.kind != Kind::StatefulSet) return pod_from_template(workload);
    const auto& set = static_cast<const StatefulSet&>(workload);
    std::int64_t ordinal = set.first_ordinal + placed;
    while (api_.objects().find<Pod>(set.ns, fmt::format("{}-{}", set.name, ordinal))) ++ordinal;
    make_claims(api_, map_to(stateful_claims(set, ordinal),
                             [&](const Template& claim) { return stateful_claim(set, claim); }));
    return stateful_pod(set, set.pod_template(), set.name, ordinal);
  }

  Scheduler& scheduler() {
    for (const Change& change : api_.store.log())
      scheduler_.observe(api_.objects(), change.before, change.after);
    api_.store.forget(api_.store.log().size());
    return scheduler_;
  }

  Registry api_;
  std::function<void(Value&, const Object&)> follow_precedent_;
  Scheduler scheduler_;
  ObjectPtr model_;
  /// The manifest, where the model is a pod.
  Value pod_;
};

const Document& model_in(const Manifests& manifests, const WhatIf& question) {
  const auto has_replicas = [](const Document& each) {
    return each.kind == Kind::Pod || (is_workload(each.kind) && each.kind != Kind::DaemonSet);
  };
  if (const auto count = ranges::count_if(manifests.documents, has_replicas); count != 1)
    throw Error(fmt::format("{}: fit takes one pod or one workload that has replicas, and there are {}",
                            question.words[1], count));
  return *ranges::find_if(manifests.documents, has_replicas);
}

/// A resource, or else the plugin that stands in the way.
std::string what_runs_out(const Failure& failure) {
  return failure.evidence.resource.empty() ? std::string(failure.plugin) : failure.evidence.resource;
}

}  // namespace

Answer fit(const Baseline& baseline, const WhatIf& question) {
  const auto manifests = manifests_in(question, baseline.start);
  const Document& model = model_in(manifests, question);
  Filling filling(baseline, manifests, model);
  const Ptr<Pod> refused = filling.fill();
  const auto obstacles = refused ? filling.obstacles_to(*refused) : std::vector<Obstacle>();

  const bool is_refused = !filling.refusal.empty();
  std::string summary = tr_plural(filling.placed, "{}{} of {} fits", "{}{} of {} fit",
                                  refused || is_refused ? "" : tr("At least "),
                                  count_of(filling.placed, "more replica"), subject_of(model.json));
  if (filling.placed > 0) summary += tr(", on {}", count_of(std::ssize(filling.by_node), "node"));
  if (is_refused) {
    summary += tr(". The next is refused: {}", filling.refusal);
  } else if (!refused) {
    summary += tr(". Berth stops at {} pods.", limits::pods);
  } else if (const Failure& first = obstacles.front().failure; !first.evidence.resource.empty()) {
    summary += tr(". What runs out first is {}.", what_runs_out(first));
  } else {
    summary += tr(". What stops them is {}.", first.plugin);
  }
  std::vector<std::vector<std::string>> rows{{tr("NODE"), tr("RULE"), tr("WHAT STOPS THE NEXT ONE")}};
  Value obstacles_json = Value::array();
  for (const auto& [failure, nodes] : obstacles) {
    const std::string why = nodes.size() > 1 ? failure.evidence.wanted : say(failure.evidence);
    rows.push_back({nodes.empty() ? tr("(any)") : join_some(nodes, 3), std::string(failure.plugin), why});
    obstacles_json.push({{"rule", failure.plugin}, {"why", why}, {"nodes", Value::array_of(nodes)}});
  }
  Value by_node = Value::map();
  for (const auto& [node, count] : filling.by_node) by_node.set(node, count);
  std::vector<std::string> stuck;
  if (filling.placed == 0 && refused) stuck.push_back(gaps::subject_of(*refused, filling.objects()));
  if (filling.placed == 0 && is_refused) stuck.push_back(subject_of(model.json));
  Answer answer{placement_status(filling.finder, stuck),
                summary,
                {{Section::Place::Cause, "", refused ? table_lines(rows) : Lines()}},
                {{"summary", summary},
                 {"replicas", filling.placed},
                 {"byNode", by_node},
                 {"runsOut", refused ? Value(what_runs_out(obstacles.front().failure)) : Value()},
                 {"obstacles", obstacles_json}}};
  answer.add_gaps(tr("Berth cannot tell how many more replicas of {} fit.", subject_of(model.json)),
                  filling.finder.counted(), filling.finder.uncounted());
  answer.add_notes(manifests.notes);
  return answer;
}

}  // namespace berth::forecast
