#pragma once

#include <map>

#include "advice/findings/fields.hpp"
#include "advice/what_if/actions.hpp"

namespace berth::forecast {

/// What a change does to the objects that it names.
class Difference {
 public:
  /// All three have to outlive it.
  Difference(const Manifests& manifests, const ObjectSet& before, const ObjectSet& after);

  /// Whether it may alter where any pod can go, or what may be evicted. A new image does not.
  bool bears_on_placement() const;
  bool names(const std::string& object) const { return documents_.contains(object); }
  bool is_new(const std::string& object) const { return !object_titled(object, before_); }
  /// Whether it alters a field that the finding suspects, or one that keeps its object's pods apart.
  bool touches(const Finding& finding) const;
  /// Whether the workload's new template differs from its last only in what a snapshot drops, and the last
  /// has none of that. It may then be the same as the one in the real cluster, and start no rollout there.
  bool may_leave_alone(const std::string& workload) const;
  /// Puts first among the suspects the field that the change is likeliest to blame for, and gives its line.
  void blame(Finding& finding) const;

 private:
  /// The first value within the field that is other than it was. Absent if there is none, or the object is
  /// new.
  std::optional<FieldOf> changed_within(const FieldOf& field) const;
  FieldOf culprit_of(const Finding& finding) const;
  FieldOf culprit_of_outage(const Finding& finding, const Object& workload) const;

  const Manifests& manifests_;
  const ObjectSet& before_;
  const ObjectSet& after_;
  /// By title.
  std::map<std::string, const Document*> documents_;
};

}  // namespace berth::forecast
