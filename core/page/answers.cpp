#include "page/answers.hpp"

#include <set>

#include "advice/findings/fields.hpp"
#include "base/lists.hpp"

namespace berth::page {
namespace {

constexpr std::size_t most_listed = 100;
/// A view draws all of these, or marks them in the picture.
constexpr std::array<std::string_view, 7> whole_lists{"timeline", "availability", "steps", "nodes",
                                                      "points",   "before",       "after"};

void cut_long_lists(Value& json) {
  if (!json.is_map()) return;
  Value totals;
  for (Member& member : json.edit_members()) {
    if (!member.value.is_array()) continue;
    std::vector<Value>& items = member.value.edit_items();
    if (items.size() > most_listed && !contains(whole_lists, member.key)) {
      totals.set(member.key, items.size());
      items.resize(most_listed);
    }
    for (Value& item : items) cut_long_lists(item);
  }
  if (!totals.is_null()) json.set("totals", std::move(totals));
}

/// A view counts the moments that are alike, and quotes the first.
void drop_repeated_texts(std::vector<Value>& timeline) {
  Value seconds;
  std::vector<std::string> told;
  for (Value& moment : timeline) {
    if (moment["seconds"] != seconds) told.clear();
    seconds = moment["seconds"];
    if (contains(told, moment["event"].text())) {
      moment.erase("text");
    } else {
      told.push_back(moment["event"].text());
    }
  }
}

/// Findings that differ only in their objects go together. Groups keep the order of their first findings.
Value like_findings(std::span<const Value> findings) {
  struct Group {
    Value key;
    Value json;
    /// Those that `json` lists already.
    std::set<std::string> nodes = {};
  };
  std::vector<Group> groups;
  for (Value finding : findings) {
    const Value key{{"area", finding["area"]},
                    {"severity", finding["severity"]},
                    {"rule", finding["rule"]},
                    {"cause", finding["cause"]}};
    auto group = ranges::find_if(groups, [&](const Group& each) { return each.key == key; });
    if (group == groups.end()) group = groups.insert(group, Group{key, key});
    for (const Value& node : finding["nodes"].items()) {
      if (group->nodes.insert(node.text()).second) group->json.edit("nodes").push(node);
    }
    finding.erase("nodes");
    group->json.edit("findings").push(std::move(finding));
  }
  return Value::array(map_to(groups, &Group::json));
}

}  // namespace

Value answer_for_view(Value answer) {
  if (answer.has("timeline")) {
    drop_repeated_texts(answer.edit("timeline").edit_items());
    // A workload's chart has its budget.
    std::erase_if(answer.edit("availability").edit_items(), [](const Value& each) {
      return is_title_of(Kind::PodDisruptionBudget, each["object"].text());
    });
  }
  // The views of a what-if and of `survive` tell of the same harms in their own ways.
  if (answer.has("findings") && !answer.has("timeline") && !answer.has("points"))
    answer.set("likeFindings", like_findings(answer["findings"].items()));
  answer.erase("findings");
  cut_long_lists(answer);
  return answer;
}

}  // namespace berth::page
