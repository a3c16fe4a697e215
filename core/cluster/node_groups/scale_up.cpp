#include "cluster/node_groups/scale_up.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/node_groups/karpenter.hpp"

namespace berth {
namespace {

using Pods = std::vector<Ptr<Pod>>;

constexpr std::int64_t unready_nodes_tolerated = 3;
constexpr std::int64_t unready_percent_tolerated = 45;
constexpr std::int64_t most_nodes_in_a_scale_up = 1000;

/// How many nodes a group may add, and what says so.
struct Allowance {
  void lower_to(std::int64_t most, std::string why) {
    if (most >= nodes) return;
    nodes = std::max<std::int64_t>(most, 0);
    limit = std::move(why);
  }

  std::int64_t nodes = most_nodes_in_a_scale_up;
  std::string limit = {};
};

Allowance allowance_of(const Sketch& sketch, const NodeGroups& groups, const NodeGroup& group,
                       const Node& machine) {
  Allowance allowance;
  const auto nodes = sketch.objects().list<Node>();
  allowance.lower_to(limits::nodes - std::ssize(nodes), tr("Berth holds no more nodes"));
  if (group.scaler == NodeGroup::Scaler::Karpenter) {
    if (groups.settings.is_karpenter_down()) allowance.lower_to(0, tr("Karpenter has no ready pod"));
    ResourceList in_use;
    for (const auto& node : nodes) {
      if (node->labels[node_pool_label].text() == group.name) in_use += capacity_of(*node);
    }
    allowance.lower_to(room_within_limits(*group.source, in_use, capacity_of(machine)),
                       tr("its limits leave no room for another node"));
    return allowance;
  }
  if (is_unhealthy(nodes)) allowance.lower_to(0, tr("more than 45% of the cluster's nodes are not ready"));
  if (is_unhealthy(group.nodes)) allowance.lower_to(0, tr("more than 45% of its nodes are not ready"));
  allowance.lower_to(group.max_size - group.size(),
                     tr("it is at its maximum of {}", count_of(group.max_size, "node")));
  if (const std::int64_t total = groups.settings.max_nodes_total; total > 0)
    allowance.lower_to(total - std::ssize(nodes), tr("the cluster is at --max-nodes-total={}", total));
  const auto limit_total = [&](std::string_view resource, std::int64_t most, double unit,
                               std::string_view flag) {
    const auto units_of = [&](const Node& node) {
      return static_cast<double>(capacity_of(node)[resource].millis()) / unit;
    };
    if (most <= 0 || units_of(machine) <= 0) return;
    auto left = static_cast<double>(most);
    for (const auto& node : nodes) left -= units_of(*node);
    allowance.lower_to(static_cast<std::int64_t>(std::min<double>(left / units_of(machine), limits::nodes)),
                       tr("another node would pass --{}", flag));
  };
  limit_total("cpu", groups.settings.most_cores, 1000, "cores-total");
  limit_total("memory", groups.settings.most_gibibytes, 1000 * 0x1p30, "memory-total");
  return allowance;
}

double share_of_machine(const ResourceList& requests, const ResourceList& machine) {
  double share = 0;
  for (const std::string_view name : {"cpu", "memory"}) {
    if (!machine[name].is_zero())
      share += static_cast<double>(requests[name].millis()) / static_cast<double>(machine[name].millis());
  }
  return share;
}

/// Packs pods onto new nodes of one type, the largest first, each on the first node that has room.
class Packing {
 public:
  Packing(Sketch& sketch, Expansion& expansion, std::int64_t most)
      : sketch_(sketch),
        expansion_(expansion),
        most_(most),
        zones_(expansion.group->by_need(expansion.machine_type)) {}

  void pack(Pods pods) {
    const Node& machine = *zones_.front()->node;
    sort_by(pods,
            [&](const Ptr<Pod>& pod) { return -share_of_machine(pod->spec->requests, machine.allocatable); });
    ResourceList requests;
    const Pod* refused = nullptr;
    for (const auto& pod : pods) {
      const bool is_like_it = refused && refused->spec == pod->spec && refused->labels == pod->labels;
      if (is_like_it && pod->claims.empty()) continue;
      const bool is_placed = sketch_.place_among(*pod, names_) || place_on_a_new_node(*pod);
      refused = is_placed ? nullptr : pod.get();
      if (!is_placed) continue;
      expansion_.pods.push_back(pod);
      requests += pod->spec->requests;
    }
    if (names_.empty()) return;
    expansion_.waste =
        2 - share_of_machine(requests, capacity_of(machine)) / static_cast<double>(names_.size());
  }

 private:
  bool place_on_a_new_node(const Pod& pod) {
    if (std::ssize(names_) >= most_) return false;
    for (auto zone = zones_.begin(); zone != zones_.end(); ++zone) {
      const bool is_zone_full = std::count(expansion_.machines.begin(), expansion_.machines.end(), *zone) >=
                                expansion_.group->room_in((*zone)->zone());
      if (is_zone_full || !would_fit(pod, **zone)) continue;
      names_.push_back(sketch_.add(**zone, expansion_.group->name));
      expansion_.machines.push_back(*zone);
      sketch_.place_among(pod, {&names_.back(), 1});
      // The next node goes to another zone if it can.
      std::rotate(zone, zone + 1, zones_.end());
      return true;
    }
    return false;
  }

  bool would_fit(const Pod& pod, const Blueprint& blueprint) {
    if (!admits(*blueprint.node, pod)) return false;
    bool fits = false;
    sketch_.for_a_moment([&] {
      const std::string name = sketch_.add(blueprint, expansion_.group->name);
      fits = sketch_.place_among(pod, {&name, 1});
    });
    return fits;
  }

  Sketch& sketch_;
  Expansion& expansion_;
  std::int64_t most_;
  std::vector<const Blueprint*> zones_;
  std::vector<std::string> names_;
};

/// One for each machine type of the group, or one with no type if it has a single one.
std::vector<Expansion> expansions_of(Sketch& sketch, const NodeGroups& groups, const NodeGroup& group,
                                     const Pods& pods) {
  std::vector<Expansion> expansions;
  std::set<std::string> types;
  for (const Blueprint& blueprint : group.blueprints) {
    const bool has_choice = group.scaler == NodeGroup::Scaler::Karpenter;
    const std::string type = has_choice ? machine_type_of(*blueprint.node) : "";
    if (!types.insert(type).second) continue;
    Expansion expansion{&group, type};
    const std::int64_t most = allowance_of(sketch, groups, group, *blueprint.node).nodes;
    if (most > 0) sketch.for_a_moment([&] { Packing(sketch, expansion, most).pack(pods); });
    if (!expansion.machines.empty()) expansions.push_back(std::move(expansion));
  }
  return expansions;
}

std::string say_on_a_new_node(const Evidence& evidence) {
  return tr("on a new node: {}{}", evidence.wanted, evidence.found.empty() ? "" : tr(": {}", evidence.found));
}

/// The least wins. A NodePool's weight comes first.
std::array<double, 3> rank_of(const Expansion& expansion, const std::string& expander) {
  const ObjectPtr& source = expansion.group->source;
  const double weight = source ? source->json["spec"]["weight"].real() : 0;
  double first = 0;
  if (expander == "most-pods") first = -static_cast<double>(expansion.pods.size());
  if (expander == "least-nodes") first = static_cast<double>(expansion.machines.size());
  return {-weight, first, expansion.waste};
}

}  // namespace

bool is_worth_a_node(const Pod& pod, const AutoscalerSettings& settings) {
  return pod.awaits_node() && !belongs_to_its_node(pod) && pod.spec->gates.empty() &&
         pod.spec->priority >= settings.expendable_below && pod.nominated_node.empty();
}

Pods still_unschedulable(Sketch& sketch, Pods pods) {
  sort_with(pods, [](const Ptr<Pod>& pod, const Ptr<Pod>& other) { return goes_before(*pod, *other); });
  std::erase_if(pods, [&](const Ptr<Pod>& pod) { return sketch.place(*pod); });
  return pods;
}

ScaleUp choose_scale_up(Sketch& sketch, const NodeGroups& groups, const Pods& pods) {
  const auto rank = [&](const Expansion& each) { return rank_of(each, groups.settings.expander); };
  ScaleUp scale_up;
  std::vector<Expansion> options;
  for (const NodeGroup& group : groups.all) {
    if (group.scaler == NodeGroup::Scaler::None) continue;
    std::vector<Expansion> own = expansions_of(sketch, groups, group, pods);
    sort_by(own, rank);
    if (!own.empty()) {
      options.push_back(std::move(own.front()));
    } else {
      const Pod& first = *pods.front();
      const std::string objection = objections_of(sketch, groups, group, {pods.front()}).front();
      scale_up.passed_over.push_back(
          {.group = &group, .objection = fmt::format("{}, for {}", objection, first.id())});
    }
  }
  sort_by(options, rank);
  for (Expansion& option : options) {
    if (!scale_up.chosen) {
      scale_up.chosen = std::move(option);
      continue;
    }
    option.objection =
        tr("{} would take {} and leave {:.0f}% idle, against {:.0f}% in {}",
           count_of(std::ssize(option.machines), "node"), count_of(std::ssize(option.pods), "pod"),
           50 * option.waste, 50 * scale_up.chosen->waste, scale_up.chosen->group->name);
    scale_up.passed_over.push_back(std::move(option));
  }
  return scale_up;
}

void carry_out(Sketch& sketch, const Expansion& expansion) {
  Expansion again{expansion.group, expansion.machine_type};
  Packing(sketch, again, std::ssize(expansion.machines)).pack(expansion.pods);
}

std::vector<std::string> objections_of(Sketch& sketch, const NodeGroups& groups, const NodeGroup& group,
                                       const Pods& pods) {
  std::vector<std::string> objections(pods.size(), tr("the input shows no machine that it could start"));
  std::vector<bool> fits(pods.size());
  for (const Blueprint* blueprint : group.by_need()) {
    Allowance allowance = allowance_of(sketch, groups, group, *blueprint->node);
    allowance.lower_to(group.room_in(blueprint->zone()), tr("it is at its maximum in {}", blueprint->zone()));
    const std::string otherwise =
        allowance.nodes > 0 ? tr("no new node changes what keeps the pod waiting") : allowance.limit;
    sketch.for_a_moment([&] {
      const std::string node = sketch.add(*blueprint, group.name);
      for (std::size_t at = 0; at < pods.size(); ++at) {
        if (fits[at]) continue;
        const std::vector<Failure> failures = sketch.failures_on(*pods[at], node);
        fits[at] = failures.empty();
        objections[at] = failures.empty() ? otherwise : say_on_a_new_node(failures.front().evidence);
      }
    });
  }
  return objections;
}

bool is_unhealthy(std::span<const Ptr<Node>> nodes) {
  const std::int64_t unready = ranges::count_if(nodes, [](const Ptr<Node>& node) { return !node->ready(); });
  return unready > unready_nodes_tolerated && 100 * unready > unready_percent_tolerated * std::ssize(nodes);
}

}  // namespace berth
