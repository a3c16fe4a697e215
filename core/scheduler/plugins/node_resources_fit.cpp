#include <limits>

#include "api/devices/device_class.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "scheduler/plugins/allocation_score.hpp"
#include "scheduler/plugins/registry.hpp"
#include "scheduler/plugins/request_edits.hpp"

namespace berth {
namespace {

/// What makes a request more than the sum of the pod's containers.
std::string say_origin(const PodSpec& pod, const std::string& resource) {
  std::vector<std::string> notes;
  Quantity running;
  const Container* largest = nullptr;
  for (const Container& container : pod.containers) {
    if (container.role != Container::Role::Init) {
      running += container.requests[resource];
    } else if (!largest || container.requests[resource] > largest->requests[resource]) {
      largest = &container;
    }
  }
  if (pod.pod_requests.has(resource)) {
    notes.emplace_back(tr("spec.resources sets the request"));
  } else if (largest && pod.requests[resource] > running + pod.overhead[resource]) {
    notes.push_back(tr("init container {} sets the request", largest->name));
  }
  if (pod.overhead.has(resource)) notes.push_back(tr("{} is overhead", pod.overhead[resource].text()));
  return notes.empty() ? "" : tr(" ({})", join_list(notes));
}

/// Each set's nodes that are in `some`, and its others. None is empty.
std::vector<NodeSet> split_by(const std::vector<NodeSet>& sets, const NodeSet& some) {
  std::vector<NodeSet> parts;
  for (const NodeSet& set : sets) {
    parts.push_back(set & some);
    parts.push_back(set - some);
  }
  std::erase_if(parts, [](const NodeSet& part) { return part.empty(); });
  return parts;
}

class FitFilter final : public Filter {
 public:
  FitFilter(const CycleState& cycle, const auto& is_ignored) : Filter(cycle) {
    needs_.push_back({cycle.cache.resources.column("pods"), 1, "Too many pods"});
    for (const auto& [name, quantity] : cycle.spec.requests) {
      if (quantity.is_zero() || is_ignored(name)) continue;
      const bool may_be_devices =
          cycle.features.has(Feature::DRAExtendedResource) && class_serving(name, cycle.objects);
      needs_.push_back({cycle.cache.resources.column(name), amount_of(name, quantity), "Insufficient " + name,
                        may_be_devices});
    }
  }

  void check(NodeId node, Status& status) const override {
    for (const Need& need : needs_) {
      if (need.is_met_on(node)) continue;
      const bool is_slot = &need == needs_.data();
      if (is_slot) {
        status.add({need.reason, Code::Unschedulable}, [&] { return describe_full(need, node); });
        continue;
      }
      const bool is_too_small = need.amount > need.column.allocatable[node] &&
                                cycle_.features.has(Feature::OversizedIsUnresolvable);
      const Code code = is_too_small ? Code::UnschedulableAndUnresolvable : Code::Unschedulable;
      status.add({need.reason, code, lower_request}, [&] { return describe_short(need, node); });
    }
  }

  void narrow(NodeSet& nodes) const override {
    for (const Need& need : needs_) {
      if (need.may_be_devices) {
        nodes.keep_if([&](NodeId node) { return need.is_met_on(node); });
      } else {
        need.column.keep_with_room(nodes, need.amount);
      }
    }
  }

  /// By which of the needs they meet, and which they could meet when empty.
  std::vector<NodeSet> alike_among(const NodeSet& rejected) const override {
    if (ranges::any_of(needs_, &Need::may_be_devices)) return {};
    std::vector<NodeSet> sets{rejected};
    for (const Need& need : needs_) {
      NodeSet roomy = rejected;
      need.column.keep_with_room(roomy, need.amount);
      NodeSet large_enough = rejected;
      large_enough.keep_if([&](NodeId node) { return need.column.allocatable[node] >= need.amount; });
      sets = split_by(split_by(sets, roomy), large_enough);
    }
    return sets;
  }

  NodeSet nearest_among(const NodeSet& rejected) const override {
    NodeSet nearest;
    double least = std::numeric_limits<double>::infinity();
    rejected.for_each([&](NodeId node) {
      const auto unmet = ranges::find_if(needs_, [&](const Need& need) { return !need.is_met_on(node); });
      if (unmet == needs_.end() || distance_of(*unmet, node) >= least) return;
      least = distance_of(*unmet, node);
      nearest = {};
      nearest.add(node);
    });
    return nearest;
  }

  Heeds heeds_on(NodeId /*node*/) const override { return Heeds::Requests; }
  bool reports_every_reason() const override { return true; }

 private:
  struct Need {
    bool is_met_on(NodeId node) const {
      return column.free(node) >= amount || (may_be_devices && column.allocatable[node] == 0);
    }

    const NodeResources::Column& column;
    Amount amount;
    std::string reason;
    /// On a node that has none of it, it is left to DynamicResources.
    bool may_be_devices = false;
  };

  double distance_of(const Need& need, NodeId node) const {
    const bool is_slot = &need == needs_.data();
    return is_slot ? 0.5 : (need.amount - std::max(need.column.free(node), 0.0)) / need.amount;
  }

  Evidence describe_full(const Need& need, NodeId node) const {
    return {.wanted = tr("needs a pod slot"),
            .found = tr("the node runs {:.0f} of {:.0f} pods", need.column.requested[node],
                        need.column.allocatable[node]),
            .blame = {cycle_.nodes[node].title()},
            .distance = distance_of(need, node),
            .resource = "pods"};
  }

  Evidence describe_short(const Need& need, NodeId node) const {
    const std::string& resource = need.column.resource;
    const Amount allocatable = need.column.allocatable[node];
    const Amount free = std::max(need.column.free(node), 0.0);
    Evidence evidence{
        .wanted = tr("needs {} {}{}", format_amount(resource, need.amount), resource,
                     say_origin(cycle_.spec, resource)),
        .found = tr("{} of {} is free", format_amount(resource, free), format_amount(resource, allocatable)),
        .blame = need.amount > allocatable ? std::vector{cycle_.nodes[node].title()}
                                           : largest_users(resource, node),
        .field = "spec.containers[*].resources.requests",
        .distance = distance_of(need, node),
        .resource = resource};
    if (allocatable == 0) evidence.found = tr("the node has none");
    return evidence;
  }

  std::vector<std::string> largest_users(const std::string& resource, NodeId node) const {
    auto pods = map_to(cycle_.cache.pods_on(node), &PodInfo::pod);
    std::erase_if(pods, [&](const Ptr<Pod>& pod) { return pod->spec->requests[resource].is_zero(); });
    sort_by(pods, [&](const Ptr<Pod>& pod) { return Quantity() - pod->spec->requests[resource]; });
    pods.resize(std::min<std::size_t>(pods.size(), 3));
    return titles(pods);
  }

  /// The first is the pod's slot.
  std::vector<Need> needs_;
};

class NodeResourcesFit final : public Plugin {
 public:
  explicit NodeResourcesFit(const Setting& args)
      : allocation_(
            args.only({"scoringStrategy", "ignoredResources", "ignoredResourceGroups"})["scoringStrategy"]),
        ignored_(args["ignoredResources"].texts()),
        ignored_groups_(args["ignoredResourceGroups"].texts()) {}

 private:
  std::unique_ptr<Filter> filter(const CycleState& cycle) const override {
    return std::make_unique<FitFilter>(cycle, [&](const std::string& name) {
      return is_extended_resource(name) &&
             (contains(ignored_, name) || contains(ignored_groups_, name.substr(0, name.find('/'))));
    });
  }

  void score(const CycleState& cycle, Scoreboard& board) const override { allocation_.score(cycle, board); }

  AllocationScore allocation_;
  std::vector<std::string> ignored_;
  std::vector<std::string> ignored_groups_;
};

}  // namespace

PluginInfo node_resources_fit() {
  return {.name = "NodeResourcesFit",
          .points = point::filters | point::scores,
          .make = make_from_args<NodeResourcesFit>};
}

}  // namespace berth
