#include "base/lists.hpp"
#include "base/wording.hpp"
#include "scheduler/plugins/registry.hpp"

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

constexpr Cause labels_mismatch{.message = "node(s) didn't have the requested labels",
                                .code = Code::UnschedulableAndUnresolvable};

class LabelFilter final : public Filter {
 public:
  LabelFilter(const CycleState& cycle, const std::vector<Requirement>& required)
      : Filter(cycle), required_(required) {}

  void check(NodeId id, Status& status) const override {
    const Node& node = cycle_.nodes[id];
    for (const Requirement& requirement : required_) {
      if (requirement.matches(node.labels)) continue;
      status.add(labels_mismatch, [&] {
        return Evidence{tr("the scheduler's profile needs {}", requirement.text()),
                        tr("the node {}", say_label(node, requirement.key)),
                        {node.title()}};
      });
    }
  }

 private:
  const std::vector<Requirement>& required_;
};

/// The retired plugin by which an administrator steered every pod by node labels.
class NodeLabel final : public Plugin {
 public:
  explicit NodeLabel(const Setting& args)
      : required_(read_labels(args["presentLabels"], args["absentLabels"])),
        preferred_(read_labels(args["presentLabelsPreference"], args["absentLabelsPreference"])) {
    args.only({"presentLabels", "absentLabels", "presentLabelsPreference", "absentLabelsPreference"});
  }

 private:
  std::unique_ptr<Filter> filter(const CycleState& cycle) const override {
    return required_.empty() ? nullptr : std::make_unique<LabelFilter>(cycle, required_);
  }

  /// The share of the preferences that the node meets.
  void score(const CycleState& cycle, Scoreboard& board) const override {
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

PluginInfo node_label() {
  return {.name = "NodeLabel",
          .points = point::filter | point::score,
          .make = make_from_args<NodeLabel>,
          .is_default = false};
}

}  // namespace berth
