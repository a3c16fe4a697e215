// The kinds that stand over a set of pods.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "api/object.hpp"
#include "api/selector.hpp"

namespace berth {

inline constexpr std::string_view template_hash_label = "pod-template-hash";

/// Whether objects of `kind` make pods from a template. A CronJob makes Jobs, and is not one.
bool is_workload(Kind kind);

/// The parts of a pod's template, or of a claim's.
struct Template {
  explicit Template(const Value& json);

  std::string name;
  Labels labels;
  Value annotations;
  Value finalizers;
  Value spec;
};

/// A ReplicaSet or a ReplicationController, and what the other workloads have in common with those.
struct Workload : Object {
  /// Of its pods, as its status last counted them.
  struct Counts {
    std::int64_t replicas = 0;
    std::int64_t updated = 0;
    std::int64_t ready = 0;
    std::int64_t available = 0;
  };

  Workload(Kind workload_kind, Value fields);

  const Value& pod_template() const { return json["spec"]["template"]; }
  /// As it is written, for an object that is to have the same.
  const Value& selector_json() const { return json["spec"]["selector"]; }
  bool has_same_spec(const Workload& other) const { return json["spec"] == other.json["spec"]; }

  Selector selector;
  /// 0 for a DaemonSet or a Job.
  std::int64_t replicas;
  std::int64_t min_ready_seconds;
  std::int64_t revision_history_limit;
  /// How often a hash of its template has named an object that was already there.
  std::int64_t collision_count;
  Counts counts;
};

struct Deployment : Workload {
  static constexpr Kind of_kind = Kind::Deployment;

  explicit Deployment(Value fields);

  bool paused;
  /// It replaces its pods a few at a time, and not all at once.
  bool is_rolling;
  /// How far above its replicas a rollout may go, and how far below them it may dip.
  std::int64_t max_surge;
  std::int64_t max_unavailable = 0;
  Duration progress_deadline;
};

struct StatefulSet : Workload {
  static constexpr Kind of_kind = Kind::StatefulSet;

  explicit StatefulSet(Value fields);

  std::vector<Template> claim_templates;
  /// The labels that its selector asks for outright, which its claims get.
  Labels match_labels;
  std::string service_name;
  /// Its pods have the ordinals from this one, for `replicas`.
  std::int64_t first_ordinal;
  /// Counted from `first_ordinal`. The pods below it stay at the current revision.
  std::int64_t partition;
  /// How many pods a rollout may have down at once. At least 1.
  std::int64_t max_unavailable;
  /// `OrderedReady`, as opposed to `Parallel`.
  bool is_ordered;
  bool updates_on_delete;
  bool deletes_claims_when_deleted;
  bool deletes_claims_when_scaled;
  /// From its status, and empty until it has one.
  std::string current_revision;
  std::string update_revision;
};

struct DaemonSet : Workload {
  static constexpr Kind of_kind = Kind::DaemonSet;

  explicit DaemonSet(Value fields);

  /// Both are a part of the `nodes` that should run its pod.
  std::int64_t max_surge(std::int64_t nodes) const;
  std::int64_t max_unavailable(std::int64_t nodes) const;

  bool updates_on_delete;
};

/// A ControllerRevision: one template that a StatefulSet or a DaemonSet has had.
struct Revision : Object {
  static constexpr Kind of_kind = Kind::ControllerRevision;

  explicit Revision(Value fields);

  Value pod_template() const;

  std::int64_t number;
};

struct Service : Object {
  static constexpr Kind of_kind = Kind::Service;

  explicit Service(Value fields);

  /// Matches nothing where the Service has no selector.
  Selector selector;
};

enum class Rounding : std::uint8_t { Down, Up };

/// A number, or a percentage of `total` such as "25%".
std::int64_t number_or_percent(const Value& value, std::int64_t total, Rounding rounding);

}  // namespace berth
