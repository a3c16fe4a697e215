#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "api/object.hpp"
#include "api/resources.hpp"
#include "api/taints.hpp"

namespace berth {

struct Node : Object {
  static constexpr Kind of_kind = Kind::Node;

  struct Image {
    std::string name;
    std::int64_t bytes;
  };

  explicit Node(Value fields);

  /// A node that reports no Ready condition, as a hand-written one does not, counts as Ready.
  bool ready() const { return condition("Ready").is_absent() || condition_holds("Ready"); }
  /// An administrator's word that the machine is off, so that its pods cannot still be running.
  bool is_out_of_service() const;
  /// Whether it asks to be spared this controller's pods, under the retired annotation `preferAvoidPods`.
  bool prefers_to_avoid(const Owner& controller) const;
  /// Whether its kubelet says that it can do this.
  bool declares(const std::string& feature) const;
  /// Each image once for each of its names.
  std::vector<Image> images() const;

  /// Whether it would take the same pods as `other`, which a heartbeat does not change.
  bool offers_the_same_as(const Node& other) const {
    return unschedulable == other.unschedulable && taints == other.taints && labels == other.labels &&
           allocatable == other.allocatable && declared_features == other.declared_features;
  }

  bool unschedulable;
  std::vector<Taint> taints;
  ResourceList allocatable;
  /// `status.images`.
  Value image_list;
  Value declared_features;
};

}  // namespace berth
