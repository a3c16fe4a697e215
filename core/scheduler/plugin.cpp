#include "scheduler/plugin.hpp"

#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth {

void Filter::narrow_among(NodeSet& nodes, const NodeSet& suspects) const {
  Status status;
  (nodes & suspects).for_each([&](NodeId node) {
    status.causes.clear();
    check(node, status);
    if (!status.is_success()) nodes.remove(node);
  });
}

void Filter::narrow_among(NodeSet& nodes, const NodeCounts& suspects) const {
  NodeSet holders;
  for (const NodeCounts::Entry& entry : suspects) holders.add(entry.node);
  narrow_among(nodes, holders);
}

std::vector<Ptr<Pod>> Filter::pods_to_blame(std::span<const NodeId> nodes,
                                            const std::function<bool(const Pod&)>& is_meant) const {
  constexpr std::size_t few = 3;
  std::vector<Ptr<Pod>> found;
  for (const NodeId node : nodes) {
    for (const PodInfo& info : cycle_.cache.pods_on(node)) {
      if (is_meant(*info.pod)) found.push_back(info.pod);
    }
    if (found.size() >= few) break;
  }
  sort_by(found, [](const Ptr<Pod>& pod) { return pod->id(); });
  found.resize(std::min(found.size(), few));
  return found;
}

std::string say_where(std::span<const Ptr<Pod>> pods, std::string_view place) {
  const auto name = [](const Ptr<Pod>& pod) {
    if (pod->node_name.empty()) return tr("{} (nominated)", pod->id());
    return pod->deleted ? tr("{} (terminating)", pod->id()) : pod->id();
  };
  return tr_plural(std::ssize(pods), "{} is {}", "{} are {}", join_list(map_to(pods, name)), place);
}

std::vector<std::string> titles(std::span<const Ptr<Pod>> pods) { return map_to(pods, &Pod::title); }

std::string say_label(const Node& node, const std::string& key) {
  const Value* value = node.labels.find(key);
  return value ? tr("has {}={}", key, value->text()) : tr("has no label {}", key);
}

}  // namespace berth
