#include "api/error.hpp"
#include "api/lists.hpp"
#include "api/manifest/reader.hpp"
#include "scheduler/rules/table.hpp"

namespace berth {
namespace {

bool avoids(const Node& node, const Owner& owner) {
  const std::string& annotation = node.annotation("scheduler.alpha.kubernetes.io/preferAvoidPods").text();
  if (annotation.empty()) return false;
  const auto names_owner = [&](const Value& entry) {
    const Value& controller = entry["podSignature"]["podController"];
    // Hand-written objects have no uid, so there the name has to do.
    const bool by_name = owner.uid.empty() || controller["uid"].empty();
    return controller["kind"].text() == owner.kind_name &&
           (by_name ? controller["name"].text() == owner.name : controller["uid"].text() == owner.uid);
  };
  try {
    return ranges::any_of(parse_json(annotation)["preferAvoidPods"].items(), names_owner);
  } catch (const Error&) {
    return false;  // Kubernetes too passed over an annotation that it could not read.
  }
}

/// The retired rule by which a node asked to be spared one controller's pods.
class NodePreferAvoidPods final : public Rule {
  void score(const Cycle& cycle, Scoreboard& board) const override {
    const auto& owner = cycle.pod.owner;
    const bool replicated =
        owner && (owner->kind == Kind::ReplicaSet || owner->kind == Kind::ReplicationController);
    Scores scores = board.blank();
    scores.nodes().for_each(
        [&](NodeId node) { scores[node] = replicated && avoids(cycle.nodes[node], *owner) ? 0 : top_score; });
    board.give(scores);
  }
};

}  // namespace

Ptr<Rule> node_prefer_avoid_pods(const Setting& /*args*/) { return std::make_shared<NodePreferAvoidPods>(); }

}  // namespace berth
