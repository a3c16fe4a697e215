#include "base/time.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "base/text.hpp"

namespace berth {
namespace {

using namespace std::chrono;

/// Whether `text` starts as `shape` does, where a 0 in `shape` stands for any digit.
bool has_shape(std::string_view text, std::string_view shape) {
  const auto fits = [](char wanted, char found) {
    return wanted == '0' ? found >= '0' && found <= '9' : wanted == found;
  };
  return text.size() >= shape.size() && std::equal(shape.begin(), shape.end(), text.begin(), fits);
}

/// `text` has digits there.
int number_at(std::string_view text, std::size_t start, std::size_t length) {
  int number = 0;
  for (const char digit : text.substr(start, length)) number = 10 * number + (digit - '0');
  return number;
}

/// Removes and returns the start of `text`, up to `end`.
std::string_view take(std::string_view& text, std::size_t end) {
  const std::string_view taken = text.substr(0, end);
  text.remove_prefix(taken.size());
  return taken;
}

}  // namespace

std::optional<Time> parse_time(std::string_view text) {
  constexpr std::string_view shape = "0000-00-00T00:00:00";
  if (!has_shape(text, shape)) return std::nullopt;
  const auto date = year(number_at(text, 0, 4)) / number_at(text, 5, 2) / number_at(text, 8, 2);
  const hours hour(number_at(text, 11, 2));
  const minutes minute(number_at(text, 14, 2));
  const seconds second(number_at(text, 17, 2));
  if (!date.ok() || hour >= 24h || minute >= 60min || second >= 60s) return std::nullopt;
  Time time = sys_days(date) + hour + minute + second;

  text.remove_prefix(shape.size());
  if (has_shape(text, ".0")) {
    const std::string fraction(take(text, text.find_first_not_of(decimal_digits, 1)));
    time += Duration(number_at(fraction + "00", 1, 3));
  }
  if (text == "Z") return time;
  if (text.size() != 6 || !(has_shape(text, "+00:00") || has_shape(text, "-00:00"))) return std::nullopt;
  const minutes offset = hours(number_at(text, 1, 2)) + minutes(number_at(text, 4, 2));
  return text[0] == '+' ? time - offset : time + offset;
}

std::string format_time(Time time) {
  const auto midnight = floor<days>(time);
  const year_month_day date(midnight);
  const auto second = floor<seconds>(time - midnight).count();
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), second / 3600,
                     second / 60 % 60, second % 60);
}

std::string format_micro_time(Time time) {
  std::string text = format_time(time);
  return text.insert(text.size() - 1, fmt::format(".{:03}000", (time - floor<seconds>(time)).count()));
}

std::optional<Duration> parse_duration(std::string_view text) {
  struct Unit {
    std::string_view name;
    double milliseconds;
  };
  constexpr std::array<Unit, 7> units{
      {{"h", 3.6e6}, {"m", 6e4}, {"s", 1e3}, {"ms", 1}, {"us", 1e-3}, {"µs", 1e-3}, {"ns", 1e-6}}};
  constexpr double longest = 9.2e12;  // Go counts nanoseconds in 64 bits.
  constexpr std::string_view numeric = "0123456789.";

  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (text == "0") return 0ms;
  double total = 0;
  do {
    const std::string number(take(text, text.find_first_not_of(numeric)));
    const std::string_view name = take(text, text.find_first_of(numeric));
    const auto* unit = std::find_if(units.begin(), units.end(), [&](Unit each) { return each.name == name; });
    char* end = nullptr;
    const double amount = std::strtod(number.c_str(), &end);
    if (number.empty() || *end != '\0' || unit == units.end()) return std::nullopt;
    total += amount * unit->milliseconds;
  } while (!text.empty());
  if (total > longest) return std::nullopt;
  return Duration(std::llround(negative ? -total : total));
}

std::string format_duration(Duration duration) {
  if (duration < 0ms) return "-" + format_duration(-duration);
  if (duration > 0ms && duration < 1s) return fmt::format("{}ms", duration.count());
  std::string text;
  if (duration >= 1h) text += fmt::format("{}h", duration / 1h);
  if (duration >= 1min) text += fmt::format("{}m", duration % 1h / 1min);
  return text + fmt::format("{}s", duration % 1min / 1.0s);
}

}  // namespace berth
