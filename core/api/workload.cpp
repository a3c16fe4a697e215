#include "api/workload.hpp"

#include "api/lists.hpp"
#include "api/text.hpp"

namespace berth {

bool is_workload(Kind kind) {
  constexpr std::array workloads{Kind::Deployment,  Kind::ReplicaSet, Kind::ReplicationController,
                                 Kind::StatefulSet, Kind::DaemonSet,  Kind::Job};
  return contains(workloads, kind);
}

Workload::Workload(Kind workload_kind, Value fields)
    : Object(workload_kind, std::move(fields)),
      selector(kind == Kind::ReplicationController ? Selector::equal_to(json["spec"]["selector"])
                                                   : Selector::from(json["spec"]["selector"])),
      replicas(json["spec"]["replicas"].integer()) {}

Service::Service(Value fields)
    : Object(of_kind, std::move(fields)),
      selector(json["spec"]["selector"].empty() ? Selector::nothing()
                                                : Selector::equal_to(json["spec"]["selector"])) {}

Budget::Budget(Value fields)
    : Object(of_kind, std::move(fields)),
      selector(Selector::from(json["spec"]["selector"])),
      disruptions_allowed(json["status"]["disruptionsAllowed"].integer()) {}

std::int64_t number_or_percent(const Value& value, std::int64_t total, Rounding rounding) {
  if (!value.is_text()) return value.integer();
  const std::string_view text = value.text();
  constexpr std::int64_t most = 1'000'000'000;
  const std::int64_t percent = std::min(parse_integer(text.substr(0, text.find('%'))).value_or(0), most);
  return (percent * total + (rounding == Rounding::Up ? 99 : 0)) / 100;
}

}  // namespace berth
