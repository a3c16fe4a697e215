#include "api/node.hpp"

#include "api/lists.hpp"

namespace berth {

Node::Node(Value fields)
    : Object(of_kind, std::move(fields)),
      unschedulable(json["spec"]["unschedulable"].boolean()),
      taints(map_to(json["spec"]["taints"].items(), Taint::from)),
      allocatable(json["status"]["allocatable"]),
      image_list(json["status"]["images"]) {}

std::vector<Node::Image> Node::images() const {
  std::vector<Image> images;
  for (const Value& image : image_list.items()) {
    for (const Value& each : image["names"].items())
      images.push_back({each.text(), image["sizeBytes"].integer()});
  }
  return images;
}

}  // namespace berth
