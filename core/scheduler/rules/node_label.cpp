#include "api/lists.hpp"
#include "scheduler/rules/table.hpp"

namespace berth {
namespace {

/// Labels that should be there, and labels that should not, whatever their values.
std::vector<Requirement> read_labels(const Setting& present, const Setting& absent) {
  std::vector<Requirement> requirements;
  for (const std::string& key : present.texts())
    requirements.push_back({key, Requirement::Operator::Exists, {}});
  for (const std::string& key : absent.texts()) {
    if (contains(present.texts(), key))
      absent.refuse("the label " + key + " cannot be both present and absent");
    requirements.push_back({key, Requirement::Operator::DoesNotExist, {}});
  }
  return requirements;
}

class LabelFilter final : public Filter {
 public:
  LabelFilter(const Cycle& cycle, const std::vector<Requirement>& required)
      : Filter(cycle), required_(required) {}

  void check(NodeId id, Objections& objections) const override {
    const Node& node = cycle_.nodes[id];
    for (const Requirement& requirement : required_) {
      if (requirement.matches(node.labels)) continue;
      objections.add("node(s) didn't have the requested labels", Remedy::None, [&] {
        return Evidence{"the scheduler's profile needs " + requirement.text(),
                        "the node " + say_label(node, requirement.key),
                        {node.title()}};
      });
    }
  }

 private:
  const std::vector<Requirement>& required_;
};

/// The retired rule by which an administrator steered every pod by node labels.
class NodeLabel final : public Rule {
 public:
  explicit NodeLabel(const Setting& args)
      : required_(read_labels(args["presentLabels"], args["absentLabels"])),
        preferred_(read_labels(args["presentLabelsPreference"], args["absentLabelsPreference"])) {}

 private:
  std::unique_ptr<Filter> filter(const Cycle& cycle) const override {
    return required_.empty() ? nullptr : std::make_unique<LabelFilter>(cycle, required_);
  }

  /// The share of the preferences that the node meets.
  void score(const Cycle& cycle, Scoreboard& board) const override {
    if (preferred_.empty()) return;
    Scores scores = board.blank();
    for (const Requirement& each : preferred_)
      scores.award(cycle.nodes.matching(Selector({each})), top_score);
    for (int& score : scores.all()) score /= static_cast<int>(preferred_.size());
    board.give(scores);
  }

  std::vector<Requirement> required_;
  std::vector<Requirement> preferred_;
};

}  // namespace

Ptr<Rule> node_label(const Setting& args) {
  return std::make_shared<NodeLabel>(
      args.only({"presentLabels", "absentLabels", "presentLabelsPreference", "absentLabelsPreference"}));
}

}  // namespace berth
