#include "page/search.hpp"

#include "api/columns/columns.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "page/cards.hpp"

namespace berth::page {
namespace {

constexpr std::size_t most_hits = 60;

/// The STATUS of a pod or a node.
class Statuses {
 public:
  explicit Statuses(Time now) : now_(now) {}

  std::string of(const Object& object) const {
    if (object.kind != Kind::Pod && object.kind != Kind::Node) return "";
    return status_of(object.kind == Kind::Pod ? of_pods_ : of_nodes_, object, now_).text();
  }

 private:
  Time now_;
  tables::Columns of_pods_ = tables::pod_columns();
  tables::Columns of_nodes_ = info(Kind::Node).columns();
};

std::string searched_text(const Object& object, const Statuses& statuses) {
  std::string text = object.title() + ' ' + statuses.of(object);
  for (const Member& label : object.labels.members()) {
    text.append(" ").append(label.key).append("=").append(label.value.text());
  }
  if (object.kind == Kind::Node) {
    const auto& node = static_cast<const Node&>(object);
    text.append(" ").append(state_of(&node)).append(" ").append(join(troubles_of(node), " "));
    for (const Taint& taint : node.taints) text.append(" ").append(taint.text());
  }
  return lower_case(text);
}

constexpr int worst_rank = 8;

/// From 0 to `worst_rank`. The name itself, then names that start with it, then names that hold it. Among
/// equals, the kinds that people look for come first.
int rank_of(const Object& object, const std::string& word) {
  const std::string name = lower_case(contains(word, '/') ? object.id() : object.name);
  const std::size_t at = name.find(word);
  int nearness = at == std::string::npos ? 3 : 2;
  if (at == 0) nearness = name == word ? 0 : 1;
  if (object.kind == Kind::Pod || object.kind == Kind::Node) return 1 + nearness;
  if (is_workload(object.kind) && !object.owner) return nearness == 0 ? 0 : 2 + nearness;
  return nearness == 0 ? 3 : 5 + nearness;
}

}  // namespace

Search::Search(const Cluster& cluster, std::string_view text) : words_(split(lower_case(trim(text)), " ")) {
  std::erase(words_, "");
  if (is_blank()) return;
  const Statuses statuses(cluster.now());
  std::array<std::vector<ObjectPtr>, worst_rank + 1> by_rank;
  for (const ObjectPtr& object : cluster.objects().all()) {
    if (object->kind == Kind::Event || !has_all_words(searched_text(*object, statuses))) continue;
    by_rank.at(rank_of(*object, words_.back())).push_back(object);
    found_.insert(object.get());
    if (object->kind == Kind::Node) nodes_.insert(object->name);
    if (object->kind == Kind::Pod) nodes_.insert(as<Pod>(object)->node_name);
  }
  for (const auto& equals : by_rank) append(hits_, equals);
}

bool Search::has_all_words(const std::string& text) const {
  return ranges::all_of(words_, [&](const std::string& word) {
    // Whoever looks for what is ready does not mean NotReady.
    return text.find(word == "ready" && text.starts_with("node ") ? " ready" : word) != std::string::npos;
  });
}

bool Search::leads_to(const std::string& node) const {
  return !is_blank() && (nodes_.contains(node) || has_all_words(lower_case(node)));
}

Value Search::json(const Cluster& cluster) const {
  if (is_blank()) return {};
  const Statuses statuses(cluster.now());
  Value shown = Value::array();
  for (const ObjectPtr& object : std::span(hits_).first(std::min(hits_.size(), most_hits))) {
    Value hit = subject_json(info(object->kind).name, object->ns, object->name);
    hit.set("status", statuses.of(*object));
    shown.push(std::move(hit));
  }
  return {{"count", hits_.size()}, {"shown", shown}};
}

}  // namespace berth::page
