#include <fmt/core.h>

#include "api/lists.hpp"
#include "api/text.hpp"
#include "scheduler/rules/allocation_score.hpp"
#include "scheduler/rules/table.hpp"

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
    notes.emplace_back("spec.resources sets the request");
  } else if (largest && pod.requests[resource] > running + pod.overhead[resource]) {
    notes.push_back(fmt::format("init container {} sets the request", largest->name));
  }
  if (pod.overhead.has(resource))
    notes.push_back(fmt::format("{} is overhead", pod.overhead[resource].text()));
  return notes.empty() ? "" : fmt::format(" ({})", join(notes, ", "));
}

class FitFilter final : public Filter {
 public:
  FitFilter(const Cycle& cycle, const auto& is_ignored) : Filter(cycle) {
    needs_.push_back({cycle.placement.ledger.column("pods"), 1, "Too many pods"});
    for (const auto& [name, quantity] : cycle.spec.requests) {
      if (quantity.is_zero() || is_ignored(name)) continue;
      needs_.push_back(
          {cycle.placement.ledger.column(name), amount_of(name, quantity), "Insufficient " + name});
    }
  }

  void check(NodeId node, Objections& objections) const override {
    for (const Need& need : needs_) {
      if (need.column.free(node) >= need.amount) continue;
      const bool is_slot = &need == needs_.data();
      const bool too_small = !is_slot && need.amount > need.column.allocatable[node];
      objections.add(need.reason, too_small ? Remedy::None : Remedy::Eviction,
                     [&] { return is_slot ? describe_full(need, node) : describe_short(need, node); });
    }
  }

  void narrow(NodeSet& nodes) const override {
    for (const Need& need : needs_) need.column.keep_with_room(nodes, need.amount);
  }

  bool reports_every_reason() const override { return true; }

 private:
  struct Need {
    const Ledger::Column& column;
    Amount amount;
    std::string reason;
  };

  Evidence describe_full(const Need& need, NodeId node) const {
    return {.wanted = "needs a pod slot",
            .found = fmt::format("the node runs {:.0f} of {:.0f} pods", need.column.requested[node],
                                 need.column.allocatable[node]),
            .blame = {cycle_.nodes[node].title()},
            .distance = 0.5};
  }

  Evidence describe_short(const Need& need, NodeId node) const {
    const std::string& resource = need.column.resource;
    const Amount allocatable = need.column.allocatable[node];
    const Amount free = std::max(need.column.free(node), 0.0);
    Evidence evidence{.wanted = fmt::format("needs {} {}{}", format_amount(resource, need.amount), resource,
                                            say_origin(cycle_.spec, resource)),
                      .found = fmt::format("{} of {} is free", format_amount(resource, free),
                                           format_amount(resource, allocatable)),
                      .blame = need.amount > allocatable ? std::vector{cycle_.nodes[node].title()}
                                                         : largest_users(resource, node),
                      .field = "spec.containers[*].resources.requests",
                      .distance = (need.amount - free) / need.amount};
    if (allocatable == 0) evidence.found = "the node has none";
    return evidence;
  }

  std::vector<std::string> largest_users(const std::string& resource, NodeId node) const {
    auto pods = map_to(cycle_.placement.residents(node), &Resident::pod);
    std::erase_if(pods, [&](const Ptr<Pod>& pod) { return pod->spec->requests[resource].is_zero(); });
    sort_by(pods, [&](const Ptr<Pod>& pod) { return Quantity() - pod->spec->requests[resource]; });
    pods.resize(std::min<std::size_t>(pods.size(), 3));
    return titles(pods);
  }

  /// The first is the pod's slot.
  std::vector<Need> needs_;
};

class NodeResourcesFit final : public Rule {
 public:
  explicit NodeResourcesFit(const Setting& args)
      : allocation_(args["scoringStrategy"]),
        ignored_(args["ignoredResources"].texts()),
        ignored_groups_(args["ignoredResourceGroups"].texts()) {}

 private:
  std::unique_ptr<Filter> filter(const Cycle& cycle) const override {
    return std::make_unique<FitFilter>(cycle, [&](const std::string& name) {
      return is_extended_resource(name) &&
             (contains(ignored_, name) || contains(ignored_groups_, name.substr(0, name.find('/'))));
    });
  }

  void score(const Cycle& cycle, Scoreboard& board) const override { allocation_.score(cycle, board); }

  AllocationScore allocation_;
  std::vector<std::string> ignored_;
  std::vector<std::string> ignored_groups_;
};

}  // namespace

Ptr<Rule> node_resources_fit(const Setting& args) {
  return std::make_shared<NodeResourcesFit>(
      args.only({"scoringStrategy", "ignoredResources", "ignoredResourceGroups"}));
}

}  // namespace berth
