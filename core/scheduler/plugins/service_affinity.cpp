#include "api/workload.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"
#include "scheduler/plugins/domain_counts.hpp"
#include "scheduler/plugins/registry.hpp"

namespace berth {
namespace {

Ptr<Service> first_service_of(const CycleState& cycle) {
  const auto services = cycle.objects.selecting<Service>(cycle.pod.ns, cycle.pod.labels);
  return services.empty() ? nullptr : services.front();
}

constexpr Cause service_is_elsewhere{.message = "node(s) didn't match service affinity",
                                     .code = Code::Unschedulable};

class FollowFilter final : public Filter {
 public:
  FollowFilter(const CycleState& cycle, const std::vector<std::string>& keys)
      : Filter(cycle),
        keys_(keys),
        service_(first_service_of(cycle)),
        peers_(cycle.cache.pod_index.matching(
            PodMatcher{Selector::equal_to(cycle.pod.labels), {cycle.pod.ns}})) {}

  void check(NodeId id, Status& status) const override {
    const Node& node = cycle_.nodes[id];
    for (const std::string& key : keys_) {
      const Value wanted = value_for(key);
      if (wanted.is_null() || wanted == node.labels[key]) continue;
      status.add(service_is_elsewhere, [&] {
        return Evidence{tr("the pods of its Service stay in {}={}", key, wanted.text()),
                        tr("the node {}", say_label(node, key)),
                        {service_ ? service_->title() : node.title()}};
      });
    }
  }

 private:
  /// The pod's own `nodeSelector` decides, or else the node of a pod like it.
  Value value_for(const std::string& key) const {
    for (const Requirement& own : cycle_.spec.node_selector.requirements()) {
      if (own.key == key) return own.values.front();
    }
    const auto leader =
        ranges::find_if(peers_, [&](const auto& entry) { return cycle_.nodes.all().has(entry.node); });
    if (!service_ || leader == peers_.end()) return {};
    return cycle_.nodes[leader->node].labels[key];
  }

  const std::vector<std::string>& keys_;
  Ptr<Service> service_;
  const NodeCounts& peers_;
};

/// The retired plugin that kept a Service's pods together by some node labels, and apart by others.
class ServiceAffinity final : public Plugin {
 public:
  explicit ServiceAffinity(const Setting& args)
      : together_(args["affinityLabels"].texts()), apart_(args["antiAffinityLabelsPreference"].texts()) {
    args.only({"affinityLabels", "antiAffinityLabelsPreference"});
  }

 private:
  std::unique_ptr<Filter> filter(const CycleState& cycle) const override {
    return together_.empty() ? nullptr : std::make_unique<FollowFilter>(cycle, together_);
  }

  /// For each label, the share of the Service's pods on these nodes that are in other domains.
  void score(const CycleState& cycle, Scoreboard& board) const override {
    if (apart_.empty()) return;
    const auto service = first_service_of(cycle);
    const NodeCounts& pods = cycle.cache.pod_index.matching(
        PodMatcher{service ? service->selector : Selector::nothing(), {cycle.pod.ns}});
    Scores scores = board.blank();
    const auto counted = [&](const NodeCounts::Entry& entry) {
      return scores.nodes().has(entry.node) ? entry.pods - entry.leaving : 0;
    };
    double total = 0;
    for (const NodeCounts::Entry& entry : pods) total += counted(entry);

    std::vector<double> sums(scores.all().size());
    for (const std::string& key : apart_) {
      const DomainCounts counts(cycle.nodes.topology(key), pods, counted);
      (scores.nodes() & counts.topology.labelled).for_each([&](NodeId node) {
        const double elsewhere = total == 0 ? 1 : (total - counts.around(node)) / total;
        sums[node] += top_score * elsewhere / static_cast<double>(apart_.size());
      });
    }
    scores.nodes().for_each([&](NodeId node) { scores[node] = static_cast<int>(sums[node]); });
    board.give(scores);
  }

  std::vector<std::string> together_;
  std::vector<std::string> apart_;
};

}  // namespace

PluginInfo service_affinity() {
  return {.name = "ServiceAffinity",
          .points = point::filters | point::score,
          .make = make_from_args<ServiceAffinity>,
          .is_default = false};
}

}  // namespace berth
