#include "api/cron.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace berth {
namespace {

struct CronField {
  std::int64_t first;
  std::int64_t last;
  /// The names of its values from the first on, separated by spaces.
  std::string_view names = {};
};

constexpr std::array<CronField, 5> cron_fields{{{0, 59},
                                                {0, 23},
                                                {1, 31},
                                                {1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"},
                                                {0, 6, "sun mon tue wed thu fri sat"}}};

constexpr auto cron_macros = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"@hourly", "0 * * * *"},
    {"@daily", "0 0 * * *"},
    {"@midnight", "0 0 * * *"},
    {"@weekly", "0 0 * * 0"},
    {"@monthly", "0 0 1 * *"},
    {"@yearly", "0 0 1 1 *"},
    {"@annually", "0 0 1 1 *"},
});

bool is_wildcard(const std::string& text) { return text == "*" || text == "?"; }

/// Deliberately, as in Kubernetes: "*/1" does, but "*/2" and "1-31" do not.
bool means_any_day(const std::string& text) {
  return ranges::any_of(split(text, ","), [](const std::string& item) {
    const auto parts = split(item, "/");
    return is_wildcard(parts.front()) && (parts.size() == 1 || parts.back() == "1");
  });
}

std::optional<std::int64_t> cron_value(const std::string& word, const CronField& field) {
  const auto names = split(field.names, " ");
  const auto name = std::find(names.begin(), names.end(), lower_case(word));
  if (!word.empty() && name != names.end()) return field.first + (name - names.begin());
  const auto number = parse_integer(word);
  return number && *number >= field.first && *number <= field.last ? number : std::nullopt;
}

/// A list of ranges with steps: "1,10-20/2,*/15".
std::optional<std::bitset<60>> cron_values(const std::string& text, const CronField& field) {
  std::bitset<60> values;
  for (const std::string& item : split(text, ",")) {
    const auto parts = split(item, "/");
    const auto ends = split(parts.front(), "-");
    const bool is_whole = is_wildcard(parts.front());
    const bool is_open = is_whole || (ends.size() == 1 && parts.size() > 1);
    const auto first = is_whole ? field.first : cron_value(ends.front(), field);
    const auto last = is_open ? field.last : cron_value(ends.back(), field);
    const auto step = parts.size() > 1 ? parse_integer(parts.back()) : 1;
    if (!first || !last || !step || *first > *last || *step < 1 || parts.size() > 2 || ends.size() > 2)
      return std::nullopt;
    for (std::int64_t value = *first; value <= *last; value += std::min(*step, field.last + 1))
      values[static_cast<std::size_t>(value)] = true;
  }
  return values;
}

}  // namespace

std::optional<Schedule> Schedule::parse(std::string_view text) {
  Schedule schedule;
  if (constexpr std::string_view every = "@every "; text.starts_with(every)) {
    const auto period = parse_duration(text.substr(every.size()));
    schedule.period_ = std::max<Duration>(period.value_or(0s), 1s);
    return period ? std::optional(schedule) : std::nullopt;
  }
  for (const auto& [macro, fields] : cron_macros) {
    if (text == macro) text = fields;
  }
  auto words = split(text, " ");
  std::erase(words, "");
  if (words.size() != cron_fields.size()) return std::nullopt;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const auto values = cron_values(words[at], cron_fields[at]);
    if (!values) return std::nullopt;
    schedule.fields_[at] = *values;
  }
  schedule.takes_either_day_ = !means_any_day(words[2]) && !means_any_day(words[4]);
  return schedule;
}

bool Schedule::has_day(std::chrono::sys_days day) const {
  const std::chrono::year_month_day date(day);
  const bool by_month = fields_[2][static_cast<unsigned>(date.day())];
  const bool by_week = fields_[4][std::chrono::weekday(day).c_encoding()];
  return fields_[3][static_cast<unsigned>(date.month())] &&
         (takes_either_day_ ? by_month || by_week : by_month && by_week);
}

std::optional<Time> Schedule::first_after(Time time) const {
  using namespace std::chrono;
  if (period_ > 0s) return floor<seconds>(time) + period_;
  const Time limit = time + days(5 * 366);
  for (Time next = floor<minutes>(time) + 1min; next < limit;) {
    const sys_days day = floor<days>(next);
    if (!has_day(day)) {
      next = day + days(1);
    } else if (!fields_[1][static_cast<std::size_t>((next - day) / 1h)]) {
      next = floor<hours>(next) + 1h;
    } else if (!fields_[0][static_cast<std::size_t>((next - day) % 1h / 1min)]) {
      next += 1min;
    } else {
      return next;
    }
  }
  return std::nullopt;
}

CronJob::CronJob(Value fields) : Object(of_kind, std::move(fields)) {
  constexpr std::array<std::string_view, 3> policies{"Allow", "Forbid", "Replace"};
  const Value& spec = json["spec"];
  schedule = Schedule::parse(spec["schedule"].text());
  concurrency = named(policies, spec["concurrencyPolicy"].text(), Concurrency::Allow);
  suspend = spec["suspend"].boolean();
  if (spec.has("startingDeadlineSeconds"))
    starting_deadline = bounded_seconds(spec["startingDeadlineSeconds"].integer());
  successes_kept = spec["successfulJobsHistoryLimit"].integer(3);
  failures_kept = spec["failedJobsHistoryLimit"].integer(1);
  last_scheduled = parse_time(json["status"]["lastScheduleTime"].text());
}

Value CronJob::job_at(Time scheduled) const {
  const Value& job_template = json["spec"]["jobTemplate"];
  Value job_annotations = job_template["metadata"]["annotations"];
  job_annotations.set("batch.kubernetes.io/cronjob-scheduled-timestamp", format_time(scheduled));
  const Value metadata{{"annotations", job_annotations},
                       {"labels", job_template["metadata"]["labels"]},
                       {"name", fmt::format("{}-{}", name, scheduled.time_since_epoch() / 1min)},
                       {"namespace", ns}};
  return {
      {"apiVersion", "batch/v1"}, {"kind", "Job"}, {"metadata", metadata}, {"spec", job_template["spec"]}};
}

}  // namespace berth
