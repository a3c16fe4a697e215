#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string>

#include "api/object.hpp"

namespace berth {

/// A CronJob's schedule. Its times are in UTC, since the core has no table of time zones' offsets.
class Schedule {
 public:
  /// Five fields, a macro such as `@daily`, or `@every 90s`. Absent if it is none of these.
  static std::optional<Schedule> parse(std::string_view text);

  /// Absent if there is none in the next five years.
  std::optional<Time> first_after(Time time) const;

 private:
  bool has_day(std::chrono::sys_days day) const;

  /// Minutes, hours, days of the month, months, and days of the week.
  std::array<std::bitset<60>, 5> fields_;
  /// Where both kinds of day are restricted, a day of either will do.
  bool takes_either_day_ = false;
  Duration period_ = 0s;
};

struct CronJob : Object {
  static constexpr Kind of_kind = Kind::CronJob;

  enum class Concurrency : std::uint8_t { Allow, Forbid, Replace };

  explicit CronJob(Value fields);

  /// The Job for one of its times, without an owner.
  Value job_at(Time scheduled) const;

  std::optional<Schedule> schedule;
  Concurrency concurrency;
  bool suspend;
  std::optional<Duration> starting_deadline;
  std::int64_t successes_kept;
  std::int64_t failures_kept;
  std::optional<Time> last_scheduled;
};

}  // namespace berth
