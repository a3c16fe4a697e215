#include "api/node.hpp"

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/parsing/reader.hpp"

namespace berth {

Node::Node(Value fields)
    : Object(of_kind, std::move(fields)),
      unschedulable(json["spec"]["unschedulable"].boolean()),
      taints(map_to(json["spec"]["taints"].items(), Taint::from)),
      allocatable(json["status"]["allocatable"]),
      image_list(json["status"]["images"]),
      declared_features(json["status"]["declaredFeatures"]) {}

bool Node::declares(const std::string& feature) const {
  return contains(declared_features.items(), Value(feature));
}

bool Node::is_out_of_service() const {
  return !ready() &&
         ranges::any_of(taints, [](const Taint& taint) { return taint.key == system_taint::out_of_service; });
}

bool Node::prefers_to_avoid(const Owner& controller) const {
  const std::string& text = annotation("scheduler.alpha.kubernetes.io/preferAvoidPods").text();
  if (text.empty()) return false;
  Value entries;
  try {
    entries = parse_json(text)["preferAvoidPods"];
  } catch (const Error&) {
    return false;  // Kubernetes too passed over an annotation that it could not read.
  }
  return ranges::any_of(entries.items(), [&](const Value& entry) {
    const Value& avoided = entry["podSignature"]["podController"];
    if (avoided["kind"].text() != controller.kind_name) return false;
    // Hand-written objects have no uid, so there the name has to do.
    if (controller.uid.empty() || avoided["uid"].empty()) return avoided["name"].text() == controller.name;
    return avoided["uid"].text() == controller.uid;
  });
}

std::vector<Node::Image> Node::images() const {
  std::vector<Image> images;
  for (const Value& image : image_list.items()) {
    for (const Value& each : image["names"].items())
      images.push_back({each.text(), image["sizeBytes"].integer()});
  }
  return images;
}

}  // namespace berth
