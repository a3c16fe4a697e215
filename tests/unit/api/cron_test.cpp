#include "api/cron.hpp"

#include <doctest/doctest.h>

namespace berth {
namespace {

/// From a Thursday.
std::string next_time_of(std::string_view text) {
  const auto schedule = Schedule::parse(text);
  if (!schedule) return "refused";
  const auto next = schedule->first_after(*parse_time("2026-01-01T10:20:30Z"));
  return next ? format_time(*next) : "never";
}

}  // namespace

TEST_CASE("a schedule takes lists, ranges, steps, names and macros") {
  CHECK(next_time_of("* * * * *") == "2026-01-01T10:21:00Z");
  CHECK(next_time_of("5/15 * * * *") == "2026-01-01T10:35:00Z");
  CHECK(next_time_of("0 8-10,22 * * ?") == "2026-01-01T22:00:00Z");
  CHECK(next_time_of("30 2 * mar MON") == "2026-03-02T02:30:00Z");
  CHECK(next_time_of("@weekly") == "2026-01-04T00:00:00Z");
  CHECK(next_time_of("@every 90s") == "2026-01-01T10:22:00Z");
}

TEST_CASE("where a schedule restricts both kinds of day, either will do") {
  CHECK(next_time_of("0 0 13 * fri") == "2026-01-02T00:00:00Z");
  CHECK(next_time_of("0 0 13 * *") == "2026-01-13T00:00:00Z");
  CHECK(next_time_of("0 0 */1 * mon") == "2026-01-05T00:00:00Z");
  CHECK(next_time_of("0 0 */2 * mon") == "2026-01-03T00:00:00Z");
}

TEST_CASE("a schedule may be wrong, or name a day that never comes") {
  CHECK(next_time_of("0 0 30 2 *") == "never");
  for (const char* text : {"60 * * * *", "* * * *", "5-1 * * * *", "*/0 * * * *", "a * * * *"})
    CHECK(next_time_of(text) == "refused");
}

}  // namespace berth
