#include "scheduler/cache/node_index.hpp"

#include <numeric>

#include "base/lists.hpp"
#include "base/unshared.hpp"

namespace berth {
namespace {

/// Domains are numbered in the order of their first nodes, and a value that no node has any more gets none.
Topology divide(const LabelColumn& column, const std::string& key) {
  const std::size_t nodes = column.value_of.size();
  Topology topology{key, {}, std::vector<int>(nodes), {""}, std::vector<NodeId>(nodes), {}};
  std::vector<int> domains(column.values.size());
  for (NodeId id = 0; id < std::ssize(column.value_of); ++id) {
    const int value = column.value_of[id];
    if (value == LabelColumn::absent) continue;
    if (domains[value] == Topology::unlabelled) {
      domains[value] = topology.domains();
      topology.values.push_back(column.values[value]);
    }
    topology.domain_of[id] = domains[value];
    topology.labelled.add(id);
  }

  // A counting sort. Filling each domain from its end leaves `starts` at its beginning.
  topology.starts.resize(topology.domains() + 1);
  for (const int domain : topology.domain_of) ++topology.starts[domain];
  std::partial_sum(topology.starts.begin(), topology.starts.end(), topology.starts.begin());
  for (auto id = static_cast<NodeId>(nodes); id-- > 0;) {
    topology.nodes_by_domain[--topology.starts[topology.domain_of[id]]] = id;
  }
  return topology;
}

}  // namespace

void LabelColumn::set(NodeId id, const Node* node, const std::string& key) {
  if (id >= std::ssize(value_of)) value_of.resize(id + 1, absent);
  const Value* label = node ? node->labels.find(key) : nullptr;
  value_of[id] = absent;
  if (!label) return;
  const auto [number, is_new] = numbers.try_emplace(label->text(), static_cast<int>(values.size()));
  if (is_new) values.push_back(label->text());
  value_of[id] = number->second;
}

void NodeIndex::set(NodeId id, Ptr<Node> node) {
  if (id >= std::ssize(nodes_)) nodes_.resize(id + 1);
  const Ptr<Node> old = std::exchange(nodes_[id], std::move(node));
  const Node* now = nodes_[id].get();
  all_.set(id, now != nullptr);
  cordoned_.set(id, now != nullptr && now->unschedulable);

  const bool came_or_went = !old || !now;
  if (came_or_went || old->labels != now->labels) {
    by_label_ = std::make_shared<ByLabel>();
    std::erase_if(columns_, [](const auto& entry) { return entry.second.use_count() > 1; });
    for (const auto& [key, column] : columns_) column->set(id, now, key);
  }
  if (came_or_went) taints_.reset();
  if (taints_ && old->taints != now->taints) retaint(id);
  if (!came_or_went && old->image_list == now->image_list) return;
  if (images_.use_count() > 1) images_ = std::make_shared<std::optional<Images>>();
  if (!images_->has_value()) return;
  if (old) remove_images(id, *old);
  if (now) add_images(id);
}

void NodeIndex::retaint(NodeId id) {
  std::vector<Tainted>& taints = unshared(taints_);
  for (Tainted& each : taints) each.nodes.remove(id);
  for (const Taint& taint : nodes_[id]->taints) {
    const auto is_it = [&](const Tainted& each) {
      return each.taint.key == taint.key && each.taint.value == taint.value &&
             each.taint.effect == taint.effect;
    };
    auto known = ranges::find_if(taints, is_it);
    if (known == taints.end()) known = taints.insert(known, {taint, {}});
    known->nodes.add(id);
  }
  std::erase_if(taints, [](const Tainted& each) { return each.nodes.empty(); });
}

void NodeIndex::add_images(NodeId id) const {
  for (const Node::Image& each : nodes_[id]->images()) {
    Image& image = (*images_)->try_emplace(each.name, Image{each.bytes, id, {}}).first->second;
    if (id < image.first) image = {each.bytes, id, std::move(image.nodes)};
    image.nodes.add(id);
  }
}

void NodeIndex::remove_images(NodeId id, const Node& old) {
  Images& images = **images_;
  for (const Node::Image& each : old.images()) {
    const auto entry = images.find(each.name);
    if (entry == images.end()) continue;
    Image& image = entry->second;
    image.nodes.remove(id);
    if (image.first != id) continue;
    if (image.nodes.empty()) {
      images.erase(entry);
      continue;
    }
    while (!image.nodes.has(image.first)) ++image.first;
    const auto reported = nodes_[image.first]->images();
    image.bytes =
        ranges::find_if(reported, [&](const Node::Image& other) { return other.name == each.name; })->bytes;
  }
}

const Topology& NodeIndex::topology(const std::string& key) const {
  Ptr<Topology>& topology = by_label_->topologies[key];
  if (topology) return *topology;
  std::shared_ptr<LabelColumn>& column = columns_[key];
  if (!column) {
    column = std::make_shared<LabelColumn>();
    for (NodeId id = 0; id < std::ssize(nodes_); ++id) column->set(id, nodes_[id].get(), key);
  }
  topology = std::make_shared<Topology>(divide(*column, key));
  return *topology;
}

const NodeSet& NodeIndex::matching(const Requirement& requirement) const {
  const auto [entry, is_new] = by_label_->by_requirement.try_emplace(requirement.text());
  if (!is_new) return entry->second;
  const Topology& by_value = topology(requirement.key);
  for (int domain = 0; domain < by_value.domains(); ++domain) {
    if (!requirement.accepts(domain == Topology::unlabelled ? nullptr : &by_value.values[domain])) continue;
    for (const NodeId id : by_value.members(domain)) entry->second.add(id);
  }
  return entry->second;
}

NodeSet NodeIndex::matching(const NodeTerm& term) const {
  if (term.empty()) return {};
  NodeSet nodes = all_;
  for (const Requirement& requirement : term.labels) nodes &= matching(requirement);
  for (const Requirement& requirement : term.names) {
    nodes.keep_if([&](NodeId id) { return requirement.accepts(&nodes_[id]->name); });
  }
  return nodes;
}

NodeSet NodeIndex::matching(const NodeSelector& selector) const {
  NodeSet nodes;
  for (const NodeTerm& term : selector.terms) nodes |= matching(term);
  return nodes;
}

NodeSet NodeIndex::matching(const Selector& selector) const {
  NodeSet nodes = all_;
  for (const Requirement& requirement : selector.requirements()) nodes &= matching(requirement);
  return nodes;
}

const std::vector<NodeIndex::Tainted>& NodeIndex::taints() const {
  if (taints_) return *taints_;
  std::vector<Tainted> taints;
  std::unordered_map<std::string, std::size_t> places;
  all_.for_each([&](NodeId id) {
    for (const Taint& taint : nodes_[id]->taints) {
      const auto [place, is_new] = places.try_emplace(taint.text(), taints.size());
      if (is_new) taints.push_back({taint, {}});
      taints[place->second].nodes.add(id);
    }
  });
  taints_ = std::make_shared<std::vector<Tainted>>(std::move(taints));
  return *taints_;
}

NodeSet NodeIndex::repelling(std::span<const Toleration> tolerations) const {
  NodeSet repelling;
  for (const auto& [taint, nodes] : taints()) {
    if (repels(taint, tolerations)) repelling |= nodes;
  }
  return repelling;
}

const NodeIndex::Image* NodeIndex::image(const std::string& name) const {
  std::optional<Images>& images = *images_;
  if (!images) {
    images.emplace();
    all_.for_each([&](NodeId id) { add_images(id); });
  }
  const auto found = images->find(name);
  return found == images->end() ? nullptr : &found->second;
}

}  // namespace berth
