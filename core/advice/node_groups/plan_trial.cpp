#include "advice/node_groups/plan_trial.hpp"

#include <numeric>

#include "advice/gaps/background.hpp"
#include "base/lists.hpp"
#include "cluster/node_groups/node_autoscaler.hpp"
#include "scheduler/plugins/claims.hpp"

namespace berth::planning {
namespace {

using Survive = PlanQuestion::Survive;

/// First comes a node that holds a pod's data, and then the one whose pods ask for the most.
std::pair<bool, std::int64_t> need_for(const Node& node, const Store& store) {
  bool holds_data = false;
  std::int64_t requested = 0;
  for (const auto& pod : store.pods_on(node.name)) {
    if (!pod->active()) continue;
    requested += pod->spec->requests["cpu"].millis();
    for (const auto& claim : claims_of(*pod, store.objects())) {
      const auto volume = volume_of(*claim, store.objects());
      holds_data = holds_data || (volume && volume->is_on_a_host());
    }
  }
  return {!holds_data, -requested};
}

void take_away(Registry& api, const Node& node) {
  for (const auto& pod : api.store.pods_on(node.name)) {
    if (belongs_to_its_node(*pod)) {
      api.store.erase(*pod);
    } else if (pod->active()) {
      unbind(api, *pod);
    }
  }
  api.store.erase(node);
}

bool reaches_its_volumes(const Pod& pod, const Node& node, const ObjectSet& objects) {
  return ranges::all_of(claims_of(pod, objects), [&](const Ptr<Claim>& claim) {
    const auto volume = volume_of(*claim, objects);
    return !volume || volume->reaches(node.labels);
  });
}

/// A node has its daemons before any other pod can take their room.
void bind_daemons(Cluster& cluster) {
  cluster.give_turn_to(Duty::Daemons);
  for (const auto& pod : cluster.objects().list<Pod>()) {
    if (!pod->awaits_node() || !belongs_to_its_node(*pod)) continue;
    if (const std::string node = cluster.decide(*pod).node; !node.empty()) cluster.api().bind(*pod, node);
  }
}

}  // namespace

Trials::Trials(Cluster start, const PlanQuestion& asked)
    : question(asked),
      groups(start.store(), {}),
      start_(std::move(start)),
      lineups_(groups.all.size()),
      in_zone_(groups.all.size()),
      names_given_(groups.all.size()) {
  for (const NodeGroup& group : groups.all) {
    tied_to_zone_.push_back(nodes_tied_to_zones(group));
    auto& spare = spare_.emplace_back(group.nodes);
    std::erase_if(spare, [](const Ptr<Node>& node) { return !is_usable(*node); });
    const auto needs = map_to(spare, [&](const Ptr<Node>& node) { return need_for(*node, start_.store()); });
    const auto order = stable_order(
        spare.size(), [&](std::size_t one, std::size_t other) { return needs[one] < needs[other]; });
    spare = map_to(order, [&](std::size_t at) { return spare[at]; });
  }
  find_families();
}

void Trials::find_families() {
  std::vector<std::size_t> family_of(groups.all.size());
  std::iota(family_of.begin(), family_of.end(), 0);
  const auto link = [&](const Pod& pod, std::size_t group) {
    const std::size_t home = home_.try_emplace(pod.replicas_uid(), group).first->second;
    std::replace(family_of.begin(), family_of.end(), std::size_t(family_of[group]),
                 std::size_t(family_of[home]));
  };
  std::set<std::string> seen;
  for (const auto& pod : start_.objects().list<Pod>()) {
    if (!counts(*pod)) continue;
    if (const NodeGroup* own = groups.group_of(pod->node_name)) link(*pod, own - groups.all.data());
    if (!seen.insert(pod->replicas_uid()).second) continue;
    for (std::size_t at = 0; at < groups.all.size(); ++at) {
      const auto takes_it = [&](const Blueprint& blueprint) { return admits(*blueprint.node, *pod); };
      if (ranges::any_of(groups.all[at].blueprints, takes_it)) link(*pod, at);
    }
  }
  std::map<std::size_t, Family> members;
  for (std::size_t at = 0; at < family_of.size(); ++at) members[family_of[at]].push_back(at);
  families = map_to(members, [](const auto& entry) { return entry.second; });
}

bool Trials::counts(const Pod& pod) const {
  return pod.active() && !belongs_to_its_node(pod) && pod.spec->gates.empty() &&
         pod.spec->priority >= groups.settings.expendable_below;
}

bool Trials::is_of(const Family& family, const Pod& pod) const {
  const auto home = home_.find(pod.replicas_uid());
  return family.size() == groups.all.size() || (home != home_.end() && contains(family, home->second));
}

Sizes Trials::present_sizes() const {
  return map_to(groups.all, [](const NodeGroup& group) -> std::int64_t { return std::ssize(group.nodes); });
}

std::span<const std::pair<std::string, const Blueprint*>> Trials::lineup(std::size_t group,
                                                                         std::int64_t size) {
  while (std::ssize(lineups_[group]) < size) extend_lineup(group);
  return std::span(lineups_[group]).first(size);
}

std::map<std::string, std::int64_t> Trials::nodes_tied_to_zones(const NodeGroup& group) const {
  if (group.blueprints.size() < 2) return {};
  std::map<const Blueprint*, ResourceList> demands;
  for (const auto& pod : start_.objects().list<Pod>()) {
    const bool is_elsewhere = !pod->node_name.empty() && groups.group_of(pod->node_name) != &group;
    if (!counts(*pod) || is_elsewhere) continue;
    std::vector<const Blueprint*> homes;
    for (const Blueprint& each : group.blueprints) {
      if (admits(*each.node, *pod) && reaches_its_volumes(*pod, *each.node, start_.objects()))
        homes.push_back(&each);
    }
    if (homes.size() == 1) demands[homes.front()] += pod->spec->requests;
  }
  std::map<std::string, std::int64_t> tied;
  for (const auto& [blueprint, demand] : demands) {
    std::int64_t nodes = 1;
    for (const auto& [resource, amount] : demand) {
      const std::int64_t room = blueprint->node->allocatable[resource].millis();
      if (room > 0) nodes = std::max(nodes, (amount.millis() - 1) / room + 1);
    }
    tied[blueprint->zone()] = nodes + (question.survive == Survive::Node ? 1 : 0);
  }
  return tied;
}

/// The next node is in a zone that lacks room for the pods that are tied to it, or else in the one that has
/// the fewest. Only for those pods, or to survive a zone, is a new one taken over a spare.
void Trials::extend_lineup(std::size_t group) {
  auto& spare = spare_[group];
  auto& in_zone = in_zone_[group];
  const auto is_served = [&](const std::string& zone) { return in_zone[zone] >= tied_to_zone_[group][zone]; };
  const auto rank = [&](const std::string& zone) { return std::pair(is_served(zone), in_zone[zone]); };
  const auto kept =
      std::min_element(spare.begin(), spare.end(), [&](const Ptr<Node>& one, const Ptr<Node>& other) {
        return rank(zone_of(*one)) < rank(zone_of(*other));
      });
  std::vector<const Blueprint*> blueprints = groups.all[group].by_need();
  sort_by(blueprints, [&](const Blueprint* each) {
    return std::pair(rank(each->zone()), -each->node->allocatable["cpu"].millis());
  });
  const Blueprint* fresh = blueprints.front();
  const bool does_zone_matter = question.survive == Survive::Zone || !is_served(fresh->zone());
  const bool is_kept =
      kept != spare.end() && (!does_zone_matter || rank(zone_of(**kept)) <= rank(fresh->zone()));
  ++in_zone[is_kept ? zone_of(**kept) : fresh->zone()];
  const std::string name =
      is_kept ? (*kept)->name
              : new_node_name(groups.all[group].name, start_.objects(), {}, names_given_[group]);
  lineups_[group].emplace_back(name, is_kept ? nullptr : fresh);
  group_of_node_[name] = group;
  if (is_kept) spare.erase(kept);
}

Cluster Trials::resized(const Sizes& sizes) {
  question.progress(++tried);
  Cluster cluster = start_;
  for (std::size_t group = 0; group < sizes.size(); ++group) {
    std::set<std::string> kept;
    for (const auto& [name, blueprint] : lineup(group, sizes[group])) {
      kept.insert(name);
      if (blueprint) blueprint->start(cluster.api(), name);
    }
    for (const auto& node : groups.all[group].nodes) {
      if (!kept.contains(node->name)) take_away(cluster.api(), *node);
    }
  }
  bind_daemons(cluster);
  return cluster;
}

void Trials::prove(Cluster& cluster, const Family& family, const Witness& witness) {
  const Store before = cluster.store();
  cluster.react();
  std::vector<Ptr<Pod>> stranded = cluster.objects().list<Pod>();
  std::erase_if(stranded, [](const Ptr<Pod>& pod) { return !pod->awaits_node(); });
  // Nothing brings back a bare pod that has been preempted.
  for (const ObjectPtr& pod : before.strays({})) {
    if (pod->kind != Kind::Pod || cluster.world().find(*pod) || !counts(*as<Pod>(pod))) continue;
    const ObjectPtr revived = cluster.api().store.put(Kind::Pod, pod->json);
    stranded.push_back(unbind(cluster.api(), *as<Pod>(revived)));
  }
  std::erase_if(stranded, [&](const Ptr<Pod>& pod) { return !counts(*pod) || !is_of(family, *pod); });
  if (stranded.empty() && question.survive == Survive::Nothing) return;

  Sketch sketch(cluster.world().api, cluster.options().scheduler, groups, cluster.node_autoscaler().cloud);
  bool goes_on = true;
  const auto report = [&](const Ptr<Pod>& pod, const std::string& loss, std::optional<std::string> zone) {
    goes_on =
        goes_on && witness({pod, gaps::subject_of(*pod, sketch.objects()), loss, std::move(zone)}, sketch);
  };
  for (const auto& pod : stranded) report(pod, "", std::nullopt);
  for (const auto& loss : losses_in(sketch, family)) {
    if (!goes_on) return;
    const auto zone =
        question.survive == Survive::Zone ? std::optional(zone_of(*loss.second.front())) : std::nullopt;
    sketch.for_a_moment([&] {
      std::vector<Ptr<Pod>> homeless;
      for (const auto& node : loss.second) append(homeless, sketch.fail(*node));
      sort_with(homeless,
                [](const Ptr<Pod>& pod, const Ptr<Pod>& other) { return goes_before(*pod, *other); });
      for (const auto& pod : homeless) {
        if (goes_on && !sketch.place(*pod)) report(pod, loss.first, zone);
      }
    });
  }
}

std::map<std::string, std::vector<Ptr<Node>>> Trials::losses_in(const Sketch& sketch,
                                                                const Family& family) const {
  std::map<std::string, std::vector<Ptr<Node>>> losses;
  if (question.survive == Survive::Nothing) return losses;
  for (const auto& node : sketch.objects().list<Node>()) {
    const auto group = group_of_node_.find(node->name);
    if (group == group_of_node_.end() || !contains(family, group->second)) continue;
    losses[question.survive == Survive::Zone ? "zone " + zone_of(*node) : "node " + node->name].push_back(
        node);
  }
  return losses;
}

}  // namespace berth::planning
