#include "scheduler/queueing_hint.hpp"

#include <map>

#include "base/hash.hpp"
#include "base/lists.hpp"

namespace berth {
namespace {

/// What a node could offer a pod at best: all but what the pods that it cannot preempt have.
class NodeAtBest {
 public:
  NodeAtBest(Ptr<Node> node, QueueingHint::PodsOn pods_on)
      : node_(std::move(node)), pods_on_(std::move(pods_on)) {}

  bool could_host(const Pod& pod) {
    // Replicas wait next to each other.
    if (pod.spec != last_spec_) last_answer_ = node_ && admits(*pod.spec) && has_room_for(*pod.spec);
    last_spec_ = pod.spec;
    return last_answer_;
  }

 private:
  bool admits(const PodSpec& spec) const {
    const auto keeps_off = [&](const Taint& taint) { return repels(taint, spec.tolerations); };
    return ranges::none_of(node_->taints, keeps_off) && spec.selects(node_->name, node_->labels);
  }

  bool has_room_for(const PodSpec& spec) {
    const ResourceList& room = room_at(spec.priority);
    // The scheduler rounds to whole millicores and bytes, which can give it one more than there is.
    const auto fits = [&](std::string_view name, Quantity rounding) {
      return spec.requests[name].is_zero() || spec.requests[name] <= room[name] + rounding;
    };
    return fits("cpu", Quantity::of_millis(1)) && fits("memory", Quantity::of_units(1));
  }

  const ResourceList& room_at(std::int32_t priority) {
    const auto [entry, is_new] = room_by_priority_.try_emplace(priority, node_->allocatable);
    if (!is_new) return entry->second;
    ResourceList& room = entry->second;
    for (const auto& pod : pods_on_(*node_)) {
      if (pod->finished() || pod->spec->priority < priority) continue;
      for (const std::string name : {"cpu", "memory"}) room.set(name, room[name] - pod->spec->requests[name]);
    }
    return room;
  }

  Ptr<Node> node_;
  QueueingHint::PodsOn pods_on_;
  std::map<std::int32_t, ResourceList> room_by_priority_;
  Ptr<PodSpec> last_spec_;
  bool last_answer_ = false;
};

std::uint64_t anchor_of_node(const std::string& name) { return stable_hash(name); }

/// Whether `gone` may have kept `waiting` off other nodes than its own.
bool may_have_barred(const Pod& gone, const Pod& waiting) {
  const auto is_against_it = [&](const PodTerm& term) { return term.pods.selector.matches(waiting.labels); };
  const bool may_share_a_claim = !gone.claims.empty() && !waiting.claims.empty() && gone.ns == waiting.ns;
  return may_share_a_claim || waiting.claims_devices ||
         ranges::any_of(gone.spec->anti_affinity.required, is_against_it);
}

QueueingHint hint_for_pod(const Ptr<Pod>& before, const Ptr<Pod>& after, ClusterEvents events,
                          const ObjectSet& objects, const QueueingHint::PodsOn& pods_on) {
  const Pod& pod = after ? *after : *before;
  QueueingHint hint{anchors_of(pod.labels)};
  hint.anchors.push_back(anchor_of_node(pod.node_name));
  if (before && after && before->labels != after->labels) append(hint.anchors, anchors_of(before->labels));
  if ((events & cluster_event::pod_left) == 0) return hint;
  const std::string& left = before->node_name.empty() ? before->nominated_node : before->node_name;
  hint.may_help = [before,
                   node = NodeAtBest(objects.find<Node>("", left), pods_on)](const Pod& waiting) mutable {
    return node.could_host(waiting) || may_have_barred(*before, waiting);
  };
  return hint;
}

QueueingHint hint_for_node(const Ptr<Node>& after, ClusterEvents events,
                           const QueueingHint::PodsOn& pods_on) {
  const bool has_opened = (events & cluster_event::node_opened) != 0;
  const auto counts_by_taints = [](const SpreadConstraint& each) {
    return each.required && each.honours_taints;
  };
  const auto may_help = [=, node = NodeAtBest(after, pods_on)](const Pod& waiting) mutable {
    return ranges::any_of(waiting.spec->spread, counts_by_taints) || (has_opened && node.could_host(waiting));
  };
  return {{anchor_of_node(after->name)}, may_help};
}

}  // namespace

std::optional<QueueingHint> QueueingHint::for_change(const ObjectPtr& before, const ObjectPtr& after,
                                                     ClusterEvents events, const ObjectSet& objects,
                                                     const PodsOn& pods_on) {
  const Kind kind = (after ? after : before)->kind;
  if (kind == Kind::Pod) return hint_for_pod(as<Pod>(before), as<Pod>(after), events, objects, pods_on);
  // Other labels make other domains.
  const bool keeps_its_domains = kind == Kind::Node && before && after && before->labels == after->labels;
  if (keeps_its_domains) return hint_for_node(as<Node>(after), events, pods_on);
  return std::nullopt;
}

std::vector<std::uint64_t> anchors_watched_by(const Pod* pod, std::span<const std::string> witnesses) {
  if (!pod) return Selector().anchors();
  std::vector<std::uint64_t> anchors = map_to(witnesses, anchor_of_node);
  for (const SpreadConstraint& constraint : pod->spec->spread) {
    if (constraint.required) append(anchors, constraint.selector.anchors());
  }
  for (const PodAffinity* affinity : {&pod->spec->affinity, &pod->spec->anti_affinity}) {
    for (const PodTerm& term : affinity->required) append(anchors, term.pods.selector.anchors());
  }
  return anchors;
}

}  // namespace berth
