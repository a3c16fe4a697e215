#include <fmt/core.h>

#include "advice/find_pod.hpp"
#include "advice/fixes/commands.hpp"
#include "advice/fixes/fixes.hpp"
#include "advice/what_if/ways_out/mend.hpp"
#include "base/command_text.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/machines/twin.hpp"
#include "cluster/node_groups/blueprint.hpp"
#include "cluster/node_groups/node_autoscaler.hpp"
#include "scheduler/plugins/devices/claim_edits.hpp"

namespace berth::forecast {
namespace {

/// More nodes than these are no small change.
constexpr auto counts_of_new_nodes = std::to_array<std::int64_t>({1, 2, 3, 4, 6, 8, 12, 16});

Mend adding_nodes(const Node& model, std::int64_t count, const ObjectSet& objects) {
  std::vector<std::string> names;
  for (int number = 1; std::ssize(names) < count; ++number) {
    const std::string name = fmt::format("new-node-{}", number);
    if (!objects.find<Node>("", name)) names.push_back(name);
  }
  std::vector<std::string> words{"node", "add"};
  append(words, names);
  append(words, std::array<std::string, 2>{"--like", model.name});
  const auto take = [names, like = model.name](Cluster& cluster) {
    const auto original = as<Node>(cluster.api().get(Kind::Node, "", like));
    for (const std::string& name : names) add_twin(cluster.api(), *original, name);
  };
  return {tr("add {} like {}", count == 1 ? tr("a node") : count_of(count, "node"), model.name),
          {{command_text(words), take}},
          model.name};
}

Step replacing_template(const Object& pattern, const Edit& edit) {
  const auto edited = [edit](Value json) {
    edit.on_claim(json.edit("spec").edit("spec"));
    return json;
  };
  const auto take = [key = Key(pattern), edited](Cluster& cluster) {
    const ObjectPtr present = cluster.api().get(key.kind, key.ns, key.name);
    cluster.api().write(*present, edited(present->json));
  };
  return {replace_command(pattern, edited(pattern.json)), take};
}

/// Absent where the fix changes a pod that has no template to change.
std::optional<Mend> mend_from(const Fix& fix, const Pod& pod, const Trouble& trouble) {
  Mend mend{fix.description, {}};
  Edits on_template;
  for (const Edit& edit : fix.edits) {
    if (edit.on_spec) on_template.push_back(edit);
    if (edit.on_claim) {
      const ObjectPtr pattern = template_of_claim(pod, edit.claim, trouble.objects());
      if (!pattern) return std::nullopt;
      mend.description = join(split(mend.description, name_of_claim(edit.claim)), pattern->title());
      mend.steps.push_back(replacing_template(*pattern, edit));
    }
    if (!edit.on_node) continue;
    // The action itself may have cordoned or tainted the node, and to undo it would be no answer.
    const auto before = trouble.baseline.start.objects().find<Node>("", fix.subject->name);
    if (!before || !before->offers_the_same_as(*fix.subject)) return std::nullopt;
    Step& step = mend.steps.emplace_back(trouble.edit(*fix.subject, edit.on_node));
    step.command = edit.command;
  }
  if (on_template.empty()) return mend;

  const auto workload = workload_of(pod, trouble.objects());
  if (!workload || workload->is_inferred() || workload->kind == Kind::Job) return std::nullopt;
  mend.description = tr("{0} in {1}", mend.description, workload->title());
  mend.steps.push_back(trouble.edit(*workload, [on_template](Value& json) {
    for (const Edit& edit : on_template) edit.on_spec(json.edit("spec").edit("template").edit("spec"));
  }));
  return mend;
}

/// The first node that the action takes away, and on which the pod could run.
Ptr<Node> lost_home_of(const Pod& pod, const Trouble& trouble) {
  for (const auto& node : trouble.baseline.start.objects().list<Node>()) {
    const auto now = trouble.objects().find<Node>("", node->name);
    const bool is_taken_away = !now || !now->offers_the_same_as(*node);
    if (is_taken_away && admits(*node, pod)) return node;
  }
  return nullptr;
}

/// A node like one of a lost zone would be lost with it.
bool is_in_a_lost_zone(const Node& node, const Trouble& trouble) {
  return trouble.run.cluster.node_autoscaler().cloud.lost_zones.contains(zone_of(node));
}

}  // namespace

Mends mends_for_pending_pods(const Trouble& trouble) {
  const auto& pending = trouble.outcome.pending;
  if (pending.empty()) return {};
  const Pod& pod = *pending.front();
  Cluster& cluster = trouble.run.cluster;
  const ObjectSet& at_first = trouble.baseline.start.objects();

  Mends edits;
  std::vector<Ptr<Node>> models{lost_home_of(pod, trouble)};
  for (const Fix& fix : smallest_fixes(pod, cluster.assess(pod), cluster)) {
    if (!fix.edits.empty()) {
      if (auto mend = mend_from(fix, pod, trouble)) edits.push_back(std::move(*mend));
    } else if (!models.front() || models.front()->name != fix.subject->name) {
      models.push_back(at_first.find<Node>("", fix.subject->name));
    }
  }
  Mends mends;
  std::erase_if(models, [&](const Ptr<Node>& model) { return !model || is_in_a_lost_zone(*model, trouble); });
  for (const auto& model : models) {
    for (const std::int64_t count : counts_of_new_nodes) {
      mends.push_back(adding_nodes(*model, count, at_first));
      if (count >= std::ssize(pending)) break;
    }
  }
  append(mends, edits);
  return mends;
}

}  // namespace berth::forecast
