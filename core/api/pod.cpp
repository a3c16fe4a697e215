#include "api/pod.hpp"

#include "api/lists.hpp"

namespace berth {
namespace {

constexpr std::array<std::string_view, 5> phase_names{"Pending", "Running", "Succeeded", "Failed", "Unknown"};

bool reports_resources(const Value& status) {
  const auto reports = [](const Value& container) { return container.has("resources"); };
  return ranges::any_of(status["containerStatuses"].items(), reports) ||
         ranges::any_of(status["initContainerStatuses"].items(), reports);
}

/// Whether both pods would parse to the same PodSpec.
bool ask_the_same(const Object& pod, const Object& other) {
  const Value& spec = pod.json["spec"];
  const Value& other_spec = other.json["spec"];
  const auto within = [](const Value& part, const Value& whole) {
    return ranges::all_of(part.members(), [&](const Member& field) {
      return field.key == "nodeName" || field.value == whole[field.key];
    });
  };
  return pod.ns == other.ns && !reports_resources(pod.json["status"]) &&
         !reports_resources(other.json["status"]) &&
         (spec.identity() == other_spec.identity() || (within(spec, other_spec) && within(other_spec, spec)));
}

}  // namespace

Pod::Pod(Value fields, const Pod* previous)
    : Object(of_kind, std::move(fields)),
      spec(previous && ask_the_same(*this, *previous)
               ? previous->spec
               : std::make_shared<PodSpec>(json["spec"], ns, json["status"])),
      node_name(json["spec"]["nodeName"].text()),
      nominated_node(json["status"]["nominatedNodeName"].text()),
      phase(named(phase_names, json["status"]["phase"].text(), Phase::Pending)),
      ready(condition_holds("Ready")),
      started(parse_time(json["status"]["startTime"].text())) {
  for (const Value& volume : volumes()) {
    if (const Value& claim = volume["persistentVolumeClaim"]; !claim.is_null()) {
      claims.push_back({claim["claimName"].text(), false});
    } else if (volume.has("ephemeral")) {
      claims.push_back({name + "-" + volume["name"].text(), true});
    }
  }
}

}  // namespace berth
