#include "scheduler/plugins/registry.hpp"

namespace berth {
namespace {

/// The retired plugin by which a node asked to be spared one controller's pods.
class NodePreferAvoidPods final : public Plugin {
  void score(const CycleState& cycle, Scoreboard& board) const override {
    const auto& owner = cycle.pod.owner;
    const bool replicated =
        owner && (owner->kind == Kind::ReplicaSet || owner->kind == Kind::ReplicationController);
    Scores scores = board.blank();
    scores.nodes().for_each([&](NodeId node) {
      scores[node] = replicated && cycle.nodes[node].prefers_to_avoid(*owner) ? 0 : top_score;
    });
    board.give(scores);
  }
};

}  // namespace

PluginInfo node_prefer_avoid_pods() {
  return {.name = "NodePreferAvoidPods",
          .points = point::score,
          .make = make_without_args<NodePreferAvoidPods>,
          .is_default = false};
}

}  // namespace berth
