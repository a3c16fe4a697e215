#include "input/newer_fields.hpp"

#include <fmt/core.h>

#include <array>

#include "api/object.hpp"
#include "api/pod_spec.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace berth {
namespace {

/// Nothing in these has a say in whether a pod is made, placed or evicted.
constexpr auto inert_parts = std::to_array<std::string_view>(
    {"configMap", "dnsConfig", "downwardAPI", "env", "envFrom", "ephemeralContainers", "hostAliases",
     "lifecycle", "livenessProbe", "managedFields", "projected", "readinessProbe", "secret",
     "securityContext", "startupProbe", "volumeMounts"});

constexpr std::array inert_kinds{Kind::ControllerRevision, Kind::Event, Kind::Lease, Kind::Service};

/// `spec.containers[2].env[0].name` as spec, containers, env and name.
std::vector<std::string> steps_of(std::string_view path) {
  return map_to(split(path, "."), [](const std::string& step) { return step.substr(0, step.find('[')); });
}

/// Whether the kubelet holds more for the whole pod than its spec asks for, as it does until a resize is
/// done.
bool holds_more_than_it_asks(const Value& pod) {
  const Value& status = pod["status"];
  ResourceList held(status["allocatedResources"]);
  held.raise_to(ResourceList(status["resources"]["requests"]));
  Value heeded = status;
  heeded.erase("allocatedResources");
  heeded.erase("resources");
  const ResourceList counted = PodSpec(pod["spec"], "", heeded).requests;
  // A pod with no request still gets the least share of the processors that a cgroup can have.
  const Quantity slack = Quantity::of_millis(2);
  return ranges::any_of(
      held, [&](const ResourceList::Entry& each) { return each.amount > counted[each.name] + slack; });
}

/// A pod stands for its controller, so that a gap does not grow with the number of replicas.
std::string title_to_blame(Kind kind, const Value& written) {
  if (info(kind).gate == Feature::DynamicResourceAllocation) return std::string(all_devices_title);
  const Object object(kind, written);
  if (kind != Kind::Pod || !object.owner || object.owner->kind == Kind::Node) return object.title();
  return object.owner_title();
}

}  // namespace

std::optional<Gap> gap_for_newer_field(Kind kind, const Value& written, const Problem& warning) {
  const std::vector<std::string> steps = steps_of(warning.path);
  const auto is_inert = [](const std::string& step) { return contains(inert_parts, step); };
  if (contains(inert_kinds, kind) || ranges::any_of(steps, is_inert)) return std::nullopt;

  std::string object = title_to_blame(kind, written);
  // A status reports what has happened. Only the room that a pod holds bears on what happens next.
  if (steps.front() == "status") {
    const bool is_room =
        kind == Kind::Pod && (steps.back() == "allocatedResources" || steps.back() == "resources");
    if (!is_room || !holds_more_than_it_asks(written)) return std::nullopt;
    object = "Node " + written["spec"]["nodeName"].text();
  }
  const bool is_value = warning.type == Problem::Type::UnknownValue;
  return Gap{
      Gap::Reason::UnknownField,
      Gap::Could::Either,
      fmt::format(
          "A {} has {} {}, which is of a newer Kubernetes or behind a feature gate, and which Berth ignores.",
          info(kind).name, is_value ? "a value in" : "the field", join(steps, ".")),
      "Look up what it does in your cluster's version.",
      {std::move(object)}};
}

}  // namespace berth
