#include <fmt/core.h>

#include "advice/what_if/actions.hpp"
#include "advice/what_if/draining.hpp"
#include "advice/what_if/rollover.hpp"
#include "api/selector_syntax.hpp"
#include "api/taint_syntax.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/node_groups/node_autoscaler.hpp"

namespace berth::forecast {
namespace {

using Names = std::vector<std::string>;

/// How long a node stays cordoned between its drain and its return.
constexpr Duration upgrade_time = 1min;

/// `words` may be written as for kubectl: "node n1" or "node/n1".
Names chosen_nodes(std::span<const std::string> words, const WhatIf& question, const Cluster& cluster) {
  auto nodes = cluster.objects().list<Node>();
  if (nodes.empty()) throw Error("the input has no nodes");
  const Names known = names_of(nodes);
  const auto is_kind = [&](const std::string& word) {
    return (word == "node" || word == "nodes" || word == "no") && !contains(known, word);
  };
  if (!words.empty() && is_kind(words.front())) words = words.subspan(1);
  if (words.empty() == question.selector.empty())
    throw Misworded(question.words.front() + " takes either the names of nodes or -l SELECTOR");
  if (words.empty()) {
    const Selector selector = parse_selector(question.selector);
    std::erase_if(nodes, [&](const Ptr<Node>& node) { return !selector.matches(node->labels); });
    if (nodes.empty()) throw Error("no node matches " + question.selector);
    return names_of(nodes);
  }
  Names names;
  for (const std::string& word : words) {
    const std::string name = split(word, "/").back();
    if (!contains(known, name)) {
      const auto meant = closest(name, known);
      throw Error(
          Problem{.cause = fmt::format("there is no node \"{}\"", name),
                  .mend = meant ? "Did you mean " + *meant + "?" : "There are: " + join_some(known, 5)});
    }
    if (!contains(names, name)) names.push_back(name);
  }
  return names;
}

Names chosen_nodes(const WhatIf& question, const Cluster& cluster) {
  return chosen_nodes(std::span(question.words).subspan(1), question, cluster);
}

/// "n1, n2", or for a selector "zone a (14 nodes)".
std::string say_chosen(const Names& nodes, const WhatIf& question) {
  constexpr std::size_t most_named = 3;
  if (question.selector.empty()) return join_some(nodes, most_named);
  const std::string which =
      nodes.size() > most_named ? count_of(std::ssize(nodes), "node") : join_list(nodes);
  const Selector selector = parse_selector(question.selector);
  const auto& terms = selector.requirements();
  const bool is_one_zone =
      terms.size() == 1 && (terms[0].key == zone_label || terms[0].key == old_zone_label) &&
      terms[0].values.size() == 1 && selector.matches(Labels{{terms[0].key, terms[0].values[0]}});
  return is_one_zone ? tr("zone {} ({})", terms[0].values[0], which) : tr("{} ({})", selector.text(), which);
}

/// Returns whether it finished.
bool upgrade_in_place(Run& run, const std::string& node, Patience patience) {
  cordon(run, node, true);
  if (!empty_nodes(run, {node}, patience)) return false;
  run.cluster.advance_to(run.cluster.now() + upgrade_time);
  cordon(run, node, false);
  run.drained = run.cluster.now();
  return true;
}

/// The zones in which no machine is left, if that is more than the failure of one.
void note_lost_zones(Run& run, bool is_by_zone) {
  std::map<std::string, std::pair<int, int>> zones;
  for (const auto& node : run.cluster.objects().list<Node>()) {
    auto& [lost, left] = zones[zone_of(*node)];
    if (run.availability.lost_machines.contains(node->name)) {
      ++lost;
    } else {
      ++left;
    }
  }
  for (const auto& [zone, counts] : zones) {
    if (!zone.empty() && counts.second == 0 && (is_by_zone || counts.first > 1))
      run.cluster.node_autoscaler().cloud.lost_zones.insert(zone);
  }
}

}  // namespace

Action drain_nodes(const WhatIf& question, const Cluster& cluster) {
  return drain_of(chosen_nodes(question, cluster), question);
}

Action drain_of(const Names& nodes, const WhatIf& question) {
  const Patience patience{drain_timeout_of(question)};
  return {tr("Draining {}", say_chosen(nodes, question)),
          [=, progress = question.workers.progress](Run& run) {
            // As kubectl does, so that no pod moves to a node whose turn is still to come.
            for (const std::string& node : nodes) cordon(run, node, true);
            run.headway.total = nodes.size();
            for (const std::string& node : nodes) {
              if (!empty_nodes(run, {node}, patience)) return;
              progress(++run.headway.done, nodes.size());
            }
          }};
}

Action upgrade_nodes(const WhatIf& question, const Cluster& cluster) {
  const bool takes_all = question.words.size() == 1 && question.selector.empty();
  const Names nodes = takes_all ? names_of(cluster.objects().list<Node>()) : chosen_nodes(question, cluster);
  const std::optional<Rollover> rollover = rollover_of(question);
  const Patience patience{drain_timeout_of(question)};
  Names in_place;
  Names replaced;
  for (const std::string& name : nodes) {
    const bool is_replaced = rollover && !is_control_plane(*cluster.objects().find<Node>("", name));
    Names& way = is_replaced ? replaced : in_place;
    way.push_back(name);
  }
  return {takes_all ? tr("Upgrading every node") : tr("Upgrading {}", say_chosen(nodes, question)),
          [=, progress = question.workers.progress](Run& run) {
            run.headway.total = nodes.size();
            const auto count_one = [&] { progress(++run.headway.done, nodes.size()); };
            for (const std::string& node : in_place) {
              if (!upgrade_in_place(run, node, patience)) return;
              count_one();
            }
            if (rollover) replace_machines(run, replaced, *rollover, count_one);
          },
          notes_on_replacing(replaced, cluster)};
}

Action fail_nodes(const WhatIf& question, const Cluster& cluster) {
  const Names nodes = chosen_nodes(question, cluster);
  const Selector selector = parse_selector(question.selector);
  const auto names_a_zone = [](const Requirement& each) { return each.key.ends_with("zone"); };
  Action failure = failure_of(nodes, ranges::any_of(selector.requirements(), names_a_zone));
  failure.title = tr("Losing {}", say_chosen(nodes, question));
  return failure;
}

Action failure_of(const Names& nodes, bool is_by_zone) {
  return {tr("Losing {}", join_some(nodes, 3)), [=](Run& run) {
            for (const std::string& node : nodes) {
              run.log.moments.push_back({run.began, "failed", "Node " + node, node, tr("{} fails", node)});
              run.lose_machine(node);
            }
            if (is_by_zone || nodes.size() > 1) note_lost_zones(run, is_by_zone);
          }};
}

Action delete_nodes(const WhatIf& question, const Cluster& cluster) {
  const Names nodes = chosen_nodes(question, cluster);
  return {tr("Deleting {}", say_chosen(nodes, question)), [nodes](Run& run) {
            for (const std::string& node : nodes) {
              run.lose_machine(node);
              run.cluster.api().remove(*run.cluster.api().get(Kind::Node, "", node));
            }
          }};
}

Action taint_nodes(const WhatIf& question, const Cluster& cluster) {
  Names names;
  Names edits;
  for (const std::string& word : std::span(question.words).subspan(1)) {
    const bool is_a_taint = word.ends_with('-') || word.find_first_of("=:") != std::string::npos;
    if (is_a_taint) {
      edits.push_back(word);
    } else {
      names.push_back(word);
    }
  }
  if (edits.empty()) throw Misworded("taint needs a taint, such as dedicated=gpu:NoExecute");
  const TaintChanges changes = parse_taint_changes(edits);
  const Names nodes = chosen_nodes(names, question, cluster);
  return {tr("Tainting {} with {}", say_chosen(nodes, question), join(edits, " ")), [=](Run& run) {
            for (const std::string& name : nodes) {
              const auto node = run.cluster.objects().find<Node>("", name);
              Value json = node->json;
              json.edit("spec").set("taints",
                                    Value::array(map_to(changes.applied_to(*node, true), &Taint::json)));
              run.cluster.api().update(Kind::Node, std::move(json));
            }
          }};
}

}  // namespace berth::forecast
